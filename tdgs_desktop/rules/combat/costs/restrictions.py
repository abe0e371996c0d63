"""What a combatant's state forbids, whatever the turn structure."""

from collections.abc import Sequence

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.effects import Forbid, Forbidden
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.sheet.actions import Action, harms
from tdgs_desktop.rules.sheet.holdings import ActiveEffect
from tdgs_desktop.rules.sheet.inability import forbidding, inabilities

_MOVES = (ActionKind.MOVE, ActionKind.STEP)
_TRIFLES = (ActionKind.FREE, ActionKind.INTERACT)
_KINDS = {
    Forbidden.MOVEMENT: _MOVES,
    Forbidden.STEP: (ActionKind.STEP,),
    Forbidden.INSTANTS: (ActionKind.INSTANT, ActionKind.HARMFUL_INSTANT),
    Forbidden.INTERRUPTS: (ActionKind.INTERRUPT, ActionKind.OPPORTUNITY),
    Forbidden.FREE: _TRIFLES,
}
_HARMFUL = (ActionKind.HARM, ActionKind.HARMFUL_INSTANT, ActionKind.OPPORTUNITY)


def restrictions(
    fight: Fight,
    combatant: Combatant,
    kind: ActionKind,
    action: Action | None = None,
    targets: Sequence[Id] | None = None,
) -> dict[str, str]:
    """Why it may not act, each reason under a key of its own. `targets` are entities; None until aimed."""
    entity, sheet = fight.entity(combatant), fight.sheet(combatant)
    if not (sheet.hindered or entity.down):
        return {}
    reasons = inabilities(sheet, entity, action, free=kind in _TRIFLES)
    if entity.down:
        return reasons
    reasons |= (
        forbidding(entity, x) for x in sheet.effects(Forbid) if _forbids(fight, x, kind, action, targets)
    )
    if kind is ActionKind.MOVE and sheet.encumbered:
        reasons["encumbered"] = f"{entity.name} is encumbered: {sheet.load:g} WU of {sheet.capacity.total}."
    return reasons


def _forbids(
    fight: Fight,
    each: ActiveEffect[Forbid],
    kind: ActionKind,
    action: Action | None,
    targets: Sequence[Id] | None,
) -> bool:
    what, source = each.effect.what, each.condition.source_id if each.condition else None
    if kind in _KINDS.get(what, ()):
        return True
    match what:
        case Forbidden.SPELLS:
            return action is not None and action.is_spell
        case Forbidden.HARMING_SOURCE:
            harmful = kind in _HARMFUL or (action is not None and harms(fight.campaign, action))
            return harmful and source in (targets or ())
        case Forbidden.ALL_BUT_SOURCE if kind not in _TRIFLES:
            if action and each.condition and action.key.endswith(each.condition.id):  # Its own escape.
                return False
            return kind not in _HARMFUL or (
                source is not None and targets is not None and source not in targets
            )
    return False
