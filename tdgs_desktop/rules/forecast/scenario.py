"""An encounter cut out of its campaign, and its fights played to the end."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tdgs_desktop.rules.battlefield.fight import Fight, placeless
from tdgs_desktop.rules.battlefield.groups import groups_fighting, groups_of
from tdgs_desktop.rules.characters.copies import kind_of
from tdgs_desktop.rules.characters.rests import short_rest
from tdgs_desktop.rules.combat.setup.finishing import challenges, end_fight
from tdgs_desktop.rules.combat.turns.acting import advance
from tdgs_desktop.rules.combat.turns.joining import keep_track
from tdgs_desktop.rules.combat.turns.order import join_order
from tdgs_desktop.rules.combat.turns.rounds import instant_users
from tdgs_desktop.rules.core.lazy import lazy
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.core.words import listed
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter, open_fight
from tdgs_desktop.rules.forecast.matchup import (
    Pace,
    cut_out,
    groups_called,
    is_foe,
    leading_groups,
    scratch_draft,
    ticked_groups,
    to_forecast,
    tonights_party,
    waves_joining,
)
from tdgs_desktop.rules.forecast.meeting import break_in, first_sight, take_places, walk_to
from tdgs_desktop.rules.forecast.repertoire import repertoire
from tdgs_desktop.rules.forecast.tactics import play_instant, play_turn, settle
from tdgs_desktop.rules.forecast.totals import ForecastTotals
from tdgs_desktop.rules.maps.placing import place_near
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.encounter import Combatant, Phase, Side
from tdgs_desktop.rules.model.entity import Entity

MOST_ROUNDS = 40  # A fight that lasts longer is undecided, which is not a win.
LULL = 2  # After so many rounds without harm, a party that is shut out finds a way in.


@dataclass(frozen=True)
class Scenario:
    """Two are equal when nothing that matters to the result differs."""

    campaign: Campaign
    encounter_id: Id
    groups: tuple[str, ...] = ()  # Those that open a fight, so not the waves.
    later: tuple[tuple[Id, ...], ...] = ()  # Of fights in a row: the foes of each but the first.
    rests: bool = False

    @property
    def party(self) -> list[Entity]:
        fight = Fight(self.campaign, self.encounter_id)
        return [
            fight.entity(each) for each in fight.combatants if each.side is Side.PARTY and not each.summoned
        ]

    @property
    def foes(self) -> list[Combatant]:
        """Those of every fight and wave."""
        fight = Fight(self.campaign, self.encounter_id)
        return [each for each in self.campaign.combatants.values() if is_foe(fight, each)]

    @property
    def kinds(self) -> dict[str, list[Combatant]]:
        """The foes, by their names without numbers."""
        found: dict[str, list[Combatant]] = {}
        for each in self.foes:
            found.setdefault(kind_of(self.campaign.entities[each.entity_id]), []).append(each)
        return found

    @property
    def unplayed(self) -> list[str]:
        fight, everyone = Fight(self.campaign, self.encounter_id), self.campaign.combatants.values()
        return sorted({name for each in everyone for name in repertoire(fight.sheet(each)).unplayed})

    def most_harmful(self, totals: ForecastTotals) -> list[tuple[str, int, float]]:
        """Each kind of foe, its number, and the HP that one of them costs the party in a fight."""
        found = (
            (kind, len(foes), totals.share(sum(totals.harm[x.entity_id] for x in foes)) / len(foes))
            for kind, foes in self.kinds.items()
        )
        return sorted(found, key=lambda each: -each[2])

    @lazy
    def opening(self) -> Campaign:
        """The campaign with everyone in place. On a large map that takes a while, so a worker does it."""
        draft = scratch_draft(self.campaign, "opening")
        take_places(draft, self.encounter_id)
        return draft.campaign

    @lazy
    def meetings(self) -> list[Square | None]:
        """Where the party meets the foes of each later fight, coming from the one before."""
        fight, found = Fight(self.opening, self.encounter_id), list[Square | None]()
        start = next((x.square for x in fight.fighting if is_foe(fight, x)), None)
        for ids in self.later:
            places = [place for id in ids if (place := fight.footprint(fight.combatant(id)))]
            found.append(
                first_sight(fight.board, start, places) if fight.board and start and places else None
            )
            start = (places[0].x, places[0].y) if places else start
        return found


def scenario_of(
    campaign: Campaign, encounter_id: Id, groups: Sequence[str] | None = None, pace: Pace = Pace.TOGETHER
) -> Scenario:
    """Tonight's party against these groups, or else the ticked ones, with their waves.

    Foes in no group are in the first fight. So is everyone who is fighting now.
    """
    fight = to_forecast(campaign, encounter_id)
    running, ticked = fight.encounter.running, ticked_groups(fight)
    chosen = ticked if groups is None else groups_called(fight, groups)
    leading = leading_groups(fight, dict.fromkeys((*ticked, *chosen) if running else chosen))
    in_a_row = pace is not Pace.TOGETHER and not running and len(leading) > 1
    first, *others = [[name] for name in leading] if in_a_row else [leading]
    seats, absent = tonights_party(fight)
    unmet = [each for each in fight.combatants if each.id not in absent]

    def meet(names: list[str]) -> list[Combatant]:
        names = names + [name for name in waves_joining(fight, names) if name not in leading]
        met = [x for x in unmet if x.group_name in names and not (x.waiting and fight.entity(x).down)]
        unmet[:] = [each for each in unmet if each.group_name not in names]
        return met

    if running:  # A group that has fallen to the last still gives its XP.
        first = list(dict.fromkeys((*first, *groups_fighting(fight))))
    present = seats + meet(["", *first])
    later = [sorted(meet(names), key=lambda each: each.group_name not in names) for names in others]
    party = any(each.side is Side.PARTY and not fight.entity(each).down for each in present)
    if not (party and any(is_foe(fight, each) for each in present)):
        if party and any(is_foe(fight, each) for each in unmet):
            raise Refusal(f"Choose which groups the forecast plays: {listed(groups_of(fight), 'or')}.")
        lacking = "foes" if party else "party"
        raise Refusal(f"A forecast needs both sides standing, and {fight.encounter.name} has no {lacking}.")
    return Scenario(
        cut_out(fight, first, present, [each for foes in later for each in foes]),
        encounter_id,
        tuple(leading if in_a_row else sorted(leading)),
        tuple(tuple(each.id for each in foes) for foes in later),
        in_a_row and pace is Pace.RESTING,
    )


def play_fights(scenario: Scenario, seed: int, numbers: Iterable[int]) -> ForecastTotals:
    """Plays the fights with these numbers. Each has a generator made from the seed and its number."""
    return sum((_play(scenario, f"{seed}/{number}") for number in numbers), ForecastTotals())


def _play(scenario: Scenario, seed: str) -> ForecastTotals:
    id, draft = scenario.encounter_id, scratch_draft(scenario.opening, seed)
    party = [each.id for each in scenario.party]
    fallen, xp, harm, rounds = set[Id](), Counter[Id](), Counter[Id](), 0
    for number in range(len(scenario.later) + 1):
        if number:
            _move_on(draft, scenario, number - 1)
        last_round = _play_out(draft, id, party, fallen)
        fight = open_fight(draft, id)
        ours, theirs = _standing(fight)
        rounds += min(fight.encounter.round, last_round)
        percent = fight.campaign.settings.xp_percent
        for challenge in challenges(fight):
            for hero in challenge.difficulties:
                xp[hero] += challenge.xp(hero, percent, overcome=challenge.overcome and not (ours and theirs))
        if theirs or not ours:
            break
    combatants = draft.campaign.combatants
    summoners = {x.entity_id: combatants.get(x.summoned.by_id) for x in combatants.values() if x.summoned}
    for (source_id, target_id), lost in draft.harm.items():
        if target_id in party:
            harm[by.entity_id if (by := summoners.get(source_id)) else source_id] += lost
    dead = Counter(each for each in party if draft.entity(each).dead)
    return ForecastTotals(
        fights=1,
        wins=int(ours and not theirs),
        undecided=int(ours and theirs),
        rounds=Counter({rounds: 1}),
        knockouts=Counter(fallen),
        deaths=dead,
        xp=xp,
        any_knockout=int(bool(fallen)),
        any_death=int(bool(dead)),
        harm=harm,
    )


def _play_out(draft: Draft, id: Id, party: list[Id], fallen: set[Id]) -> int:
    """Plays one fight, noting who goes down. Returns the last round that it was allowed."""
    encounter = draft.campaign.encounters[id]
    last_round = max([encounter.round, *(wave.round for wave in encounter.waves.values())]) + MOST_ROUNDS
    if encounter.running:
        join_order(draft, id)
    harm, harmed_in = 0, encounter.round
    while True:
        before = draft.campaign
        settle(draft, id)
        fight = open_fight(draft, id)
        if fight.encounter.phase is Phase.INSTANT:
            for each in instant_users(fight):
                play_instant(draft, id, each.id)
        for combatant_id in fight.encounter.active:
            play_turn(draft, id, combatant_id)
        if encounter.waves and fight.encounter.running:  # A wave that is harmed joins early.
            keep_track(draft, id, before)
        fight = open_fight(draft, id)
        fallen |= _down(fight).intersection(party)
        if not all(_standing(fight)) or fight.encounter.round > last_round:
            return last_round
        if (now := sum(draft.harm.values())) != harm:
            harm, harmed_in = now, fight.encounter.round
        elif fight.encounter.round > harmed_in + LULL:
            break_in(draft, id)
            harmed_in = fight.encounter.round
        advance(draft, id)


def _move_on(draft: Draft, scenario: Scenario, number: int) -> None:
    """Ends the scene, rests if there is time, and brings the party to the foes of a later fight."""
    id, foes = scenario.encounter_id, scenario.later[number]
    end_fight(draft, id, {})
    if scenario.rests and draft.campaign.settings.short_rests:
        for each in scenario.party:
            if not draft.entity(each.id).dead:
                short_rest(draft, each.id)
    fight = open_fight(draft, id)
    staying = (x.id for x in fight.combatants if x.side is Side.PARTY)
    picked = {fight.combatant(foes[0]).group_name: True}
    change_encounter(draft, id, members=(*staying, *foes), picked=picked)
    keep_track(draft, id, draft.campaign)
    if square := scenario.meetings[number]:
        walk_to(draft, id, square)
    if fight.board:
        place_near(draft, [each for each in foes if fight.combatant(each).square is None])


@placeless
def _down(fight: Fight) -> set[Id]:
    return {fight.combatant(id).entity_id for id in fight.fallen}


@placeless
def _standing(fight: Fight) -> tuple[bool, bool]:
    """Whether any of the party, and any of its enemies, is on its feet. A wave on its way counts."""
    sides = {each.side for each in fight.combatants if each.id not in fight.fallen}
    return Side.PARTY in sides, any(side.hostile_to(Side.PARTY) for side in sides)
