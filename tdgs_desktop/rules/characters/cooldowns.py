"""Uses of an ability, and when they and an item's charges come back (Document 7)."""

from tdgs_desktop.rules.characters.charges import charges_at_hand, spend_charge
from tdgs_desktop.rules.characters.possessions import holder_of
from tdgs_desktop.rules.core.records import Id, edited
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.scaling import at_level
from tdgs_desktop.rules.core.time import Cooldown
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ability, Item
from tdgs_desktop.rules.sheet.actions import Action
from tdgs_desktop.rules.sheet.holdings import HeldAbility
from tdgs_desktop.rules.sheet.sheet import sheet_of

RETURNS = {
    Cooldown.ROUND: "at the start of the next round",
    Cooldown.SCENE: "when the scene ends",
    Cooldown.DAY: "after a long rest",
}


def uses_of(held: HeldAbility) -> int | None:
    """How many uses an ability has for each cooldown; None when there is no limit."""
    ability = held.ability
    return (
        None
        if ability.cooldown is Cooldown.NONE
        else at_level(ability.uses, ability.uses_by_level, held.level)
    )


def uses_left(entity: Entity, held: HeldAbility) -> int | None:
    uses = uses_of(held)
    return None if uses is None else max(0, uses - entity.spent.get(held.ability.id, 0))


def why_spent(entity: Entity, held: HeldAbility) -> str:
    if uses_left(entity, held) != 0:
        return ""
    return f"{held.ability.name} is spent. It returns {RETURNS[held.ability.cooldown]}."


def spend_use(draft: Draft, entity_id: Id, held: HeldAbility) -> None:
    entity, id = draft.entity(entity_id), held.ability.id
    if uses_left(entity, held):
        draft.change_entity(entity_id, spent=entity.spent | {id: entity.spent.get(id, 0) + 1})


def action_uses(entity: Entity, action: Action) -> tuple[int, int] | None:
    """The uses or charges that an action has left, and its most; None when there is no limit."""
    if action.held and (uses := uses_of(action.held)):
        return uses_left(entity, action.held) or 0, uses
    return charges_at_hand(entity, action.item) if action.item and action.item.charges else None


def why_action_spent(entity: Entity, action: Action) -> str:
    if action.held:
        return why_spent(entity, action.held)
    if (item := action.item) and item.charges and not charges_at_hand(entity, item)[0]:
        when = f"They return {RETURNS[item.recharge]}" if item.recharge in RETURNS else "They never return"
        return f"{item.name} has no charges left. {when}."
    return ""


def spend_action(draft: Draft, entity_id: Id, action: Action) -> None:
    if action.held:
        spend_use(draft, entity_id, action.held)
    elif action.item and action.item.charges:
        spend_charge(draft, entity_id, action.item)


def reset_cooldowns(draft: Draft, holder_id: Id, *cooldowns: Cooldown) -> None:
    """Gives back the uses and charges that return with these. The holder may be the stash."""
    holder = holder_of(draft.campaign, holder_id)
    items = {each.id: each.item_id for each in holder.possessions if each.item_id}
    kept = {
        id: count
        for id, count in holder.spent.items()
        if isinstance(entry := draft.campaign.library.get(items.get(id, id)), Ability | Item)
        and (entry.recharge if isinstance(entry, Item) else entry.cooldown) not in cooldowns
    }
    fired = {key: each for key, each in holder.fired.items() if each not in cooldowns}
    if (kept, fired) != (holder.spent, holder.fired):
        draft.put_bookkeeping(edited(holder, {"spent": kept, "fired": fired}))


def spend_cooldown(draft: Draft, entity_id: Id, ability_id: Id) -> None:
    """Marks one use as spent, when it was played out elsewhere."""
    entity = draft.entity(entity_id)
    held = sheet_of(draft.campaign, entity).held[ability_id]
    if reason := why_spent(entity, held):
        raise Refusal(reason)
    spend_use(draft, entity_id, held)


def reset_cooldown(draft: Draft, entity_id: Id, ability_id: Id) -> None:
    spent = draft.entity(entity_id).spent
    draft.change_entity(entity_id, spent={id: count for id, count in spent.items() if id != ability_id})
