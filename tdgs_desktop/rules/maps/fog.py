"""Fog of war: which squares the players have been shown."""

from collections.abc import Iterable

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Square, runs_of, squares_in
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.grid.sight import view_from
from tdgs_desktop.rules.model.encounter import Side


def set_fog(draft: Draft, encounter_id: Id, fog: bool) -> None:
    change_encounter(draft, encounter_id, fog=fog)
    look_around(draft, encounter_id)


def set_party_sight(draft: Draft, encounter_id: Id, follows: bool) -> None:
    """Have the fog lift wherever the party comes to see, or stop that."""
    change_encounter(draft, encounter_id, party_sight=follows, **({"fog": True} if follows else {}))
    look_around(draft, encounter_id)


def reveal(draft: Draft, encounter_id: Id, squares: Iterable[Square], shown: bool = True) -> None:
    """Lift the fog from these squares, or put it back. Either turns the fog on."""
    fight = Fight(draft.campaign, encounter_id)
    if fight.board is None:
        raise Refusal("Fog needs a map.")
    before, chosen = squares_in(fight.encounter.revealed), set(filter(fight.board.contains, squares))
    after = before | chosen if shown else before - chosen
    if len(after) != len(before) or not fight.encounter.fog:
        change_encounter(draft, encounter_id, fog=True, revealed=runs_of(after))


def reveal_in_sight(draft: Draft, encounter_id: Id) -> None:
    fight, seen = Fight(draft.campaign, encounter_id), set[Square]()
    for id, place in fight.footprints.items():
        combatant = fight.combatant(id)
        if fight.board and combatant.side is Side.PARTY and not fight.entity(combatant).down:
            seen |= view_from(fight.board, place)
    reveal(draft, encounter_id, seen)


def look_around(draft: Draft, encounter_id: Id) -> None:
    """For after a token or a door has moved."""
    encounter = draft.campaign.encounters[encounter_id]
    if encounter.fog and encounter.party_sight and encounter.map_id:
        reveal_in_sight(draft, encounter_id)
