"""Using a weapon, ability or item from the sheet, where there is no map and no turn to pay with."""

from dataclasses import replace

from tdgs_desktop.rules.base_actions import BaseAction
from tdgs_desktop.rules.characters.checks import difficulty_check, roll_check, virtual
from tdgs_desktop.rules.characters.cooldowns import spend_use, why_spent
from tdgs_desktop.rules.characters.deeds import Deed, acting_stat, blow_of, deeds_of, hit_bonus
from tdgs_desktop.rules.characters.entity import Concentration
from tdgs_desktop.rules.characters.equipment import use_up
from tdgs_desktop.rules.characters.sheet import Sheet, sheet_of
from tdgs_desktop.rules.combat.delivery import Impact, afflict, deliver, roll_damage
from tdgs_desktop.rules.draft import Draft
from tdgs_desktop.rules.events import Topic
from tdgs_desktop.rules.library.effects import DamageBonus
from tdgs_desktop.rules.library.outcomes import Inflict
from tdgs_desktop.rules.library.wording.phrases import damage_text
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.refusal import Refusal
from tdgs_desktop.rules.resolution import Check
from tdgs_desktop.rules.stats import Stat
from tdgs_desktop.rules.sums import Line


def roll_against(
    draft: Draft, entity_id: Id, what: BaseAction | Stat, difficulty: int, modifier: int = 0
) -> None:
    check = difficulty_check(draft.campaign, draft.entity(entity_id), what, difficulty, modifier)
    roll_check(draft, entity_id, f"{what.full_name} check" if isinstance(what, Stat) else what, check)


def deed_check(sheet: Sheet, deed: Deed, difficulty: int, modifier: int = 0) -> Check:
    modifiers = hit_bonus(sheet, deed).plus(*([Line("GM", modifier)] if modifier else []))
    return Check(acting_stat(sheet, deed), virtual(difficulty), modifiers, sheet.luck)


def idle_damage_bonuses(sheet: Sheet, deed: Deed) -> list[str]:
    """Those that its damage leaves out, each with the reason. They are dice, which a `Sum` cannot hold."""
    return [
        f"{each.source}, {damage_text(bonus.amount, bonus.by_level, bonus.damage_type, each.level)} damage: "
        f"not counted, only for {', '.join(bonus.actions)}."
        for each in sheet.effects(DamageBonus)
        if deed.parts and (bonus := each.effect).actions and deed.use.action not in bonus.actions
    ]


def roll_deed(draft: Draft, entity_id: Id, key: str, difficulty: int, modifier: int = 0) -> None:
    """Against a figure that the GM names. The damage is rolled and reported, and lands on no one."""
    sheet, deed = _pay_for(draft, entity_id, key)
    result = roll_check(draft, entity_id, deed.name, deed_check(sheet, deed, difficulty, modifier))
    blow = blow_of(sheet, deed, entity_id)
    if blow.parts and (result.success or deed.use.half_on_miss):
        percent = 100 + result.critical * deed.use.critical_percent if result.success else 50
        amounts = roll_damage(draft, blow).items()
        dealt = " + ".join(f"{amount * percent // 100} {kind}".strip() for kind, amount in amounts)
        draft.log(f"Damage before armour: {dealt}.", [blow.working], topic=Topic.ROLL, involves=[entity_id])


def use_deed(draft: Draft, entity_id: Id, key: str, target_id: Id | None) -> None:
    """With no roll to hit: a potion, a blessing. With no target, the GM plays out what it does."""
    sheet, deed = _pay_for(draft, entity_id, key)
    user, blow = draft.entity(entity_id), blow_of(sheet, deed, entity_id)
    whom = f" on {draft.entity(target_id).name}" if target_id and target_id != entity_id else ""
    details = [deed.text] if deed.text else []
    draft.log(
        f"{user.name} uses {deed.name}{whom}.",
        details,
        involves=dict.fromkeys((entity_id, target_id or entity_id)),
    )
    if deed.use.concentration:
        blow = replace(blow, concentration_id=(id := draft.new_id()))
        draft.change_entity(entity_id, concentrations=(*user.concentrations, Concentration(id, deed.name)))
    if target_id:
        deliver(draft, blow, draft.entity(target_id), Impact(roll_damage(draft, blow)))
    for outcome in deed.use.outcomes:
        if isinstance(outcome, Inflict) and outcome.on_self:
            afflict(draft, blow, entity_id, outcome)


def spend_cooldown(draft: Draft, entity_id: Id, ability_id: Id) -> None:
    """Only ticks the box, for a use that was played out elsewhere."""
    entity = draft.entity(entity_id)
    held = sheet_of(draft.campaign, entity).held[ability_id]
    if reason := why_spent(entity, held):
        raise Refusal(reason)
    spend_use(draft, entity_id, held)


def reset_cooldown(draft: Draft, entity_id: Id, ability_id: Id) -> None:
    spent = draft.entity(entity_id).spent
    draft.change_entity(entity_id, spent={id: count for id, count in spent.items() if id != ability_id})


def refill_pool(draft: Draft, entity_id: Id, key: Id) -> None:
    """An ablative pool that does not recharge by itself is mended."""
    drained = draft.entity(entity_id).drained
    draft.change_entity(entity_id, drained={each: amount for each, amount in drained.items() if each != key})


def _pay_for(draft: Draft, entity_id: Id, key: str) -> tuple[Sheet, Deed]:
    entity = draft.entity(entity_id)
    sheet = sheet_of(draft.campaign, entity)
    deed = deeds_of(sheet).get(key)
    if deed is None:
        raise Refusal(f"{entity.name} does not have that ready to use.")
    if entity.down:
        draft.object_to(f"{entity.name} is {'dead' if entity.dead else 'knocked out'}.")
    if deed.held:
        if reason := why_spent(entity, deed.held):
            draft.object_to(reason)
        spend_use(draft, entity_id, deed.held)
    if deed.item and deed.item.consumable and deed.possession_id:
        use_up(draft, entity_id, deed.possession_id)
    return sheet, deed
