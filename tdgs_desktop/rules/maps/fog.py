"""Fog of war: which squares the players have been shown."""

from collections.abc import Iterable

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.perception import squares_seen_along, squares_the_party_sees
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Square, runs_of, squares_in
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter


def set_fog(draft: Draft, encounter_id: Id, fog: bool) -> None:
    change_encounter(draft, encounter_id, fog=fog)


def set_party_sight(draft: Draft, encounter_id: Id, follows: bool) -> None:
    """Have the fog lift wherever the party comes to see, or stop that."""
    change_encounter(draft, encounter_id, party_sight=follows, **({"fog": True} if follows else {}))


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
    reveal(draft, encounter_id, squares_the_party_sees(Fight(draft.campaign, encounter_id)))


def reveal_along(draft: Draft, combatant_id: Id, squares: Iterable[Square]) -> None:
    """Lifts the fog from what one of the party sees from each square of a walk, if the fog follows sight."""
    walker = draft.campaign.combatants.need(combatant_id)
    fight = Fight(draft.campaign, walker.encounter_id)
    if fight.board and fight.encounter.fog and fight.encounter.party_sight:
        reveal(draft, walker.encounter_id, squares_seen_along(fight, walker, squares))
