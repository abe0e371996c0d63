"""Fog of war: which squares the players have been shown."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.perception import (
    party_sight,
    party_viewers,
    squares_seen_along,
    squares_the_party_sees,
)
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.grid.masks import Mask, mask_around, mask_of, mask_of_runs, runs_in
from tdgs_desktop.rules.grid.segments import touched
from tdgs_desktop.rules.model.battle_map import Light
from tdgs_desktop.rules.model.encounter import Phase


def set_fog(draft: Draft, encounter_id: Id, fog: bool) -> None:
    change_encounter(draft, encounter_id, fog=fog)


def set_party_sight(draft: Draft, encounter_id: Id, follows: bool) -> None:
    """Have the fog lift wherever the party comes to see, or stop that."""
    change_encounter(draft, encounter_id, party_sight=follows, **({"fog": True} if follows else {}))


def lacks_fog(fight: Fight) -> bool:
    """Whether it is a place to explore, being dark or having rooms, in which fog has never been used."""
    encounter = fight.encounter
    unused = not (encounter.fog or encounter.party_sight or encounter.revealed)
    return (
        unused
        and fight.board is not None
        and (fight.board.map.ambient is Light.DARK or bool(encounter.rooms))
    )


def reveal(draft: Draft, encounter_id: Id, squares: Iterable[Square], shown: bool = True) -> None:
    """Lift the fog from these squares, or put it back. Either turns the fog on."""
    board = Fight(draft.campaign, encounter_id).board
    _reveal(draft, encounter_id, mask_of(filter(board.contains, squares)) if board else 0, shown)


def reveal_in_sight(draft: Draft, encounter_id: Id) -> None:
    _reveal(draft, encounter_id, squares_the_party_sees(Fight(draft.campaign, encounter_id)))


def reveal_along(draft: Draft, combatant_id: Id, squares: Iterable[Square]) -> None:
    """Lifts the fog from what one of the party sees from each square of a walk, if the fog follows sight."""
    walker = draft.campaign.combatants.need(combatant_id)
    fight = Fight(draft.campaign, walker.encounter_id)
    if fight.board and fight.encounter.fog and fight.encounter.party_sight:
        _reveal(draft, walker.encounter_id, squares_seen_along(fight, walker, squares))


def remember_doors(draft: Draft, was: Fight) -> None:
    """Notes the doors that have moved out of the party's sight, until it sees them again."""
    fight = Fight(draft.campaign, was.encounter.id)
    now, board = fight.encounter, fight.board
    unseen = set(now.unseen_doors) ^ set(now.toggled_doors) ^ set(was.encounter.toggled_doors)
    watching = now.fog and now.party_sight and now.phase is not Phase.PREPARING
    kept: tuple[int, ...] = ()
    if unseen and board and watching and now.map_id == was.encounter.map_id and party_viewers(fight):
        noticed = reduce(or_, (mask_around(each.place) for each in party_viewers(fight)), party_sight(fight))
        doors = (each for each in board.map.walls if each.id in unseen)
        kept = tuple(x.id for x in doors if not mask_of(touched((x.start, x.end))) & noticed)
    if kept != now.unseen_doors:
        change_encounter(draft, now.id, unseen_doors=kept)


def _reveal(draft: Draft, encounter_id: Id, chosen: Mask, shown: bool = True) -> None:
    encounter = draft.campaign.encounters.need(encounter_id)
    if encounter.map_id is None:
        raise Refusal("Fog needs a map.")
    before = mask_of_runs(encounter.revealed)
    after = before | chosen if shown else before & ~chosen
    if after != before or not encounter.fog:
        change_encounter(draft, encounter_id, fog=True, revealed=tuple(runs_in(after)))
