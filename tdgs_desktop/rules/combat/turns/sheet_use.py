"""Using a weapon, ability or item from the sheet, where there is no map and no turn to pay with."""

from dataclasses import replace

from tdgs_desktop.rules.characters.checks import roll_check, virtual
from tdgs_desktop.rules.characters.cooldowns import spend_use, why_spent
from tdgs_desktop.rules.characters.equipment import use_up
from tdgs_desktop.rules.combat.attacks.delivery import Impact, deliver, inflict_outcome, roll_damage
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.resolution import Check
from tdgs_desktop.rules.core.sums import Line
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.entity import Concentration
from tdgs_desktop.rules.model.events import Topic
from tdgs_desktop.rules.model.outcomes import Inflict
from tdgs_desktop.rules.sheet.actions import Action, acting_stat, actions_of, hit_bonus, payload_of
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_of


def action_check(sheet: Sheet, action: Action, difficulty: int, modifier: int = 0) -> Check:
    modifiers = hit_bonus(sheet, action).plus(*([Line("GM", modifier)] if modifier else []))
    return Check(acting_stat(sheet, action), virtual(difficulty), modifiers, sheet.luck)


def roll_action(draft: Draft, entity_id: Id, key: str, difficulty: int, modifier: int = 0) -> None:
    """Against a figure that the GM names. The damage is rolled and reported, and lands on no one."""
    sheet, action = _pay_for(draft, entity_id, key)
    result = roll_check(draft, entity_id, action.name, action_check(sheet, action, difficulty, modifier))
    blow = payload_of(sheet, action, entity_id)
    if blow.parts and (result.success or action.use.half_on_miss):
        percent = 100 + result.critical * action.use.critical_percent if result.success else 50
        amounts = roll_damage(draft, blow).items()
        dealt = " + ".join(f"{amount * percent // 100} {kind}".strip() for kind, amount in amounts)
        draft.log(f"Damage before armour: {dealt}.", [blow.working], topic=Topic.ROLL, involves=[entity_id])


def use_action(draft: Draft, entity_id: Id, key: str, target_id: Id | None) -> None:
    """With no roll to hit: a potion, a blessing. With no target, the GM plays out what it does."""
    sheet, action = _pay_for(draft, entity_id, key)
    user, blow = draft.entity(entity_id), payload_of(sheet, action, entity_id)
    whom = f" on {draft.entity(target_id).name}" if target_id and target_id != entity_id else ""
    details = [action.text] if action.text else []
    draft.log(
        f"{user.name} uses {action.name}{whom}.",
        details,
        involves=dict.fromkeys((entity_id, target_id or entity_id)),
    )
    if action.use.concentration:
        blow = replace(blow, concentration_id=(id := draft.new_id()))
        draft.change_entity(entity_id, concentrations=(*user.concentrations, Concentration(id, action.name)))
    if target_id:
        deliver(draft, blow, draft.entity(target_id), Impact(roll_damage(draft, blow)))
    for outcome in action.use.outcomes:
        if isinstance(outcome, Inflict) and outcome.on_self:
            inflict_outcome(draft, blow, entity_id, outcome)


def _pay_for(draft: Draft, entity_id: Id, key: str) -> tuple[Sheet, Action]:
    entity = draft.entity(entity_id)
    sheet = sheet_of(draft.campaign, entity)
    action = actions_of(sheet).get(key)
    if action is None:
        raise Refusal(f"{entity.name} does not have that ready to use.")
    if entity.down:
        draft.refuse_unless_overridden(f"{entity.name} is {'dead' if entity.dead else 'knocked out'}.")
    if action.held:
        if reason := why_spent(entity, action.held):
            draft.refuse_unless_overridden(reason)
        spend_use(draft, entity_id, action.held)
    if action.item and action.item.consumable and action.possession_id:
        use_up(draft, entity_id, action.possession_id)
    return sheet, action
