"""Commands on an encounter's rooms, doors, traps and containers, and the party's walk among them."""

from typing import Any, Literal

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.actions.locks_and_traps import pick_or_disable
from tdgs_desktop.rules.combat.setup.looting import share_out
from tdgs_desktop.rules.combat.turns.acting import act, require_nothing_pending
from tdgs_desktop.rules.combat.turns.party_walk import walk_party
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.engine.command import Command, EncounterCommand
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.maps import containers, doors, rooms, things
from tdgs_desktop.rules.model.campaign import Campaign, Note
from tdgs_desktop.rules.model.declaration import Aim, Declaration
from tdgs_desktop.rules.model.things import Thing
from tdgs_desktop.rules.party.journal import links_in

StateFlag = Literal["hidden", "locked", "disarmed", "sprung"]


class _ThingCommand(EncounterCommand):
    thing_id: Id


class AddRoom(_ThingCommand):
    label = "Add room"
    square: Square
    opposite: Square | None = None  # With this it is a box, whatever the walls.

    def run(self, draft: Draft) -> None:
        rooms.add_room(draft, self.encounter_id, self.thing_id, self.square, self.opposite)


class AddTrap(_ThingCommand):
    label = "Add trap"
    squares: tuple[Square, ...]

    def run(self, draft: Draft) -> None:
        things.add_trap(draft, self.encounter_id, self.thing_id, self.squares)


class AddContainer(_ThingCommand):
    label = "Add container"
    square: Square

    def run(self, draft: Draft) -> None:
        containers.add_container(draft, self.encounter_id, self.thing_id, self.square)


class AddDoor(_ThingCommand):
    """Locks a plain door, or makes it secret."""

    label = "Change door"
    wall_id: int
    flag: StateFlag

    def run(self, draft: Draft) -> None:
        doors.add_door(draft, self.encounter_id, self.thing_id, self.wall_id)
        SetThingState(self.encounter_id, self.thing_id, self.flag, True).run(draft)


class EditThing(_ThingCommand):
    label = "Edit on the map"
    fields: dict[str, Any]

    def run(self, draft: Draft) -> None:
        things.edit_thing(draft, self.encounter_id, self.thing_id, **self.fields)
        if "notes" in self.fields:
            old = things.thing_of(draft.campaign.encounters[self.encounter_id], Thing, self.thing_id)
            links = links_in(draft.campaign, Note(id="", name="", text=old.notes, links=old.links))
            things.edit_thing(draft, self.encounter_id, self.thing_id, links=links)

    def joins(self, previous: Command, campaign: Campaign) -> bool:
        same = isinstance(previous, EditThing) and previous.fields.keys() == self.fields.keys()
        return same and isinstance(previous, EditThing) and previous.thing_id == self.thing_id


class SetThingState(_ThingCommand):
    label = "Change on the map"
    flag: StateFlag
    on: bool

    def run(self, draft: Draft) -> None:
        things.set_state(draft, self.encounter_id, self.thing_id, **{self.flag: self.on})
        doors.shut_if_barred(draft, self.encounter_id, self.thing_id)


class RemoveThing(_ThingCommand):
    label = "Remove from the map"

    def run(self, draft: Draft) -> None:
        things.remove_thing(draft, self.encounter_id, self.thing_id)


class RevealRoom(_ThingCommand):
    shown: bool

    def run(self, draft: Draft) -> None:
        rooms.reveal_room(draft, self.encounter_id, self.thing_id, self.shown)

    def undo_label(self, campaign: Campaign) -> str:
        return "Reveal room" if self.shown else "Cover room"


class PutInContainer(_ThingCommand):
    label = "Fill container"
    item_id: Id

    def run(self, draft: Draft) -> None:
        containers.put_in(draft, self.encounter_id, self.thing_id, [(self.item_id, 1)])


class PutFreeTextInContainer(_ThingCommand):
    label = "Fill container"
    name: str

    def run(self, draft: Draft) -> None:
        containers.put_in_free_text(draft, self.encounter_id, self.thing_id, self.name)


class SetContents(_ThingCommand):
    """Sets how many of a possession a container holds, or with None how much coin."""

    label = "Fill container"
    possession_id: Id | None
    count: int

    def run(self, draft: Draft) -> None:
        containers.set_left(draft, self.encounter_id, self.thing_id, self.possession_id, self.count)


class ShareOut(_ThingCommand):
    """Shares out a container, or the body of the combatant with this id."""

    label = "Share out"
    takers: tuple[tuple[Id | None, Id], ...] = ()

    def run(self, draft: Draft) -> None:
        share_out(draft, self.encounter_id, self.thing_id, dict(self.takers))


class PickOrDisable(_ThingCommand):
    label = "Pick or disable"
    combatant_id: Id

    def run(self, draft: Draft) -> None:
        require_nothing_pending(Fight(draft.campaign, self.encounter_id))
        pick_or_disable(draft, self.combatant_id, self.thing_id)


class SearchAround(EncounterCommand):
    """Each of these searches where it stands."""

    label = "Search"
    combatant_ids: tuple[Id, ...]

    def run(self, draft: Draft) -> None:
        for id in self.combatant_ids:
            act(draft, Declaration(id, BaseAction.SEARCH, Aim(against_difficulty=True)))


class WalkParty(EncounterCommand):
    """Walks the first of these to a square while exploring, and the others after it."""

    label = "Walk"
    combatant_ids: tuple[Id, ...]
    to: Square

    def run(self, draft: Draft) -> None:
        walk_party(draft, self.combatant_ids, self.to)
