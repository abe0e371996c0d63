"""Pins: areas that stay marked on an encounter's map, for the GM or for the players too."""

from collections.abc import Iterable
from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.maps.things import note_added
from tdgs_desktop.rules.model.encounter import Phase
from tdgs_desktop.rules.model.markers import Pin


def pin_area(draft: Draft, encounter_id: Id, label: str, squares: Iterable[Square]) -> None:
    fight = Fight(draft.campaign, encounter_id)
    inside = tuple(sorted(square for square in squares if fight.board and fight.board.contains(square)))
    if not inside:
        raise Refusal("There is no area on the map to pin.")
    pin = Pin(draft.new_id(), label, inside, shown=False)
    change_encounter(draft, encounter_id, pins=(*fight.encounter.pins, pin))
    note_added(draft, encounter_id, pin.id)


def toggle_pin(draft: Draft, encounter_id: Id, pin_id: Id) -> None:
    """Shows a pin to the players, or takes it from them."""
    encounter = draft.campaign.encounters.need(encounter_id)
    if encounter.phase is Phase.PREPARING:
        pins = (replace(pin, shown=pin.shown != (pin.id == pin_id)) for pin in encounter.pins)
        change_encounter(draft, encounter_id, pins=tuple(pins))
    else:
        change_encounter(
            draft, encounter_id, toggled_pins=tuple(sorted({*encounter.toggled_pins} ^ {pin_id}))
        )


def unpin(draft: Draft, encounter_id: Id, pin_id: Id) -> None:
    pins = draft.campaign.encounters.need(encounter_id).pins
    change_encounter(draft, encounter_id, pins=tuple(pin for pin in pins if pin.id != pin_id))
