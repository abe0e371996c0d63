"""Buying and selling. The rulebook gives items a value, and says nothing of what a shop pays."""

from tdgs_desktop.rules.characters.equipment import equip_if_it_fits
from tdgs_desktop.rules.characters.possessions import (
    MAX_COIN,
    drop,
    item_of,
    possession_name,
    possession_of,
    receive,
)
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal, whole_number
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Possession
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent


def resale_value(item: Item) -> int:
    return item.value // 2


def selling_price(campaign: Campaign, possession: Possession) -> int:
    """Half its value, rounded down. What is unidentified has no price, which would give it away."""
    item = item_of(campaign, possession)
    return resale_value(item) if item and not possession.unidentified(item) else 0


def buy(draft: Draft, entity_id: Id, item_id: Id) -> None:
    entity, item = draft.entity(entity_id), draft.campaign.entry(Item, item_id)
    if not item.value:
        raise Refusal(f"{item.name} has no price, so it is not for sale.")
    if item.value > entity.purse:
        raise Refusal(f"{item.name} costs {item.value:,} coin; {entity.name} has {entity.purse:,}.")
    draft.change_entity(entity_id, purse=entity.purse - item.value)
    bought = Possession(draft.new_id(), item_id, identified=bool(item.plain_name))
    equip_if_it_fits(draft, entity_id, receive(draft, entity_id, bought), item)
    draft.log(SimpleEvent(EventKind.BOUGHT, entity.ref, name=item.name, number=item.value))


def sell(draft: Draft, entity_id: Id, possession_id: Id) -> None:
    """Sells one of a stack."""
    entity = draft.entity(entity_id)
    thing = possession_of(entity, possession_id)
    name, price = possession_name(draft.campaign, thing), selling_price(draft.campaign, thing)
    if not price:
        raise Refusal(f"No shop pays for {name}.")
    drop(draft, entity_id, possession_id, 1)
    draft.change_entity(entity_id, purse=whole_number("A purse", entity.purse + price, 0, MAX_COIN))
    draft.log(SimpleEvent(EventKind.SOLD, entity.ref, name=name, number=price))
