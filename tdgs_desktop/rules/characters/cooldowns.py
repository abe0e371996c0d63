"""Uses of an ability, and when they come back (Document 7)."""

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.scaling import at_level
from tdgs_desktop.rules.core.time import Cooldown
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ability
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


def reset_cooldowns(draft: Draft, entity_id: Id, *cooldowns: Cooldown) -> None:
    entity = draft.entity(entity_id)
    kept = {
        id: count
        for id, count in entity.spent.items()
        if isinstance(ability := draft.campaign.library.get(id), Ability)
        and ability.cooldown not in cooldowns
    }
    if kept != entity.spent:
        draft.change_entity(entity_id, spent=kept)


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
