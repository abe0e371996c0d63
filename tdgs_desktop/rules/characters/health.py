"""Losing and regaining HP: knockout, death and broken concentration (Document 8)."""

from collections.abc import Iterable

from tdgs_desktop.rules.characters.checks import difficulty_check, roll_check
from tdgs_desktop.rules.characters.conditions import end_concentration, end_on, on_turn
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import whole_number
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.effects import LastStand
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ending
from tdgs_desktop.rules.model.events import ReversibleChange, Topic
from tdgs_desktop.rules.sheet.defences import Amounts, damage_result, deflection
from tdgs_desktop.rules.sheet.sheet import sheet_of

WEAR = 10


def deal_damage(
    draft: Draft,
    entity_id: Id,
    amounts: Amounts,
    *,
    cause: str = "",
    source_id: Id | None = None,
    working: Iterable[str] = (),
    ongoing: bool = False,
    guard: int = 0,
    wears: bool = False,
) -> None:
    """Put raw damage through the pipeline. `wears` is a major critical, which dents deflection."""
    entity = draft.entity(entity_id)
    if entity.dead:
        return
    sheet, minimum = sheet_of(draft.campaign, entity), draft.campaign.settings.minimum_through_pools
    cost = damage_result(sheet, entity, amounts, ongoing=ongoing, guard=guard, minimum_through_pools=minimum)
    hp = max(0, min(sheet.max_hp.total, entity.hp - cost.lost + cost.healed))
    wear = WEAR if wears and deflection(sheet, entity).total else 0
    drained = entity.drained | {key: entity.drained.get(key, 0) + n for key, n in cost.drained.items()}
    draft.change_entity(entity_id, hp=hp, drained=drained, wear=entity.wear + wear)
    text = f"{entity.name} takes {cost.lost} damage" + (f" from {cause}" if cause else "")
    draft.log(
        text + (f" and absorbs {cost.healed}." if cost.healed else "."),
        (
            *working,
            *cost.working,
            *([f"Deflection drops by {WEAR} for the scene"] if wear else []),
            f"HP {entity.hp} to {hp}",
        ),
        topic=Topic.HARM,
        involves=[entity_id],
        marks=[ReversibleChange(entity_id, hp - entity.hp, tuple(cost.drained.items()), wear)],
    )
    if cost.lost:
        end_on(draft, entity_id, Ending.DAMAGE)
        if source_id:
            end_on(draft, entity_id, Ending.SOURCE_DAMAGE, source_id)
    _after_change(draft, entity_id, damaged=hp < entity.hp)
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
        draft.log(f"{entity.name} is dead, and beyond healing.", topic=Topic.HARM, involves=[entity_id])
        return
    most = sheet_of(draft.campaign, entity).max_hp.total
    gain = regained(entity, most, percent, revives=revives)
    text = f"{entity.name} regains {gain} HP" + (f" from {cause}." if cause else ".")
    _move_hp(draft, entity_id, entity.hp + gain, text, Topic.HARM, f"{percent}% of {most}")


def set_hp(draft: Draft, entity_id: Id, hp: int) -> None:
    """The GM's word. It passes no armour, and can bring back the dead."""
    entity = draft.entity(entity_id)
    hp = min(whole_number("HP", hp, 0), sheet_of(draft.campaign, entity).max_hp.total)
    if hp != entity.hp:
        text = (
            f"The GM {'raises' if hp > entity.hp else 'lowers'} {entity.name}’s HP by {abs(hp - entity.hp)}."
        )
        _move_hp(draft, entity_id, hp, text, Topic.GM)


def knock_out(draft: Draft, entity_id: Id) -> None:
    entity = draft.change_entity(entity_id, knocked_out=True)
    text = f"{entity.name} {'dies' if entity.dead else 'is knocked out'}."
    draft.log(text, topic=Topic.HARM, involves=[entity_id])
    end_concentration(draft, entity_id)
    for other in draft.campaign.entities.values():
        if other.conditions:
            end_on(draft, other.id, Ending.SOURCE_FALLS, entity_id)


def _move_hp(draft: Draft, entity_id: Id, hp: int, text: str, topic: Topic, *working: str) -> None:
    before = draft.entity(entity_id).hp
    entity = draft.change_entity(entity_id, hp=hp)
    details, marks = (*working, f"HP {before} to {hp}"), [ReversibleChange(entity_id, hp - before)]
    draft.log(text, details, topic=topic, involves=[entity_id], marks=marks)
    if hp > before == 0:
        draft.log(f"{entity.name} returns to life.", topic=Topic.HARM, involves=[entity_id])
    _after_change(draft, entity_id, damaged=hp < before)


def _after_change(draft: Draft, entity_id: Id, *, damaged: bool) -> None:
    entity = draft.entity(entity_id)
    sheet = sheet_of(draft.campaign, entity)
    if entity.hp > sheet.knockout.total:
        if entity.knocked_out:
            draft.change_entity(entity_id, knocked_out=False)
            draft.log(f"{entity.name} wakes.", topic=Topic.HARM, involves=[entity_id])
    elif entity.dead:
        knock_out(draft, entity_id)
    elif damaged and not entity.knocked_out and not entity.last_stand:
        if entity.last_stand is None and (stands := sheet.effects(LastStand)):
            draft.change_entity(entity_id, last_stand=2 if on_turn(draft, entity_id) else 1)
            text = f"{stands[0].source} keeps {entity.name} up for one more round."
            draft.log(text, topic=Topic.HARM, involves=[entity_id])
        else:
            knock_out(draft, entity_id)


def refill_pool(draft: Draft, entity_id: Id, key: Id) -> None:
    """An ablative pool that does not recharge by itself is mended."""
    drained = draft.entity(entity_id).drained
    draft.change_entity(entity_id, drained={each: amount for each, amount in drained.items() if each != key})
