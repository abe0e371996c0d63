"""Fog of war: which squares the players have been shown."""

from collections.abc import Iterable

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.perception import squares_seen_along, squares_the_party_sees
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.grid.masks import Mask, mask_of, mask_of_runs, runs_in


def set_fog(draft: Draft, encounter_id: Id, fog: bool) -> None:
    change_encounter(draft, encounter_id, fog=fog)


def set_party_sight(draft: Draft, encounter_id: Id, follows: bool) -> None:
    """Have the fog lift wherever the party comes to see, or stop that."""
    change_encounter(draft, encounter_id, party_sight=follows, **({"fog": True} if follows else {}))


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


def _reveal(draft: Draft, encounter_id: Id, chosen: Mask, shown: bool = True) -> None:
    encounter = draft.campaign.encounters.need(encounter_id)
    if encounter.map_id is None:
        raise Refusal("Fog needs a map.")
    before = mask_of_runs(encounter.revealed)
    after = before | chosen if shown else before & ~chosen
    if after != before or not encounter.fog:
        change_encounter(draft, encounter_id, fog=True, revealed=tuple(runs_in(after)))
