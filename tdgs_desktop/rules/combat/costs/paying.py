"""What a combatant has left, what an action would cost it, and paying."""

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.costs.classic import Classic
from tdgs_desktop.rules.combat.costs.dicemob import TIERS, DiceMob
from tdgs_desktop.rules.combat.costs.structure import ActionKind, TurnStructure, stacks
from tdgs_desktop.rules.combat.costs.tdgs import Tdgs
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Frozen, edited
from tdgs_desktop.rules.core.time import Pool, Structure
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant
from tdgs_desktop.rules.model.encounter import Combatant, Phase
from tdgs_desktop.rules.model.use import Use
from tdgs_desktop.rules.sheet.sheet import Sheet

STRUCTURES: dict[Structure, TurnStructure] = {
    Structure.TDGS: Tdgs(),
    Structure.DICEMOB: DiceMob(),
    Structure.CLASSIC: Classic(),
}
INSTANTS = (ActionKind.INSTANT, ActionKind.HARMFUL_INSTANT)
REACTIONS = (ActionKind.INTERRUPT, ActionKind.OPPORTUNITY)


def structure_of(fight: Fight) -> TurnStructure:
    return STRUCTURES[fight.encounter.structure]


class Cost(Frozen):
    price: Pool = Pool.FREE
    paid_from: Pool | None = None  # None when it is free, or cannot be paid.
    problems: tuple[str, ...] = ()

    def __str__(self) -> str:
        return (
            f"{self.price}, paid with {self.paid_from}"
            if self.paid_from not in (None, self.price)
            else self.price
        )


_PLAIN_COSTS = {pool: Cost(pool, pool) for pool in Pool}


def whole_pools(fight: Fight, combatant: Combatant) -> dict[Pool, int]:
    return _pools(fight.sheet(combatant))[fight.encounter.structure]


@cached
def _pools(sheet: Sheet) -> dict[Structure, dict[Pool, int]]:
    return {name: structure.pools(sheet) for name, structure in STRUCTURES.items()}


def pools_left(fight: Fight, combatant: Combatant) -> dict[Pool, int]:
    used = combatant.used
    left = whole_pools(fight, combatant).copy()
    for pool, count in used.items():
        if pool in left:
            left[pool] = left[pool] - count if left[pool] > count else 0
    return left


def offered(fight: Fight, kind: ActionKind) -> bool:
    return kind in structure_of(fight).prices


def cost_of(fight: Fight, combatant: Combatant, kind: ActionKind, use: Use | None = None) -> Cost:
    """What a kind of action costs a combatant now. Outside a fight nothing has a price."""
    encounter, structure, sheet = fight.encounter, structure_of(fight), fight.sheet(combatant)
    if not encounter.running:
        return Cost()
    if kind not in structure.prices:
        return Cost(problems=(f"{encounter.structure} turns do not allow that.",))
    problems = _untimely(fight, structure, combatant, kind)
    price = use.costs.get(encounter.structure, structure.prices[kind]) if use else structure.prices[kind]
    if sheet.hindered and structure.entraps(sheet, kind):
        problems.append(f"{fight.name(combatant)} is too entrapped for that.")
    if price is Pool.FREE:
        return Cost(problems=tuple(problems))
    left = pools_left(fight, combatant)
    if left.get(price) and not problems:
        return _PLAIN_COSTS[price]
    # What comes with a turn cannot be traded outside it.
    can_trade = structure.refills_at_round_start or combatant.id in encounter.active
    payers = structure.payers(sheet, price) if can_trade else [price]
    paid_from = next((pool for pool in payers if left.get(pool)), None)
    if paid_from is None and not problems:
        what = f"{price} action" if price in TIERS else price
        why = ", being entrapped" if stacks(sheet) else ""
        problems.append(f"{fight.name(combatant)} has no {what} left{why}.")
    return Cost(price, paid_from, tuple(problems))


def pay(draft: Draft, fight: Fight, combatant: Combatant, cost: Cost) -> None:
    """Pays a cost. An action done anyway takes only what there is, so no pool goes below nothing."""
    if cost.paid_from:
        used = _used_after(fight, draft.campaign.combatants[combatant.id], cost.paid_from)
        # Any action with a price ends a move, unless this structure lets moves be split.
        ends_move = {} if structure_of(fight).splits_movement else {"squares_left": 0}
        change_combatant(draft, combatant.id, used=used, **ends_move)


def after_paying(fight: Fight, combatant: Combatant, cost: Cost) -> Combatant:
    """The combatant with a cost taken from its pools."""
    pool = cost.paid_from
    return edited(combatant, {"used": _used_after(fight, combatant, pool)}) if pool else combatant


def _used_after(fight: Fight, combatant: Combatant, pool: Pool) -> dict[Pool, int]:
    used = combatant.used
    return used | {
        pool: whole_pools(fight, combatant)[pool] if pool is Pool.MOVEMENT else used.get(pool, 0) + 1
    }


def main_action_spent(fight: Fight, combatant: Combatant) -> bool:
    for pool, count in _main_pools(fight.sheet(combatant))[fight.encounter.structure]:
        if count > combatant.used.get(pool, 0):
            return False
    return True


@cached
def _main_pools(sheet: Sheet) -> dict[Structure, list[tuple[Pool, int]]]:
    """The pools that can pay for an attack, each with what a whole turn holds of it."""
    found = {}
    for name, structure in STRUCTURES.items():
        pools, payers = _pools(sheet)[name], structure.payers(sheet, structure.prices[ActionKind.HARM])
        found[name] = [(pool, pools[pool]) for pool in payers if pool in pools]
    return found


def _untimely(fight: Fight, structure: TurnStructure, combatant: Combatant, kind: ActionKind) -> list[str]:
    if structure.sits_out(fight, combatant):
        return [f"{fight.name(combatant)} is surprised."]
    if kind in INSTANTS and structure.instant_phase:
        return (
            []
            if fight.encounter.phase is Phase.INSTANT
            else ["Instants are declared at the start of a round."]
        )
    on_time = kind in REACTIONS or combatant.id in fight.encounter.active
    return [] if on_time else [f"It is not {fight.name(combatant)}’s turn."]
