"""Adding, changing and removing the things on an encounter's map, and putting them back as prepared."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from typing import Any, TypeVar

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal, whole_number
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.core.stats import MAX_STAT
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.model.encounter import Encounter, Phase
from tdgs_desktop.rules.model.entries import Ability, Item
from tdgs_desktop.rules.model.things import Thing, Trap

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


def unused_thing_name(encounter: Encounter, noun: str) -> str:
    taken = {each.name for each in encounter.things}
    return next(name for number in count(1) if (name := f"{noun} {number}") not in taken)


def add_trap(draft: Draft, encounter_id: Id, id: Id, squares: Iterable[Square]) -> None:
    board = Fight(draft.campaign, encounter_id).board
    if not (inside := tuple(sorted(each for each in squares if board and board.contains(each)))):
        raise Refusal("That is off the map.")
    put_thing(draft, encounter_id, Trap(id=id, squares=inside))
    note_added(draft, encounter_id, id)


def edit_thing(draft: Draft, encounter_id: Id, id: Id, **fields: Any) -> None:
    """Changes how a thing is described. Reset keeps such changes, whenever they were made."""
    thing = thing_of(draft.campaign.encounters.need(encounter_id), Thing, id)
    if "name" in fields:
        fields["name"] = fields["name"].strip()
        if not fields["name"]:
            raise Refusal("A name is needed.")
    for name in fields.keys() & {"search", "pick_lock", "disable", "stat"}:
        whole_number("A stat" if name == "stat" else "A difficulty", fields[name], 0, MAX_STAT)
    for name in fields.keys() & {"key_id", "item_id", "ability_id"}:
        if fields[name]:
            draft.campaign.entry(Ability if name == "ability_id" else Item, fields[name])
    put_thing(draft, encounter_id, replace(thing, **fields))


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
