"""Whether a creature is unable to act. Every route by which it might act asks here."""

from tdgs_desktop.rules.core.base_actions import Category
from tdgs_desktop.rules.core.stats import MENTAL_STATS
from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.model.effects import Entrapment, Forbid, Forbidden
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.sheet.actions import Action
from tdgs_desktop.rules.sheet.holdings import ActiveEffect
from tdgs_desktop.rules.sheet.sheet import Sheet


def unable_to_act(sheet: Sheet, entity: Entity, action: Action | None = None) -> str:
    """Why it cannot take an action, or the empty string. With none given, it is any bodily one."""
    if not (sheet.hindered or entity.down):
        return ""
    return next(iter(inabilities(sheet, entity, action).values()), "")


def inabilities(
    sheet: Sheet, entity: Entity, action: Action | None = None, *, free: bool = False
) -> dict[str, str]:
    """Every such reason, each under a key of its own. A hold leaves `free` actions."""
    if entity.down:
        state = "dead" if entity.dead else "knocked out"
        return {"dead" if entity.dead else "down": f"{entity.name} is {state}."}
    reasons = dict(
        forbidding(entity, each)
        for each in sheet.effects(Forbid)
        if each.effect.what is Forbidden.EVERYTHING
        or (each.effect.what is Forbidden.PHYSICAL and (action is None or _is_physical(action)))
    )
    for hold in sheet.effects(Entrapment):
        if hold.effect.hold and not (free or (action and action.timing is Timing.FREE)):
            reasons[f"{hold.key}/hold"] = f"{entity.name} is {hold.source}, which leaves only free actions."
    return reasons


def forbidding(entity: Entity, each: ActiveEffect[Forbid]) -> tuple[str, str]:
    """The key of a prohibition, and its words."""
    cause = f"{entity.name} is {each.source}, which" if each.condition else each.source
    return f"{each.key}/{each.effect.what.name}", f"{cause} forbids {each.effect.what.lower()}."


def _is_physical(action: Action) -> bool:
    use = action.use
    if action.is_spell:
        return False
    if use.action:
        return use.action.pairing.category in (Category.PHYSICAL, Category.UTILITY)
    if use.your_stat and not action.item:
        return use.your_stat not in MENTAL_STATS
    return action.held is None or action.is_attack or action.timing is Timing.INTERRUPT
