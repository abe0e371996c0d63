"""Choosing targets for a crowd that attacks in one gesture."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.turns.acting import objections
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model.declaration import Declaration

MOST_TRIED = 6


def each_at_nearest(fight: Fight, declarations: Sequence[Declaration]) -> list[Declaration]:
    """Each takes the nearest standing enemy that it can; equals are shared out. Any who cannot, wait."""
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
            for number, each in enumerate(fight.combatants)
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
