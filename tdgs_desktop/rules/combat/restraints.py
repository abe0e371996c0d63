"""What a combatant's state forbids, whatever the turn structure."""

from collections.abc import Sequence

from tdgs_desktop.rules.abilities.holdings import Standing
from tdgs_desktop.rules.base_actions import Category
from tdgs_desktop.rules.characters.deeds import Deed
from tdgs_desktop.rules.combat.encounter import Combatant
from tdgs_desktop.rules.combat.fight import Fight
from tdgs_desktop.rules.library.effects import Forbid, Forbidden
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.turns.structure import Kind

_MOVES = (Kind.MOVE, Kind.STEP)
_TRIFLES = (Kind.FREE, Kind.INTERACT)
_KINDS = {
    Forbidden.EVERYTHING: tuple(Kind),
    Forbidden.MOVEMENT: _MOVES,
    Forbidden.STEP: (Kind.STEP,),
    Forbidden.INSTANTS: (Kind.INSTANT, Kind.HARMFUL_INSTANT),
    Forbidden.INTERRUPTS: (Kind.INTERRUPT, Kind.OPPORTUNITY),
    Forbidden.FREE: _TRIFLES,
    Forbidden.PHYSICAL: (*_MOVES, Kind.SWITCH, Kind.QUICK_SWITCH, Kind.INTERACT, Kind.OPPORTUNITY),
}
_HARMFUL = (Kind.HARM, Kind.HARMFUL_INSTANT, Kind.OPPORTUNITY)


def restraints(
    fight: Fight,
    combatant: Combatant,
    kind: Kind,
    deed: Deed | None = None,
    targets: Sequence[Id] | None = None,
) -> list[str]:
    """`targets` are entities; None while the deed is not yet aimed."""
    entity, sheet = fight.entity(combatant), fight.sheet(combatant)
    if entity.down:
        return [f"{entity.name} is {'dead' if entity.dead else 'knocked out'}."]
    reasons = [
        f"{entity.name} is {each.source}, which forbids {each.effect.what.lower()}."
        if each.condition
        else f"{each.source} forbids {each.effect.what.lower()}."
        for each in sheet.effects(Forbid)
        if _forbids(each, kind, deed, targets)
    ]
    if kind is Kind.MOVE and sheet.encumbered:
        reasons.append(f"{entity.name} is encumbered: {sheet.load:g} WU of {sheet.capacity.total}.")
    return reasons


def _forbids(each: Standing[Forbid], kind: Kind, deed: Deed | None, targets: Sequence[Id] | None) -> bool:
    what, source = each.effect.what, each.condition.source_id if each.condition else None
    if kind in _KINDS.get(what, ()):
        return True
    match what:
        case Forbidden.SPELLS:
            return deed is not None and deed.is_spell
        case Forbidden.PHYSICAL if deed and not deed.is_spell:
            action = deed.use.action
            return (
                action.pairing.category in (Category.PHYSICAL, Category.UTILITY)
                if action
                else bool(deed.item)
            )
        case Forbidden.HARMING_SOURCE:
            return kind in _HARMFUL and source in (targets or ())
        case Forbidden.ALL_BUT_SOURCE if kind not in _TRIFLES:
            if deed and each.condition and deed.key.endswith(each.condition.id):  # Its own escape.
                return False
            return kind not in _HARMFUL or (
                source is not None and targets is not None and source not in targets
            )
    return False
