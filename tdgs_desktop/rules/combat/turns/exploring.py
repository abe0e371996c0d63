"""Play between fights: its start, and what one fight must not leave to the next."""

from collections.abc import Iterable

from tdgs_desktop.rules.core.records import Id, edited
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, change_encounter, open_fight
from tdgs_desktop.rules.model.encounter import Phase, StartingState
from tdgs_desktop.rules.model.entity import Roster


def explore(draft: Draft, encounter_id: Id) -> None:
    """Starts play without a fight."""
    if open_fight(draft, encounter_id).encounter.phase is Phase.PREPARING:
        note_start(draft, encounter_id)
        change_encounter(draft, encounter_id, phase=Phase.EXPLORING)


def note_start(draft: Draft, encounter_id: Id) -> None:
    """Keeps how everything was prepared, for Reset."""
    encounter = draft.campaign.encounters[encounter_id]
    note_arrival(draft, (*encounter.members, *encounter.departed))
    change_encounter(
        draft, encounter_id, starting_doors=encounter.toggled_doors, starting_revealed=encounter.revealed
    )


def note_arrival(draft: Draft, combatant_ids: Iterable[Id]) -> None:
    started = []
    for each in (draft.campaign.combatants[id] for id in combatant_ids):
        entity = draft.entity(each.entity_id)
        copy = entity if entity.roster is Roster.COPY else None
        state = StartingState(each.side, each.square, each.hidden, copy, each.height, each.surprised)
        started.append(edited(each, {"starting_state": state}))
    draft.put(*started)


def clear_last_fight(draft: Draft, encounter_id: Id) -> None:
    """Forgets the rounds and the order of a fight that is over, and who took part in it."""
    encounter = draft.campaign.encounters[encounter_id]
    for id in (*encounter.members, *encounter.departed):
        change_combatant(
            draft, id, initiative=None, tie_breaks=(), apart=False, first_rolls={}, surprised=False,
            waiting=id in encounter.departed or draft.campaign.combatants[id].waiting,
        )  # fmt: skip
    change_encounter(draft, encounter_id, round=0, order=(), fixed_order=())
