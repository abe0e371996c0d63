"""An encounter cut out of its campaign, and one fight of it played to the end."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.groups import groups_of
from tdgs_desktop.rules.combat.setup.encounters import reset_encounter
from tdgs_desktop.rules.combat.setup.finishing import challenges
from tdgs_desktop.rules.combat.turns.acting import advance
from tdgs_desktop.rules.combat.turns.joining import keep_track
from tdgs_desktop.rules.combat.turns.rounds import instant_users
from tdgs_desktop.rules.core.records import Id, Record
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.rolling import Dice
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import open_fight
from tdgs_desktop.rules.forecast.repertoire import repertoire
from tdgs_desktop.rules.forecast.tactics import play_instant, play_turn, settle
from tdgs_desktop.rules.forecast.totals import ForecastTotals
from tdgs_desktop.rules.model.battle_map import WallKind
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.encounter import Phase, Side
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.rules.validation.references import with_referents

MOST_ROUNDS = 40  # A fight that lasts longer is undecided, which is not a win.


@dataclass(frozen=True)
class Scenario:
    campaign: Campaign
    encounter_id: Id

    @property
    def party(self) -> list[Entity]:
        fight = Fight(self.campaign, self.encounter_id)
        return [
            fight.entity(each) for each in fight.combatants if each.side is Side.PARTY and not each.summoned
        ]

    @property
    def unplayed(self) -> list[str]:
        fight = Fight(self.campaign, self.encounter_id)
        return sorted({name for each in fight.combatants for name in repertoire(fight.sheet(each)).unplayed})


def scenario_of(campaign: Campaign, encounter_id: Id) -> Scenario:
    """An encounter cut down to what its fight needs: as it stands, or from its start if no foe is left."""
    fight = Fight(campaign, encounter_id)
    left = any(x.side.hostile_to(Side.PARTY) and not fight.entity(x).down for x in fight.combatants)
    if fight.encounter.phase is Phase.EXPLORING and not left:
        draft = _draft(campaign, "reset")
        reset_encounter(draft, encounter_id)
        keep_track(draft, encounter_id, campaign)
        campaign = draft.campaign
    fight = Fight(campaign, encounter_id)
    party, foes = _standing(fight)
    if not (party and foes):
        lacking = "foes" if party else "party"
        if party and groups_of(fight):
            raise Refusal("Tick the groups that the forecast should play.")
        raise Refusal(f"A forecast needs both sides standing, and {fight.encounter.name} has no {lacking}.")
    # Fog plays no part in a fight, and lifting it would cost most of the time.
    encounter = replace(
        fight.encounter,
        auto_end_turn=False,
        members=tuple(each.id for each in fight.fighting),
        departed=(),
        waves={},
        fog=False,
        party_sight=False,
        toggled_doors=(),
        revealed=(),
        starting_revealed=(),
    )
    records: list[Record] = [campaign.settings, encounter]
    records += [
        replace(each, offer_reactions=True, hiding=False, height=0, group_name="") for each in fight.fighting
    ]
    records += [replace(fight.entity(each), story="", notes="") for each in fight.fighting]
    if encounter.map_id:
        grid = campaign.maps[encounter.map_id]
        records.append(
            replace(grid, walls=tuple(each for each in grid.walls if each.kind is not WallKind.DOOR))
        )
    records += [each for each in campaign.entries(Ability) if each.base_action]
    return Scenario(Campaign().changed(with_referents(campaign, records)), encounter_id)


def play_fights(scenario: Scenario, seed: int, numbers: Iterable[int]) -> ForecastTotals:
    """Plays the fights with these numbers. Each has a generator made from the seed and its number."""
    return sum((_play(scenario, f"{seed}/{number}") for number in numbers), ForecastTotals())


def _play(scenario: Scenario, seed: str) -> ForecastTotals:
    id, draft = scenario.encounter_id, _draft(scenario.campaign, seed)
    party = [each.id for each in scenario.party]
    fallen: set[Id] = set()
    last_round = scenario.campaign.encounters[id].round + MOST_ROUNDS
    while True:
        settle(draft, id)
        fight = open_fight(draft, id)
        if fight.encounter.phase is Phase.INSTANT:
            for each in instant_users(fight):
                play_instant(draft, id, each.id)
        for combatant_id in fight.encounter.active:
            play_turn(draft, id, combatant_id)
        fight = open_fight(draft, id)
        fallen.update(each for each in party if draft.campaign.entities[each].down)
        ours, theirs = _standing(fight)
        if not (ours and theirs) or fight.encounter.round > last_round:
            break
        advance(draft, id)
    percent, xp = fight.campaign.settings.xp_percent, Counter[Id]()
    for challenge in challenges(fight):
        for hero in challenge.difficulties:
            xp[hero] += challenge.xp(hero, percent, overcome=challenge.overcome and not (ours and theirs))
    dead = Counter(each for each in party if draft.entity(each).dead)
    rounds = Counter({min(fight.encounter.round, last_round): 1})
    return ForecastTotals(
        1, int(ours and not theirs), int(ours and theirs), rounds, Counter(fallen), dead, xp
    )


def _standing(fight: Fight) -> tuple[bool, bool]:
    """Whether any of the party, and any of its enemies, is on its feet."""
    sides = {each.side for each in fight.fighting if not fight.entity(each).down}
    return Side.PARTY in sides, any(side.hostile_to(Side.PARTY) for side in sides)


def _draft(campaign: Campaign, seed: str) -> Draft:
    ids = count()
    return Draft(campaign, Dice(Random(seed)), lambda: f"forecast-{next(ids)}", logs=False)
