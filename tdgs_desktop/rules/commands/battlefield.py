"""Commands on what one encounter has on its map: tokens, open doors, pinned areas and fog."""

from typing import Literal

from tdgs_desktop.rules.combat.actions.departing import end_zones
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.engine.command import Command, EncounterCommand
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.maps import doors, fog, lights, pins, placing
from tdgs_desktop.rules.model.campaign import Campaign


class PlaceTokens(EncounterCommand):
    """Puts tokens on exact squares at no cost. A square of None takes the token off the map."""

    squares: tuple[tuple[Id, Square | None], ...]
    nudge: bool = False  # One square by the keyboard, which joins the last placing of the same tokens.

    def run(self, draft: Draft) -> None:
        placing.place_all(draft, dict(self.squares))

    def undo_label(self, campaign: Campaign) -> str:
        (id, square), *others = self.squares
        name = campaign.entities[campaign.combatants[id].entity_id].name
        moved = f"{len(self.squares)} tokens" if others else name
        return f"Move {moved}" if square else "Take off the map"

    def joins(self, previous: Command, campaign: Campaign) -> bool:
        before = dict(previous.squares) if isinstance(previous, PlaceTokens) else {}
        return self.nudge and before.keys() == dict(self.squares).keys()


class PlaceTokensNear(EncounterCommand):
    """Puts each token on the free square nearest to this one."""

    label = "Place"
    combatant_ids: tuple[Id, ...]
    square: Square

    def run(self, draft: Draft) -> None:
        placing.place_near(draft, self.combatant_ids, self.square)


class ToggleDoor(EncounterCommand):
    label = "Door"
    wall_id: int

    def run(self, draft: Draft) -> None:
        doors.use_door(draft, self.encounter_id, self.wall_id)


class PinArea(EncounterCommand):
    label = "Pin area"
    name: str
    squares: frozenset[Square]

    def run(self, draft: Draft) -> None:
        pins.pin_area(draft, self.encounter_id, self.name, self.squares)


class TogglePin(EncounterCommand):
    label = "Show or hide a pin"
    pin_id: Id

    def run(self, draft: Draft) -> None:
        pins.toggle_pin(draft, self.encounter_id, self.pin_id)


class UnpinArea(EncounterCommand):
    label = "Unpin"
    pin_id: Id

    def run(self, draft: Draft) -> None:
        pins.unpin(draft, self.encounter_id, self.pin_id)


class ClearTrace(EncounterCommand):
    label = "Clear the last throw or shot"

    def run(self, draft: Draft) -> None:
        change_encounter(draft, self.encounter_id, trace=None)


class SetFog(EncounterCommand):
    """Turns the fog on or off, or has it follow the party's sight."""

    label = "Fog"
    field: Literal["fog", "party_sight"]
    on: bool

    def run(self, draft: Draft) -> None:
        (fog.set_fog if self.field == "fog" else fog.set_party_sight)(draft, self.encounter_id, self.on)


class RevealSquares(EncounterCommand):
    """Lifts the fog from squares, or with `shown` false covers them again."""

    label = "Fog"
    squares: frozenset[Square] | None  # None: reveals what the party can see now.
    shown: bool = True

    def run(self, draft: Draft) -> None:
        if self.squares is None:
            fog.reveal_in_sight(draft, self.encounter_id)
        else:
            fog.reveal(draft, self.encounter_id, self.squares, self.shown)


class SetInside(EncounterCommand):
    """Says whether combatants who are off the map are in a zone or an aura."""

    label = "Say who is inside"
    zone_key: str
    combatant_ids: tuple[Id, ...]
    inside: bool

    def run(self, draft: Draft) -> None:
        ticked = draft.campaign.encounters.need(self.encounter_id).inside
        ids = tuple(id for id in ticked.get(self.zone_key, ()) if id not in self.combatant_ids)
        ids += self.combatant_ids if self.inside else ()
        change_encounter(draft, self.encounter_id, inside=ticked | {self.zone_key: ids})


class EndZone(EncounterCommand):
    label = "End a zone"
    zone_id: Id

    def run(self, draft: Draft) -> None:
        end_zones(draft, self.encounter_id, lambda zone: zone.id == self.zone_id)


class HandLight(EncounterCommand):
    """Gives an entity a lit light: the giver's spare one, which may be its own, or with None a new one."""

    label = "Carry a light"
    entity_id: Id
    item_id: Id
    giver_id: Id | None

    def run(self, draft: Draft) -> None:
        lights.hand_light(draft, self.entity_id, self.item_id, self.giver_id)


class DropLight(EncounterCommand):
    label = "Drop a light"
    combatant_id: Id
    possession_id: Id

    def run(self, draft: Draft) -> None:
        lights.drop_light(draft, self.combatant_id, self.possession_id)


class TakeLight(EncounterCommand):
    """Gives a dropped light to an entity, or with None removes it."""

    label = "Take up a light"
    possession_id: Id
    entity_id: Id | None

    def run(self, draft: Draft) -> None:
        lights.take_light(draft, self.encounter_id, self.possession_id, self.entity_id)
