"""Losing and regaining HP: knockout, death and broken concentration (Document 8)."""

from tdgs_desktop.rules.characters.checks import difficulty_check, roll_check
from tdgs_desktop.rules.characters.conditions import end_concentration, end_on, on_turn
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import whole_number
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.damage import DamageRoll
from tdgs_desktop.rules.model.effects import LastStand
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ending
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import DamageTaken, Healed, HpSet, SimpleEvent
from tdgs_desktop.rules.model.parts import Moment, Whenever
from tdgs_desktop.rules.sheet.defences import damage_result, deflection
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_of

WEAR = 10


def deal_damage(
    draft: Draft,
    entity_id: Id,
    roll: DamageRoll,
    *,
    cause: str = "",
    source_id: Id | None = None,
    ongoing: bool = False,
    guard: int = 0,
    wears: bool = False,
    defences: Sheet | None = None,
    tags: tuple[str, ...] = (),
) -> None:
    """Put raw damage through the pipeline. `wears` is a major critical, which dents deflection.

    `defences` is its sheet as it is against this action, and `tags` are the action's.
    """
    entity = draft.entity(entity_id)
    if entity.dead:
        return
    sheet, minimum = draft.sheet(entity_id), draft.campaign.settings.minimum_through_pools
    cost = damage_result(
        defences or sheet, entity, roll.scaled, ongoing=ongoing, guard=guard, minimum_through_pools=minimum
    )
    hp = max(0, min(sheet.max_hp.total, entity.hp - cost.lost + cost.healed))
    wear = WEAR if wears and deflection(sheet, entity).total else 0
    drained = entity.drained
    for each in cost.drains:
        drained = drained | {each.key: entity.drained.get(each.key, 0) + each.taken}
    draft.change_entity(entity_id, hp=hp, drained=drained, wear=entity.wear + wear)
    if draft.logs:
        draft.log(DamageTaken(entity.ref, entity.hp, hp, roll, cost, source_id, cause, wear))
    if cost.lost:
        draft.hp_lost += min(cost.lost, entity.hp) if source_id != entity_id else 0
        draft.trigger(Moment.DAMAGED, entity_id, sheet, source_id, cost.lost, tags)
        end_on(draft, entity_id, Ending.DAMAGE)
        if source_id:
            draft.harm[source_id, entity_id] += min(cost.lost, entity.hp)
            end_on(draft, entity_id, Ending.SOURCE_DAMAGE, source_id)
    _after_change(draft, entity, source_id)
    entity = draft.entity(entity_id)
    if entity.concentrations:
        check = difficulty_check(draft.campaign, entity, BaseAction.CONCENTRATE, cost.lost)
        if not roll_check(draft, entity_id, "Concentration", check).success:
            end_concentration(draft, entity_id)


def regained(entity: Entity, most: int, percent: int, *, revives: bool) -> int:
    if entity.dead and not revives:
        return 0
    return min(most, max(1, entity.hp + most * percent // 100)) - entity.hp


def heal(draft: Draft, entity_id: Id, percent: int, cause: str = "", *, revives: bool = False) -> None:
    entity = draft.entity(entity_id)
    if entity.dead and not revives:
        draft.log(SimpleEvent(EventKind.BEYOND_HEALING, entity.ref))
        return
    most = sheet_of(draft.campaign, entity).max_hp.total
    gain = regained(entity, most, percent, revives=revives)
    _change_hp(draft, Healed(entity.ref, entity.hp, entity.hp + gain, cause, percent, most))


def heal_by_damage(draft: Draft, entity_id: Id, percent: int, damage: int, cause: str) -> None:
    """Heals one who lives by a share of some damage."""
    entity = draft.entity(entity_id)
    after = min(entity.hp + damage * percent // 100, sheet_of(draft.campaign, entity).max_hp.total)
    if after > entity.hp:
        _change_hp(draft, Healed(entity.ref, entity.hp, after, cause, percent, damage))


def set_hp(draft: Draft, entity_id: Id, hp: int) -> None:
    """Sets HP on the GM's word. Armour plays no part, and it can bring back the dead."""
    entity = draft.entity(entity_id)
    hp = min(whole_number("HP", hp, 0), sheet_of(draft.campaign, entity).max_hp.total)
    if hp != entity.hp:
        _change_hp(draft, HpSet(entity.ref, entity.hp, hp))


def knock_out(draft: Draft, entity_id: Id, source_id: Id | None = None, damage: int = 0) -> None:
    if not (entity := draft.entity(entity_id)).knocked_out:
        draft.trigger(Moment.GOES_DOWN, entity_id, sheet_of(draft.campaign, entity), source_id, damage)
        if source_id != entity_id and (source := draft.campaign.entities.get(source_id or "")):
            draft.trigger(Moment.DROPS, source.id, sheet_of(draft.campaign, source), entity_id, damage)
    entity = draft.change_entity(entity_id, knocked_out=True)
    draft.log(SimpleEvent(EventKind.DIED if entity.dead else EventKind.KNOCKED_OUT, entity.ref))
    end_concentration(draft, entity_id)
    for other in draft.campaign.entities.values():
        if other.conditions:
            end_on(draft, other.id, Ending.SOURCE_FALLS, entity_id)


def _change_hp(draft: Draft, change: Healed | HpSet) -> None:
    before = draft.entity(change.who.id)
    draft.change_entity(before.id, hp=change.after)
    draft.log(change)
    if change.after > change.before == 0:
        draft.log(SimpleEvent(EventKind.REVIVED, change.who))
    _after_change(draft, before)


def _after_change(draft: Draft, before: Entity, source_id: Id | None = None) -> None:
    entity_id, entity = before.id, draft.entity(before.id)
    sheet, lost = draft.sheet(entity_id), before.hp - entity.hp

    def crossed(trigger: Whenever) -> bool:
        return entity.hp * 100 < trigger.percent * sheet.max_hp.total <= before.hp * 100

    draft.trigger(Moment.UNDER_HP, entity_id, sheet, source_id, lost, fits=crossed)
    if entity.hp > sheet.knockout.total:
        if entity.knocked_out:
            draft.change_entity(entity_id, knocked_out=False)
            draft.log(SimpleEvent(EventKind.WOKE, entity.ref))
    elif entity.dead:
        knock_out(draft, entity_id, source_id, lost)
    elif lost > 0 and not entity.knocked_out and not entity.last_stand:
        if entity.last_stand is None and (stands := sheet.effects(LastStand)):
            draft.change_entity(entity_id, last_stand=2 if on_turn(draft, entity_id) else 1)
            draft.log(SimpleEvent(EventKind.LAST_STAND, entity.ref, name=stands[0].source))
        else:
            knock_out(draft, entity_id, source_id, lost)


def refill_pool(draft: Draft, entity_id: Id, key: Id) -> None:
    """Refills an ablative pool that does not recharge by itself."""
    drained = draft.entity(entity_id).drained
    draft.change_entity(entity_id, drained={each: amount for each, amount in drained.items() if each != key})
