"""Who of a group attacks in one gesture, and at whom."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.actions.options import option_for
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.turns.acting import objections
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model.declaration import Declaration

MOST_TRIED = 6


def attackers(fight: Fight, actor_ids: Sequence[Id], action_key: str) -> Sequence[Id]:
    """Those who have the weapon. Any other kind of action is the first one's alone."""
    found = ((id, option_for(fight, fight.combatant(id), action_key)) for id in actor_ids[1:])
    return [actor_ids[0], *(id for id, option in found if option and option.action.is_weapon)]


def those_able(fight: Fight, group: Sequence[Declaration], kind: ActionKind | None) -> Sequence[Declaration]:
    """Those with no rule against them. If there are none, the first, so that its reasons are given."""
    able = [each for each in group if len(group) > 1 and not objections(fight, each, kind)]
    return able or group[:1]


def each_at_nearest(fight: Fight, declarations: Sequence[Declaration]) -> list[Declaration]:
    """Aims each at the nearest standing enemy that it can attack, sharing out ties. The rest wait."""
    aimed: list[Declaration] = []
    load: Counter[Id] = Counter()
    for declaration in declarations:
        actor = fight.combatant(declaration.actor_id)
        here = fight.footprint(actor)
        ranked = sorted(
            (
                here.gap(there) if here and (there := fight.footprint(each)) else 0,
                load[each.id],
                number,
                each.id,
            )
            for number, each in enumerate(fight.fighting)
            if each.side.hostile_to(actor.side) and not fight.entity(each).down
        )
        for *_, id in ranked[:MOST_TRIED]:
            candidate = replace(declaration, aim=replace(declaration.aim, targets=(id,), square=None))
            if not objections(fight, candidate):
                aimed.append(candidate)
                load[id] += 1
                break
    if not aimed:
        raise Refusal("None of them can reach an enemy with that.")
    return aimed
