"""Spending part of a turn on something that is only words, such as treading water."""

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.actions.availability import Availability
from tdgs_desktop.rules.combat.costs.paying import cost_of, pay
from tdgs_desktop.rules.combat.costs.restrictions import restrictions
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.turns.acting import require_nothing_pending
from tdgs_desktop.rules.combat.turns.action_stack import proceed
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.time import POOLS_OF, Pool
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import fight_of
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent
from tdgs_desktop.rules.model.use import Use

# The kind decides when a pool may be spent, and which conditions forbid it.
_KINDS = {
    Pool.STEP: ActionKind.STEP,
    Pool.MOVEMENT: ActionKind.MOVE,
    Pool.DEFENSIVE: ActionKind.INTERRUPT,
    Pool.REACTION: ActionKind.INTERRUPT,
    Pool.FREE: ActionKind.FREE,
}


def improvising(fight: Fight, combatant: Combatant, pool: Pool) -> Availability:
    kind = _KINDS.get(pool, ActionKind.OTHER)
    cost = cost_of(fight, combatant, kind, Use(costs={fight.encounter.structure: pool}))
    return Availability(cost, (*restrictions(fight, combatant, kind).values(), *cost.problems))


def improvise(draft: Draft, combatant_id: Id, pool: Pool, text: str) -> None:
    fight = fight_of(draft, combatant_id)
    require_nothing_pending(fight)
    encounter, combatant = fight.encounter, fight.combatant(combatant_id)
    if pool not in POOLS_OF[encounter.structure]:
        raise Refusal(f"{encounter.structure} turns have no {pool}.")
    price = improvising(fight, combatant, pool)
    draft.refuse_unless_overridden(*price.problems)
    pay(draft, fight, combatant, price.cost)
    words = " ".join(text.split()).rstrip(".") or "Something else"
    draft.log(SimpleEvent(EventKind.IMPROVISED, fight.ref(combatant), name=words, note=str(price.cost)))
    proceed(draft, encounter.id)
