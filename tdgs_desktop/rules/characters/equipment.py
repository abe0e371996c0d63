"""Wearing and wielding: slots, and what fills them (Document 15)."""

from collections import Counter
from dataclasses import replace

from tdgs_desktop.rules.characters.possessions import (
    add_item,
    drop,
    is_stuck,
    item_of,
    possession_of,
    put_possession,
    receive,
    refuse_if_stuck,
)
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal, whole_number
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity, Possession
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_of


def slots_taken(sheet: Sheet) -> Counter[str]:
    taken: Counter[str] = Counter()
    for possession, worn in sheet.gear:
        if possession.equipped and worn:
            taken.update(worn.slots)
    return taken


def missing_slots(sheet: Sheet, item: Item) -> list[str]:
    """Why there is no room to equip `item`."""
    taken = slots_taken(sheet)
    return [
        f"{item.name} needs {count} free {slot}; there {'is' if free == 1 else 'are'} {free}."
        for slot, count in item.slots.items()
        if (free := max(0, sheet.slots.get(slot, 0) - taken[slot])) < count
    ]


def in_the_way(sheet: Sheet, item: Item) -> list[tuple[Id, Item]]:
    """What a swap for `item` would take off, oldest first. Empty if it fits already, or never can."""
    taken = slots_taken(sheet)
    short = +Counter({slot: taken[slot] + n - sheet.slots.get(slot, 0) for slot, n in item.slots.items()})
    coming_off = []
    gear = [(each.id, worn) for each, worn in sheet.gear if each.equipped and worn]
    # Like for like: a new sword replaces the old sword before it replaces the shield. Cursed things go last.
    for id, worn in sorted(gear, key=lambda x: (x[1].cursed, x[1].category is not item.category)):
        if short.keys() & worn.slots.keys():
            coming_off.append((id, worn))
            short -= Counter(worn.slots)
    return [] if short else coming_off


def as_if_equipped(campaign: Campaign, entity: Entity, thing: Possession, item: Item) -> Entity:
    """The entity with this in place of what is in the way, for working out figures. It need not own it."""
    if thing.equipped:
        return entity
    off = {id for id, _ in in_the_way(sheet_of(campaign, entity), item)}
    others = (replace(x, equipped=False) if x.id in off else x for x in entity.possessions if x is not thing)
    return replace(entity, possessions=(*others, replace(thing, equipped=bool(item.slots))))


def acquire(draft: Draft, entity_id: Id, item_id: Id, quantity: int = 1) -> Id:
    """Add a library item, equipped if there is room for it. Returns the possession's id."""
    item = draft.campaign.entry(Item, item_id)
    id = add_item(draft, entity_id, item_id, quantity)
    equip_if_it_fits(draft, entity_id, id, item)
    return id


def equip_if_it_fits(draft: Draft, entity_id: Id, possession_id: Id, item: Item) -> None:
    if item.slots and not missing_slots(sheet_of(draft.campaign, draft.entity(entity_id)), item):
        set_equipped(draft, entity_id, possession_id, True)


def set_equipped(draft: Draft, entity_id: Id, possession_id: Id, equipped: bool) -> None:
    """Puts an item on or takes it off. Of a stack only one is put on, unless it is consumable."""
    entity = draft.entity(entity_id)
    possession = possession_of(entity, possession_id)
    if equipped == possession.equipped:
        return
    refuse_if_stuck(draft, entity, possession)
    item = item_of(draft.campaign, possession)
    if equipped and item:
        draft.refuse_unless_overridden(*missing_slots(sheet_of(draft.campaign, entity), item))
    spare = possession.quantity - 1 if equipped and not (item and item.consumable) else 0
    moved = replace(possession, equipped=equipped, container_id=None, quantity=possession.quantity - spare)
    # Moved to the end, because pools drain in the order they were put on.
    others = tuple(each for each in entity.possessions if each.id != possession_id)
    draft.change_entity(entity_id, possessions=(*others, moved))
    if spare:
        receive(draft, entity_id, replace(possession, id=draft.new_id(), quantity=spare))


def swap_in(draft: Draft, entity_id: Id, possession_id: Id) -> None:
    """Equip it, taking off whatever is in the way."""
    entity = draft.entity(entity_id)
    if item := item_of(draft.campaign, possession_of(entity, possession_id)):
        for id, _ in in_the_way(sheet_of(draft.campaign, entity), item):
            set_equipped(draft, entity_id, id, False)
    set_equipped(draft, entity_id, possession_id, True)


def shed_what_does_not_fit(draft: Draft, entity_id: Id) -> None:
    """Takes off what has no slot after a change of body. What is cursed stays, then the oldest."""
    entity = draft.entity(entity_id)
    sheet = sheet_of(draft.campaign, entity)
    free = Counter(sheet.slots)
    stuck = {each.id for each in entity.possessions if is_stuck(draft.campaign, entity, each)}
    for possession, item in sorted(sheet.gear, key=lambda pair: pair[0].id not in stuck):
        if possession.equipped and item:
            if possession.id in stuck or Counter(item.slots) <= free:
                free -= Counter(item.slots)
            else:
                put_possession(draft, entity_id, replace(possession, equipped=False))


def set_lost_slots(draft: Draft, entity_id: Id, slot: str, lost: int) -> None:
    entity = draft.entity(entity_id)
    whole = sheet_of(draft.campaign, entity).whole_slots.get(slot, 0)
    if whole_number("Slots lost", lost, 0) > whole:
        raise Refusal(f"{entity.name} has no more {slot} slots to lose.")
    lost_slots = {name: count for name, count in (entity.lost_slots | {slot: lost}).items() if count}
    draft.change_entity(entity_id, lost_slots=lost_slots)
    shed_what_does_not_fit(draft, entity_id)


def use_up(draft: Draft, entity_id: Id, possession_id: Id) -> None:
    """Uses up one of a stack. The last one leaves the list."""
    drop(draft, entity_id, possession_id, 1)
