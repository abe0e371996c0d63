"""Adding, changing and removing the things on an encounter's map, and putting them back as prepared."""

from dataclasses import replace
from typing import Any, TypeVar

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.model.encounter import Encounter, Phase
from tdgs_desktop.rules.model.things import Thing

T = TypeVar("T", bound=Thing)


def thing_of(encounter: Encounter, kind: type[T], id: Id) -> T:
    for each in encounter.things:
        if each.id == id and isinstance(each, kind):
            return each
    raise Refusal("That is no longer on the map.")


def put_thing(draft: Draft, encounter_id: Id, thing: Thing) -> None:
    """Adds a thing, or replaces the one with its id."""
    old: tuple[Thing, ...] = getattr(draft.campaign.encounters.need(encounter_id), thing.kept_in)
    by_id = {each.id: each for each in (*old, thing)}
    change_encounter(draft, encounter_id, **{thing.kept_in: tuple(by_id.values())})


def remove_thing(draft: Draft, encounter_id: Id, id: Id) -> None:
    encounter = draft.campaign.encounters.need(encounter_id)
    name = thing_of(encounter, Thing, id).kept_in
    kept = tuple(each for each in getattr(encounter, name) if each.id != id)
    states = {key: each for key, each in encounter.states.items() if key != id}
    change_encounter(draft, encounter_id, states=states, **{name: kept})


def set_state(draft: Draft, encounter_id: Id, id: Id, **fields: Any) -> None:
    """Sets fields of a thing's state. Before play, that is how it stands at first."""
    encounter = draft.campaign.encounters.need(encounter_id)
    thing = thing_of(encounter, Thing, id)
    state = replace(encounter.state_of(thing), **fields)
    if encounter.phase is Phase.PREPARING:
        put_thing(draft, encounter_id, replace(thing, at_first=state))
    else:
        change_encounter(draft, encounter_id, states=encounter.states | {id: state})


def note_added(draft: Draft, encounter_id: Id, id: Id) -> None:
    """Marks something new for Reset to remove, if play has begun."""
    encounter = draft.campaign.encounters.need(encounter_id)
    if encounter.phase is not Phase.PREPARING:
        change_encounter(draft, encounter_id, added_in_play=(*encounter.added_in_play, id))


def without_additions(encounter: Encounter) -> Encounter:
    """The encounter without what was added in play. Rooms stay, as they hold the GM's writing."""
    added = set(encounter.added_in_play)
    containers = (
        replace(each, contents=tuple(x for x in each.contents if x.id not in added))
        for each in encounter.containers
        if each.id not in added
    )
    return replace(
        encounter,
        pins=tuple(each for each in encounter.pins if each.id not in added),
        traps=tuple(each for each in encounter.traps if each.id not in added),
        containers=tuple(containers),
    )
