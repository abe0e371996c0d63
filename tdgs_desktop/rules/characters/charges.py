"""The charges of an item. Those spent are counted in its holder's `spent`, by possession."""

from dataclasses import replace

from tdgs_desktop.rules.characters.possessions import (
    holder_of,
    item_of,
    possession_of,
    put_possession,
    receive,
)
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal, whole_number
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Stash
from tdgs_desktop.rules.model.entity import Entity, Possession
from tdgs_desktop.rules.model.entries import Item


def charges_left(holder: Entity | Stash, possession: Possession, item: Item) -> int:
    return max(0, item.charges - holder.spent.get(possession.id, 0))


def at_hand(entity: Entity, item: Item) -> list[Possession]:
    """Its possessions of this kind that can be used as they are."""
    return [x for x in entity.possessions if x.item_id == item.id and (x.equipped or not item.slots)]


def charges_at_hand(entity: Entity, item: Item) -> tuple[int, int]:
    """The charges left in all that are at hand, and how many they hold when full."""
    things = at_hand(entity, item)
    full = item.charges * sum(each.quantity for each in things)
    return full - sum(item.charges - charges_left(entity, each, item) for each in things), full


def spend_charge(draft: Draft, entity_id: Id, item: Item) -> None:
    """Spends a charge of the emptiest one that has any."""
    entity = draft.entity(entity_id)
    usable = [x for x in at_hand(entity, item) if charges_left(entity, x, item) or x.quantity > 1]
    if thing := min(usable, key=lambda x: charges_left(entity, x, item), default=None):
        if left := charges_left(entity, thing, item):
            set_charges(draft, entity_id, thing.id, left - 1)
        else:  # More were added to an empty one, and those are full.
            set_charges(draft, entity_id, thing.id, 0)
            spend_charge(draft, entity_id, item)


def set_charges(draft: Draft, holder_id: Id, possession_id: Id, left: int) -> None:
    """Sets the charges of one possession. The rest of its stack stay full, on a stack of their own."""
    holder = holder_of(draft.campaign, holder_id)
    thing = possession_of(holder, possession_id)
    item = item_of(draft.campaign, thing)
    if not (item and item.charges):
        raise Refusal(f"{(item or thing).name} has no charges.")
    gone = item.charges - whole_number("Charges", left, 0, item.charges)
    draft.put(replace(holder, spent={id: n for id, n in (holder.spent | {thing.id: gone}).items() if n}))
    if gone and thing.quantity > 1:
        put_possession(draft, holder_id, replace(thing, quantity=1))
        receive(draft, holder_id, replace(thing, id=draft.new_id(), quantity=thing.quantity - 1))
