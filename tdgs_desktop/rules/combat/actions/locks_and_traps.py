"""Picking a lock and disabling a trap. In a fight either takes an action, from beside the thing."""

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.things import gap_to, is_armed
from tdgs_desktop.rules.characters.checks import difficulty_check, roll_check
from tdgs_desktop.rules.combat.costs.paying import cost_of, pay
from tdgs_desktop.rules.combat.costs.restrictions import restrictions
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.movement.walking import trip
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.resolution import Check
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import fight_of
from tdgs_desktop.rules.maps.things import set_state, thing_of
from tdgs_desktop.rules.model.encounter import Combatant, Encounter, Phase, Side
from tdgs_desktop.rules.model.things import Lockable, Thing, Trap


def task_at(encounter: Encounter, thing: Thing) -> tuple[BaseAction, int] | None:
    """What the party can now roll against a thing, and its difficulty."""
    state = encounter.state_of(thing)
    if encounter.phase is Phase.PREPARING or state.hidden:
        return None
    if isinstance(thing, Trap) and is_armed(encounter, thing):
        return BaseAction.DISABLE_TRAP, thing.disable
    return (BaseAction.PICK_LOCK, thing.pick_lock) if isinstance(thing, Lockable) and state.locked else None


def checks_at(fight: Fight, thing: Thing) -> list[tuple[Combatant, Check]]:
    """Those of the party who could try. Whoever's turn it is comes first, and then the likeliest."""
    task = task_at(fight.encounter, thing)
    able = (x for x in fight.combatants if x.side is Side.PARTY and not fight.entity(x).down)
    checks = [(x, difficulty_check(fight.campaign, fight.entity(x), *task)) for x in able if task]
    return sorted(checks, key=lambda each: (each[0].id not in fight.encounter.active, -each[1].chance))


def pick_or_disable(draft: Draft, combatant_id: Id, thing_id: Id) -> None:
    """Rolls to pick a lock or disable a trap. A natural 1 springs the trap."""
    fight = fight_of(draft, combatant_id)
    actor, thing = fight.combatant(combatant_id), thing_of(fight.encounter, Thing, thing_id)
    if (task := task_at(fight.encounter, thing)) is None:
        raise Refusal(f"{thing.name} has nothing to pick or disable now.")
    cost, gap = cost_of(fight, actor, ActionKind.OTHER), gap_to(fight, actor, thing)
    far = fight.encounter.running and (gap is None or gap > 1)
    draft.refuse_unless_overridden(
        *restrictions(fight, actor, ActionKind.OTHER).values(),
        *cost.problems,
        *[f"{fight.name(actor)} is not beside {thing.name}."] * far,
    )
    pay(draft, fight, actor, cost)
    check = difficulty_check(draft.campaign, fight.entity(actor), *task)
    result = roll_check(draft, actor.entity_id, task[0], check)
    if result.success:
        change = {"disarmed": True} if isinstance(thing, Trap) else {"locked": False}
        set_state(draft, fight.encounter.id, thing_id, **change)
    elif result.face == 1 and isinstance(thing, Trap):
        trip(draft, combatant_id, thing)
