"""Verdicts, who is played, Fit, and scaling to a power tier."""

from collections import Counter
from dataclasses import replace

import pytest

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.commands.combatants import FitEncounter, PickGroup, SetGroup
from tdgs_desktop.rules.commands.encounters import SetPrepNotes
from tdgs_desktop.rules.commands.library import ScaleToTier
from tdgs_desktop.rules.commands.party import SetAbsent
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.forecast.adjustments import adjustments
from tdgs_desktop.rules.forecast.fitting import Fit
from tdgs_desktop.rules.forecast.matchup import Pace
from tdgs_desktop.rules.forecast.sampling import Sample, is_clear, play_until
from tdgs_desktop.rules.forecast.scenario import play_fights, scenario_of
from tdgs_desktop.rules.forecast.totals import ForecastTotals
from tdgs_desktop.rules.forecast.verdict import Verdict, possible_verdicts, severity, verdict_of
from tdgs_desktop.rules.forecast.wording import fit_text, harm_text
from tdgs_desktop.rules.model.encounter import Wave
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.rules.views.checking import campaign_problems
from tests.ring import FIGHT, Ring
from tests.rules.turns.test_groups_and_waves import Dungeon


def totals(wins, down=0, dead=0, fights=100):
    return ForecastTotals(fights, wins, any_knockout=down, any_death=dead)


def foes(scenario):
    return {kind: len(each) for kind, each in scenario.kinds.items()}


@pytest.mark.parametrize(
    ("figures", "verdict"),
    [
        ((99, 10, 10), "Easy"), ((99, 11, 0), "Fair"), ((98, 2, 2), "Fair"), ((95, 90, 10), "Fair"),
        ((100, 11, 11), "Hard"), ((94, 6, 6), "Hard"), ((75, 99, 35), "Hard"), ((100, 36, 36), "Deadly"),
        ((74, 26, 26), "Deadly"), ((40, 100, 100), "Deadly"), ((39, 61, 61), "Hopeless"),
    ],
)  # fmt: skip
def test_the_verdict_is_the_first_that_holds(figures, verdict):
    assert verdict_of(totals(*figures)) == verdict
    assert int(severity(totals(*figures))) == Verdict(verdict).rank


def test_sampling_stops_when_the_answer_is_clear_and_says_when_it_is_not():
    def sampled(wins):
        sample = Sample(None, 1)
        for step in play_until(sample, is_clear, 400):
            sample.totals = totals(round(wins * step[sample]), fights=step[sample])
        return sample.totals.fights, possible_verdicts(sample.totals)

    assert sampled(0) == (16, ["Hopeless"])
    assert sampled(0.86) == (48, ["Hard"])
    assert sampled(0.76) == (400, ["Hard", "Deadly"])


def test_it_is_for_those_who_are_here_tonight_and_ignores_what_has_no_bearing(table):
    ring = Ring(table, on_grid=True)
    ring.hero("Ada")
    ring.add("goblin")
    table.add("Bo")
    table.do(SetAbsent("Ada", True))
    scenario = scenario_of(table.campaign, FIGHT)
    assert [each.name for each in scenario.party] == ["Bo"]
    assert all(each.square for each in scenario.opening.combatants.values())
    table.do(SetPrepNotes(FIGHT, "It smells."))
    table.put(replace(table.entity("Bo"), purse=9, emblem="wolf"), replace(table.entity("Ada"), hp=1))
    assert scenario_of(table.campaign, FIGHT) == scenario
    table.put(replace(table.entity("Bo"), hp=1))
    assert scenario_of(table.campaign, FIGHT) != scenario


def test_the_party_walks_up_to_a_group_that_it_cannot_see_and_the_door_stays_shut(table):
    dungeon = Dungeon(table)
    assert foes(scenario_of(table.campaign, FIGHT)) == {"Goblin": 2}
    scenario = scenario_of(table.campaign, FIGHT, ["pack"])
    fight = Fight(scenario.opening, FIGHT)
    assert (foes(scenario), fight.by_entity["Bo"].square) == ({"Wolf": 2}, (10, 5))
    assert fight.board.map.walls == dungeon.fight.board.map.walls
    with pytest.raises(Refusal, match=r"is called “Bats”\. Encounter has: Guards, Pack"):
        scenario_of(table.campaign, FIGHT, ["Bats"])


def test_a_wave_is_waited_for_and_the_most_harmful_foe_is_found(table):
    ring = Ring(table)
    ring.hero("Ada", STR=30, DEX=30, CON=90, REF=1)
    ring.foe("Imp", CON=1, STR=1)
    ring.foe("Ogre", STR=30, CON=15)
    table.do(SetGroup(FIGHT, (ring.who("Ogre").id,), "Late", Wave(6)))
    scenario = scenario_of(table.campaign, FIGHT)
    played = play_fights(scenario, 1, range(3))
    assert (played.wins, min(played.rounds) > 6) == (3, True)
    assert [kind for kind, _, _ in scenario.most_harmful(played)] == ["Ogre", "Imp"]
    assert harm_text(Sample(scenario, 1, played)).startswith("Ogre does the most harm")
    assert scenario_of(table.campaign, FIGHT, ["Late"]) == scenario
    table.do(PickGroup(FIGHT, "Late", True))
    assert min(play_fights(scenario_of(table.campaign, FIGHT), 1, range(3)).rounds) <= 6


@pytest.mark.parametrize("on_grid", [False, True])
def test_groups_in_a_row_give_the_xp_of_each(table, on_grid):
    Dungeon(table, on_grid=on_grid)

    def xp(groups, pace=Pace.TOGETHER):
        played = play_fights(scenario_of(table.campaign, FIGHT, groups, pace), 1, range(1))
        assert played.wins == 1
        return played.xp["Bo"]

    assert xp(["Guards", "Pack"], Pace.IN_A_ROW) == xp(["Guards"]) + xp(["Pack"])


def test_a_rest_between_fights_is_felt(table):
    """Each foe acts first and deals about 20 of Ada's 50 HP before she fells it."""
    ring = Ring(table)
    ring.hero("Ada", STR=60, DEX=60, REF=0)
    for name in "ABC":
        ring.foe(name, STR=19, CON=1, REF=1)
        table.do(SetGroup(FIGHT, (ring.who(name).id,), name))
    tired, rested = (
        play_fights(scenario_of(table.campaign, FIGHT, "ABC", pace), 1, range(10))
        for pace in (Pace.IN_A_ROW, Pace.RESTING)
    )
    assert tired.wins < 4 < 7 < rested.wins


@pytest.mark.parametrize("harder", [False, True])
def test_what_is_applied_is_what_was_forecast(table, harder):
    ring = Ring(table, on_grid=True)
    ring.hero("Ada", items=["Longsword"], STR=16)
    ring.add("goblin x3")
    before = table.campaign
    fit = Fit(before, Sample(scenario_of(before, FIGHT), 1), Verdict.HARD)
    said = []
    for adjustment in adjustments(ring.fight, fit.base.scenario, 4, harder=harder):
        proposal, table.campaign = fit.proposal(adjustment, 2, 5), before
        table.do(proposal.command)
        real, forecast = (
            play_fights(x, 5, [0]) for x in (scenario_of(table.campaign, FIGHT), proposal.sample.scenario)
        )
        assert (real.rounds, real.harm.total()) == (forecast.rounds, forecast.harm.total())
        assert len({each.square for each in ring.fight.combatants} - {None}) == len(ring.fight.combatants)
        said += proposal.changes
    assert said == (
        ["Scale Goblin ×3 from tier 8 to 10.", "Add Goblin ×2.", "Add Goblin ×2, to join in round 3."]
        if harder
        else [
            "Take out Goblin ×2.",
            "Scale Goblin ×3 from tier 8 to 6.",
            "Hold back Goblin ×2 until round 4.",
        ]
    )


def fitted(table, goal, wins, watch=lambda _: None):
    """Fit's search, in a world where the party's chance is `wins(the foes' tiers, added up)`."""
    fit = Fit(table.campaign, Sample(scenario_of(table.campaign, FIGHT), 1), goal)
    for step in fit.job():
        watch(fit)
        for sample, fights in step.items():
            fight = Fight(sample.scenario.campaign, FIGHT)
            power = sum(fight.sheet(x).base_tier.total / (1 + x.waiting) for x in sample.scenario.foes)
            won = totals(round(fights * wins(power, sample.seed)), fights=fights)
            sample.totals = replace(won, harm=Counter(foes=round(power * fights)))
    return fit


def test_fit_proposes_three_kinds_and_reports_only_fresh_seeds(table):
    ring = Ring(table)
    ring.hero("Ada")
    ring.add("goblin x3")
    fit = fitted(table, Verdict.DEADLY, lambda power, _: min(1, max(0, 1.7 - power / 42)))
    assert [each.title for each in fit.proposals] == ["Stronger ones", "More of them", "A second wave"]
    assert {(x.verdict, x.sample.totals.fights) for x in fit.proposals} == {("Deadly", 48)}
    assert min(x.sample.seed for x in fit.proposals) > fit.base.seed

    lucky = fitted(table, Verdict.DEADLY, lambda power, seed: 1 if power == 24 else 0.6 if seed == 1 else 0.8)
    assert [each.verdict for each in lucky.proposals] == ["Hard"]
    assert fit_text(lucky) == "Nothing that was tried makes it Deadly. This is the nearest:"
    assert fit_text(fitted(table, Verdict.EASY, lambda *_: 1)) == "It is Easy already."


def test_fit_shows_each_proposal_before_it_tries_the_next_kind(table):
    ring, seen = Ring(table), []
    ring.hero("Ada")
    ring.add("goblin x3")
    fit = fitted(
        table,
        Verdict.DEADLY,
        lambda x, _: min(1, max(0, 1.7 - x / 42)),
        lambda so_far: seen.append(len(so_far.reached)),
    )
    assert (sorted(set(seen)), len(fit.reached)) == ([0, 1, 2], 3)


def test_fit_gives_up_soon_on_foes_who_never_do_harm_and_calls_no_horde(table):
    ring = Ring(table)
    ring.hero("Ada")
    ring.add("goblin x3")
    fit = fitted(table, Verdict.FAIR, lambda *_: 1)
    _, more, wave = adjustments(ring.fight, fit.base.scenario, 4, harder=True)
    assert (more.most, wave.most, fit.base.totals.fights) == (6, 6, 32)
    assert not fit.reached and fit.fights < 400


def test_fit_says_why_it_has_nothing_to_try(table):
    ring = Ring(table)
    ring.hero("Ada")
    ring.foe("Rival")
    assert fit_text(fitted(table, Verdict.HARD, lambda *_: 1)).endswith("never characters.")


def test_added_foes_are_like_the_one_that_is_there(table):
    dungeon = Dungeon(table)
    table.do(ScaleToTier((dungeon.entity("Wolf 2").id,), 20))
    dungeon.set("Wolf 2", hidden=True)
    _, more, _ = adjustments(dungeon.fight, scenario_of(table.campaign, FIGHT, ["Pack"]), 4, harder=True)
    assert more.at(2)[1] == ("Add Wolf ×2 to Pack.",)
    table.do(FitEncounter(FIGHT, like_id=dungeon.who("Wolf 2").id, added=1))
    new = dungeon.who("Wolf 3")
    assert (new.group_name, new.hidden, new.waiting, dungeon.fight.sheet(new).base_tier.total) == (
        "Pack",
        True,
        True,
        20,
    )
    assert dungeon.fight.distance(new, dungeon.who("Wolf 2")) == 1


def test_every_creature_scales_to_the_tier_that_is_asked(table):
    before = table.campaign.roster(Roster.BESTIARY)
    for each in before:
        table.do(ScaleToTier((each.id,), sheet_of(table.campaign, each).base_tier.total))
    assert table.campaign.roster(Roster.BESTIARY) == before
    for tier in (100, 7, 3):
        table.do(ScaleToTier(tuple(each.id for each in before), tier))
        for old in before:
            new, sheet = table.entity(old.id), table.sheet(old.id)
            assert (sheet.base_tier.total, new.hp, new.stats[Stat.LUK]) == (
                tier,
                sheet.max_hp.total,
                old.stats[Stat.LUK],
            )
            assert all(bool(new.stats[stat]) == bool(old.stats[stat]) for stat in Stat)
    assert not campaign_problems(table.campaign)


def test_scaling_keeps_proportions_and_wounds_and_leaves_players_alone(table):
    ring = Ring(table)
    ring.hero("Ada")
    ring.foe("Orc", STR=16, INT=4)
    ring.set_hp("Orc", 20)
    table.do(ScaleToTier(("Orc",), 15))
    assert (ring.entity("Orc").stats[Stat.STR], ring.entity("Orc").stats[Stat.INT], ring.hp("Orc")) == (
        24,
        6,
        30,
    )
    with pytest.raises(Refusal, match="power tier of Orc must be 1 to"):
        table.do(ScaleToTier(("Orc",), 0))
    with pytest.raises(Refusal, match="player’s character"):
        table.do(ScaleToTier(("Ada",), 20))
