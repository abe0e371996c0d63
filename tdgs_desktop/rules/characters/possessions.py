"""Getting, giving and dropping things and coin. A holder is any entity, or the party's stash."""

from collections.abc import Container, Iterable
from dataclasses import replace
from math import isfinite

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal, whole_number
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import STASH_ID, Campaign, Stash
from tdgs_desktop.rules.model.effects import Armour, Capacity, GrantAbility
from tdgs_desktop.rules.model.entity import Entity, Possession
from tdgs_desktop.rules.model.entries import Ability, Item
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent
from tdgs_desktop.rules.sheet.sheet import sheet_of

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
    """Its kind, as the players know it."""
    return possession.as_known(campaign.entry(Item, possession.item_id)) if possession.item_id else None


def true_name(campaign: Campaign, possession: Possession) -> str:
    """What an unidentified thing really is. Empty for any other."""
    item = campaign.entry(Item, possession.item_id) if possession.item_id else None
    return item.name if item and possession.unidentified(item) else ""


def all_identified(entity: Entity) -> Entity:
    """An entity as the GM knows it, for showing."""
    return replace(entity, possessions=tuple(replace(x, identified=True) for x in entity.possessions))


def is_stuck(campaign: Campaign, holder: Entity | Stash, possession: Possession) -> bool:
    """Whether a curse keeps it on. A curse lets go of the dead."""
    item = item_of(campaign, possession) if possession.equipped else None
    return bool(item and item.cursed and isinstance(holder, Entity) and not holder.dead)


def refuse_if_stuck(draft: Draft, holder: Entity | Stash, possession: Possession) -> None:
    if is_stuck(draft.campaign, holder, possession):
        name = possession_name(draft.campaign, possession)
        draft.refuse_unless_overridden(f"{name} is cursed, and will not come off {holder.name}.")


def recharges(campaign: Campaign, holder: Entity | Stash, pool_key: Id) -> bool:
    """Whether an ability's or a possession's pool refills between scenes, in use or not."""
    id = next((each.item_id for each in holder.possessions if each.id == pool_key), pool_key)
    entry = campaign.library.get(id or "")
    effects = entry.effects if isinstance(entry, Ability | Item) else ()
    return any(isinstance(each, Armour) and each.pool and each.recharges for each in effects)


def possession_name(campaign: Campaign, possession: Possession) -> str:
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


def identify(draft: Draft, holder_id: Id, possession_id: Id) -> None:
    holder = holder_of(draft.campaign, holder_id)
    thing = possession_of(holder, possession_id)
    plain, name = possession_name(draft.campaign, thing), true_name(draft.campaign, thing)
    if not name:
        raise Refusal(f"{plain} is already known for what it is.")
    put_possession(draft, holder_id, replace(thing, identified=True))
    draft.log(SimpleEvent(EventKind.IDENTIFIED, holder.ref, name=name, note=plain))


def set_quantity(draft: Draft, holder_id: Id, possession_id: Id, quantity: int) -> None:
    old = possession_of(holder_of(draft.campaign, holder_id), possession_id)
    put_possession(draft, holder_id, replace(old, quantity=_quantity(quantity)))


def drop(draft: Draft, holder_id: Id, possession_id: Id, quantity: int | None = None) -> Possession:
    """Drops so many, or all, and returns them. What a dropped container held stays behind, loose."""
    holder = holder_of(draft.campaign, holder_id)
    old = possession_of(holder, possession_id)
    count = old.quantity if quantity is None else _quantity(quantity)
    if count > old.quantity:
        raise Refusal(f"{holder.name} has only {old.quantity} of {possession_name(draft.campaign, old)}.")
    if count < old.quantity:
        put_possession(draft, holder_id, replace(old, quantity=old.quantity - count))
    else:
        refuse_if_stuck(draft, holder, old)
        kept = (each for each in holder.possessions if each is not old)
        loose = (replace(x, container_id=None) if x.container_id == old.id else x for x in kept)
        _store(draft, _without_counts(holder, {old.id}), loose)
    return replace(old, quantity=count)


def give(draft: Draft, from_id: Id, to_id: Id, possession_id: Id, quantity: int | None = None) -> None:
    """Gives so many, or all. They arrive unequipped and as spent as they were, with what they contain."""
    giver, taker = _two_holders(draft.campaign, from_id, to_id)
    whole = quantity in (None, possession_of(giver, possession_id).quantity)
    contents = [each for each in giver.possessions if whole and each.container_id == possession_id]
    given = _hand_over(draft, from_id, to_id, possession_id, quantity)
    for each in contents:
        _hand_over(draft, from_id, to_id, each.id, None, given.id)
    name = possession_name(draft.campaign, given)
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
            raise Refusal(f"{possession_name(draft.campaign, container)} holds nothing.")
        if is_container(draft.campaign, thing):
            raise Refusal("One container does not go inside another.")
        refuse_if_stuck(draft, holder, thing)
    equipped = thing.equipped and container_id is None
    put_possession(draft, holder_id, replace(thing, container_id=container_id, equipped=equipped))


def receive(draft: Draft, holder_id: Id, new: Possession) -> Id:
    """Adds a possession, and returns the id of its stack. What is partly spent stacks with nothing."""
    _quantity(new.quantity)
    holder = holder_of(draft.campaign, holder_id)
    used = {id for counts in (holder.spent, holder.drained) for id, count in counts.items() if count}
    used.update(map(_carrier, holder.fired))
    for each in () if is_container(draft.campaign, new) or new.id in used else holder.possessions:
        if each.id not in used and replace(new, id=each.id, quantity=each.quantity) == each:
            set_quantity(draft, holder_id, each.id, each.quantity + new.quantity)
            return each.id
    _store(draft, holder, (*holder.possessions, new))
    return new.id


def put_possession(draft: Draft, holder_id: Id, new: Possession) -> None:
    holder = holder_of(draft.campaign, holder_id)
    _store(draft, holder, (new if each.id == new.id else each for each in holder.possessions))


def _hand_over(
    draft: Draft,
    from_id: Id,
    to_id: Id,
    possession_id: Id,
    quantity: int | None,
    container_id: Id | None = None,
) -> Possession:
    """Moves a possession, with what is spent of its charges, pool and triggers, and of what it alone gave."""
    before = holder_of(draft.campaign, from_id)
    old = drop(draft, from_id, possession_id, quantity)
    # A new id, because the copies of one creature share the ids of their gear.
    new = replace(old, id=draft.new_id(), equipped=False, container_id=container_id)
    giver, taker = _two_holders(draft.campaign, from_id, to_id)
    if all(each.id != old.id for each in giver.possessions):  # Of part of a stack, the unused ones go.
        own = {id for x in (giver, taker) if isinstance(x, Entity) for id in sheet_of(draft.campaign, x).held}
        keys = {id: id for id in _granted(draft.campaign, old) if id not in own} | {old.id: new.id}
        spent, drained = (
            {keys[id]: count for id, count in counts.items() if id in keys}
            for counts in (before.spent, before.drained)
        )
        fired = {
            key.replace(id, keys[id], 1): x
            for key, x in before.fired.items()
            if (id := _carrier(key)) in keys
        }
        taker = replace(
            taker, spent=taker.spent | spent, drained=taker.drained | drained, fired=taker.fired | fired
        )
        draft.put(_without_counts(giver, keys), taker)
    return replace(new, id=receive(draft, to_id, new))


def _granted(campaign: Campaign, possession: Possession) -> set[Id]:
    """The abilities that it grants while equipped, with those that they grant."""
    item, found = item_of(campaign, possession), set[Id]()
    effects = [*(item.effects if item else ()), *possession.grants]
    for each in effects:
        if isinstance(each, GrantAbility) and each.ability_id not in found:
            found.add(each.ability_id)
            effects += campaign.entry(Ability, each.ability_id).effects
    return found


def _without_counts(holder: Entity | Stash, keys: Container[Id]) -> Entity | Stash:
    spent, drained = (
        {id: n for id, n in x.items() if id not in keys} for x in (holder.spent, holder.drained)
    )
    fired = {key: each for key, each in holder.fired.items() if _carrier(key) not in keys}
    return replace(holder, spent=spent, drained=drained, fired=fired)


def _carrier(trigger_key: str) -> Id:
    return trigger_key.rpartition("/")[0]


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
