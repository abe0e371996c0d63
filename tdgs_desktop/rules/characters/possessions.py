"""Getting, giving and dropping things and coin. A holder is any entity, or the party's stash."""

from collections.abc import Iterable
from dataclasses import replace
from math import isfinite

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal, whole_number
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import STASH_ID, Campaign, Stash
from tdgs_desktop.rules.model.effects import Capacity
from tdgs_desktop.rules.model.entity import Entity, Possession
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent

MAX_QUANTITY = 99_999
MAX_WEIGHT = 99_999
MAX_COIN = 999_999_999


def holder_of(campaign: Campaign, holder_id: Id) -> Entity | Stash:
    return campaign.stash if holder_id == STASH_ID else campaign.entities.need(holder_id)


def possession_of(holder: Entity | Stash, possession_id: Id) -> Possession:
    found = next((each for each in holder.possessions if each.id == possession_id), None)
    if found is None:
        raise Refusal(f"{holder.name} no longer has that.")
    return found


def item_of(campaign: Campaign, possession: Possession) -> Item | None:
    return campaign.entry(Item, possession.item_id) if possession.item_id else None


def name_of(campaign: Campaign, possession: Possession) -> str:
    return (item_of(campaign, possession) or possession).name


def weight_of(campaign: Campaign, possession: Possession) -> float:
    """The weight of a whole stack."""
    return round((item_of(campaign, possession) or possession).weight * possession.quantity, 3)


def is_container(campaign: Campaign, possession: Possession) -> bool:
    item = item_of(campaign, possession)
    return item is not None and any(isinstance(effect, Capacity) for effect in item.effects)


def add_item(draft: Draft, holder_id: Id, item_id: Id, quantity: int = 1) -> Id:
    """Adds a library item, on the stack of its kind if there is one. Returns the possession's id."""
    draft.campaign.entry(Item, item_id)
    return receive(draft, holder_id, Possession(draft.new_id(), item_id, quantity=quantity))


def add_free_text(draft: Draft, holder_id: Id, name: str, weight: float = 0.0, quantity: int = 1) -> Id:
    new = Possession(draft.new_id(), None, name.strip(), weight, quantity)
    return receive(draft, holder_id, _checked(new))


def describe(draft: Draft, holder_id: Id, possession_id: Id, name: str, weight: float, note: str) -> None:
    """Sets a possession's name, weight and note. A library item takes only the note."""
    old = possession_of(holder_of(draft.campaign, holder_id), possession_id)
    new = old if old.item_id else _checked(replace(old, name=name.strip(), weight=weight))
    put_possession(draft, holder_id, replace(new, note=note.strip()))


def set_quantity(draft: Draft, holder_id: Id, possession_id: Id, quantity: int) -> None:
    old = possession_of(holder_of(draft.campaign, holder_id), possession_id)
    put_possession(draft, holder_id, replace(old, quantity=_quantity(quantity)))


def drop(draft: Draft, holder_id: Id, possession_id: Id, quantity: int | None = None) -> Possession:
    """Drops so many, or all, and returns them. What a dropped container held stays behind, loose."""
    holder = holder_of(draft.campaign, holder_id)
    old = possession_of(holder, possession_id)
    count = old.quantity if quantity is None else _quantity(quantity)
    if count > old.quantity:
        raise Refusal(f"{holder.name} has only {old.quantity} of {name_of(draft.campaign, old)}.")
    if count < old.quantity:
        put_possession(draft, holder_id, replace(old, quantity=old.quantity - count))
    else:
        kept = (each for each in holder.possessions if each is not old)
        _store(
            draft, holder, (replace(x, container_id=None) if x.container_id == old.id else x for x in kept)
        )
    return replace(old, quantity=count)


def give(draft: Draft, from_id: Id, to_id: Id, possession_id: Id, quantity: int | None = None) -> None:
    """Gives so many, or all. They arrive unequipped, and a container brings what is in it."""
    giver, taker = _two_holders(draft.campaign, from_id, to_id)
    whole = quantity in (None, possession_of(giver, possession_id).quantity)
    contents = [each for each in giver.possessions if whole and each.container_id == possession_id]
    given = drop(draft, from_id, possession_id, quantity)
    # New ids, because the copies of one creature share the ids of their gear.
    arrived = receive(draft, to_id, replace(given, id=draft.new_id(), equipped=False, container_id=None))
    for each in contents:
        drop(draft, from_id, each.id)
        receive(draft, to_id, replace(each, id=draft.new_id(), container_id=arrived))
    name = name_of(draft.campaign, given)
    draft.log(SimpleEvent(EventKind.ITEM_GIVEN, giver.ref, taker.ref, name, given.quantity))


def set_purse(draft: Draft, holder_id: Id, amount: int) -> None:
    holder = holder_of(draft.campaign, holder_id)
    draft.put(replace(holder, purse=whole_number("A purse", amount, 0, MAX_COIN)))


def give_coin(draft: Draft, from_id: Id, to_id: Id, amount: int) -> None:
    giver, taker = _two_holders(draft.campaign, from_id, to_id)
    if whole_number("The amount", amount, 1) > giver.purse:
        raise Refusal(f"{giver.name} has only {giver.purse:,} coin.")
    set_purse(draft, from_id, giver.purse - amount)
    set_purse(draft, to_id, taker.purse + amount)
    draft.log(SimpleEvent(EventKind.COIN_GIVEN, giver.ref, taker.ref, number=amount))


def pack(draft: Draft, holder_id: Id, possession_id: Id, container_id: Id | None) -> None:
    """Packs a thing into a container, or out of it with None. Packing takes it off."""
    holder = holder_of(draft.campaign, holder_id)
    thing = possession_of(holder, possession_id)
    if container_id is not None:
        container = possession_of(holder, container_id)
        if not is_container(draft.campaign, container):
            raise Refusal(f"{name_of(draft.campaign, container)} holds nothing.")
        if is_container(draft.campaign, thing):
            raise Refusal("One container does not go inside another.")
    equipped = thing.equipped and container_id is None
    put_possession(draft, holder_id, replace(thing, container_id=container_id, equipped=equipped))


def receive(draft: Draft, holder_id: Id, new: Possession) -> Id:
    """Adds a possession, and returns the id of the stack that it ends up on."""
    _quantity(new.quantity)
    holder = holder_of(draft.campaign, holder_id)
    for each in () if is_container(draft.campaign, new) else holder.possessions:
        if replace(new, id=each.id, quantity=each.quantity) == each:
            set_quantity(draft, holder_id, each.id, each.quantity + new.quantity)
            return each.id
    _store(draft, holder, (*holder.possessions, new))
    return new.id


def put_possession(draft: Draft, holder_id: Id, new: Possession) -> None:
    holder = holder_of(draft.campaign, holder_id)
    _store(draft, holder, (new if each.id == new.id else each for each in holder.possessions))


def _store(draft: Draft, holder: Entity | Stash, possessions: Iterable[Possession]) -> None:
    draft.put(replace(holder, possessions=tuple(possessions)))


def _quantity(quantity: int) -> int:
    return whole_number("Quantity", quantity, 1, MAX_QUANTITY)


def _checked(free_text: Possession) -> Possession:
    if not free_text.name:
        raise Refusal("The item needs a name.")
    if not (isfinite(free_text.weight) and 0 <= free_text.weight <= MAX_WEIGHT):
        raise Refusal(f"Weight must be 0 to {MAX_WEIGHT:,}.")
    return free_text


def _two_holders(campaign: Campaign, from_id: Id, to_id: Id) -> tuple[Entity | Stash, Entity | Stash]:
    if from_id == to_id:
        raise Refusal(f"{holder_of(campaign, from_id).name} already has it.")
    return holder_of(campaign, from_id), holder_of(campaign, to_id)
