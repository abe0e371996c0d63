"""What a sheet may offer to do, and to whom."""

from tdgs_desktop.rules.characters.possessions import is_container
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity, Possession, Roster, Source
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.model.use import Range
from tdgs_desktop.rules.sheet.actions import Action
from tdgs_desktop.rules.sheet.holdings import LENDING, HeldAbility


def other_characters(campaign: Campaign, entity: Entity) -> list[Entity]:
    """The other characters who are not archived, players' first."""
    others = (x for x in campaign.roster(Roster.CHARACTER) if not x.archived and x.id != entity.id)
    return sorted(others, key=lambda each: not each.is_player)


def target_options(campaign: Campaign, entity: Entity, action: Action) -> list[Entity]:
    """Those on whom an action with no roll can be used. Empty if it takes no target."""
    takes_target = action.use.outcomes and (action.use.range is not Range.SELF or action.use.area)
    return [entity, *other_characters(campaign, entity)] if takes_target else []


def source_options(held: HeldAbility) -> list[Source]:
    """The sources that a learned ability can be given. Empty if it was not learned."""
    return [x for x in Source if held.learned and (x is held.learned.source or x not in LENDING)]


def can_forget(entity: Entity, held: HeldAbility) -> bool:
    on_items = {grant.ability_id for each in entity.possessions for grant in each.grants}
    return held.ability.id in on_items or any(grant.learned for grant in held.grants)


def can_equip(possession: Possession, item: Item | None) -> bool:
    return item is None or possession.equipped or bool(item.slots or item.effects or possession.grants)


def can_use_up(item: Item | None) -> bool:
    return item is None or item.consumable or not (item.slots or item.charges)


def containers_for(campaign: Campaign, entity: Entity, possession: Possession) -> list[Possession]:
    containers = [each for each in entity.possessions if is_container(campaign, each)]
    return [] if possession in containers else containers
