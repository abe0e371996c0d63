"""Carrying and equipping (Document 15)."""

from collections import Counter
from dataclasses import replace

from tdgs_desktop.rules.characters.entity import Possession
from tdgs_desktop.rules.characters.sheet import Sheet, sheet_of
from tdgs_desktop.rules.draft import Draft
from tdgs_desktop.rules.library.entries import Item
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.refusal import Refusal, whole_number


def missing_slots(sheet: Sheet, item: Item) -> list[str]:
    """Why there is no room to equip `item`."""
    taken: Counter[str] = Counter()
    for possession, worn in sheet.gear:
        if possession.equipped and worn:
            taken.update(worn.slots)
    return [
        f"{item.name} needs {count} free {slot}; there {'is' if free == 1 else 'are'} {free}."
        for slot, count in item.slots.items()
        if (free := max(0, sheet.slots.get(slot, 0) - taken[slot])) < count
    ]


def acquire(draft: Draft, entity_id: Id, item_id: Id, quantity: int = 1) -> Id:
    """Add a library item, equipped if there is room for it. Returns the possession's id."""
    entity, item = draft.entity(entity_id), draft.campaign.entry(Item, item_id)
    fits = bool(item.slots) and not missing_slots(sheet_of(draft.campaign, entity), item)
    new = Possession(draft.new_id(), item_id, quantity=whole_number("Quantity", quantity, 1), equipped=fits)
    draft.change_entity(entity_id, possessions=(*entity.possessions, new))
    return new.id


def set_equipped(draft: Draft, entity_id: Id, possession_id: Id, equipped: bool) -> None:
    entity = draft.entity(entity_id)
    sheet = sheet_of(draft.campaign, entity)
    possession, item = next(pair for pair in sheet.gear if pair[0].id == possession_id)
    if equipped and not possession.equipped:
        if item is None:
            raise Refusal(f"{possession.name} is only a note. Make it a library item to equip it.")
        draft.object_to(*missing_slots(sheet, item))
    # Moved to the end, because pools drain in the order they were put on.
    others = tuple(each for each in entity.possessions if each.id != possession_id)
    draft.change_entity(
        entity_id, possessions=(*others, replace(possession, equipped=equipped, container_id=None))
    )


def use_up(draft: Draft, entity_id: Id, possession_id: Id) -> None:
    """One fewer; the last one leaves the list."""
    possessions = (
        replace(each, quantity=each.quantity - 1) if each.id == possession_id else each
        for each in draft.entity(entity_id).possessions
    )
    draft.change_entity(entity_id, possessions=tuple(each for each in possessions if each.quantity > 0))
