"""Chests and heaps: making them, and putting items and coin in."""

from collections.abc import Iterable
from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.possessions import MAX_COIN, MAX_QUANTITY
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal, whole_number
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.maps.things import note_added, put_thing, thing_of
from tdgs_desktop.rules.model.encounter import Encounter, Phase
from tdgs_desktop.rules.model.entity import Possession
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.model.things import Container


def contents_left(encounter: Encounter, container: Container) -> list[Possession]:
    """What is in it now."""
    left = (replace(x, quantity=x.quantity - encounter.taken.get(x.id, 0)) for x in container.contents)
    return [each for each in left if each.quantity > 0]


def coin_in(encounter: Encounter, container: Container) -> int:
    return container.coin - encounter.taken.get(container.id, 0)


def add_container(draft: Draft, encounter_id: Id, id: Id, square: Square, name: str = "Chest") -> None:
    board = Fight(draft.campaign, encounter_id).board
    if not (board and board.contains(square)):
        raise Refusal("That is off the map.")
    put_thing(draft, encounter_id, Container(id=id, name=name, square=square))
    note_added(draft, encounter_id, id)


def put_in(
    draft: Draft, encounter_id: Id, container_id: Id, items: Iterable[tuple[Id, int]] = (), coin: int = 0
) -> None:
    """Adds coin, and items of the library, each with its quantity."""
    for item_id, quantity in items:
        encounter = draft.campaign.encounters.need(encounter_id)
        container = thing_of(encounter, Container, container_id)
        draft.campaign.entry(Item, item_id)
        whole_number("Quantity", quantity, 1, MAX_QUANTITY)
        if same := next((x for x in contents_left(encounter, container) if x.item_id == item_id), None):
            set_left(draft, encounter_id, container_id, same.id, same.quantity + quantity)
        else:
            _add(draft, encounter_id, container_id, Possession(draft.new_id(), item_id, quantity=quantity))
    encounter = draft.campaign.encounters.need(encounter_id)
    there = coin_in(encounter, thing_of(encounter, Container, container_id))
    set_left(draft, encounter_id, container_id, None, there + whole_number("Coin", coin, 0))


def put_in_free_text(draft: Draft, encounter_id: Id, container_id: Id, name: str) -> None:
    """Adds something that the library does not have, such as a letter or a crown."""
    if not name.strip():
        raise Refusal("The item needs a name.")
    _add(draft, encounter_id, container_id, Possession(draft.new_id(), None, name.strip()))


def _add(draft: Draft, encounter_id: Id, container_id: Id, new: Possession) -> None:
    container = thing_of(draft.campaign.encounters.need(encounter_id), Container, container_id)
    put_thing(draft, encounter_id, replace(container, contents=(*container.contents, new)))
    note_added(draft, encounter_id, new.id)


def set_left(draft: Draft, encounter_id: Id, container_id: Id, possession_id: Id | None, count: int) -> None:
    """Sets how many of one of its contents are there, or with None how much coin."""
    encounter = draft.campaign.encounters.need(encounter_id)
    container = thing_of(encounter, Container, container_id)
    whole_number(
        "Quantity" if possession_id else "Coin", count, 0, MAX_QUANTITY if possession_id else MAX_COIN
    )
    prepared = {container.id: container.coin} | {each.id: each.quantity for each in container.contents}
    if (key := possession_id or container.id) not in prepared:
        raise Refusal(f"That is no longer in {container.name}.")
    if encounter.phase is not Phase.PREPARING:
        taken = encounter.taken | {key: prepared[key] - count}
        change_encounter(draft, encounter_id, taken={id: each for id, each in taken.items() if each})
    elif possession_id:
        contents = (replace(x, quantity=count) if x.id == key else x for x in container.contents)
        put_thing(draft, encounter_id, replace(container, contents=tuple(x for x in contents if x.quantity)))
    else:
        put_thing(draft, encounter_id, replace(container, coin=count))
