"""What a combatant has left, what an action would cost it, and paying."""

from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.costs.classic import Classic
from tdgs_desktop.rules.combat.costs.dicemob import TIERS, DiceMob
from tdgs_desktop.rules.combat.costs.structure import ActionKind, TurnStructure, stacks
from tdgs_desktop.rules.combat.costs.tdgs import Tdgs
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Frozen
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


def whole_pools(fight: Fight, combatant: Combatant) -> dict[Pool, int]:
    return _pools(fight.sheet(combatant), structure_of(fight))


@cached
def _pools(sheet: Sheet, structure: TurnStructure) -> dict[Pool, int]:
    return structure.pools(sheet)


def pools_left(fight: Fight, combatant: Combatant) -> dict[Pool, int]:
    used = combatant.used
    return {pool: max(0, count - used.get(pool, 0)) for pool, count in whole_pools(fight, combatant).items()}


def offered(fight: Fight, kind: ActionKind) -> bool:
    return kind in structure_of(fight).prices


def cost_of(fight: Fight, combatant: Combatant, kind: ActionKind, use: Use | None = None) -> Cost:
    """What a kind of action costs a combatant now. Outside a fight nothing has a price."""
    encounter, structure, sheet = fight.encounter, structure_of(fight), fight.sheet(combatant)
    if not encounter.running:
        return Cost()
    if kind not in structure.prices:
        return Cost(problems=(f"{encounter.structure} turns do not allow that.",))
    name, problems = fight.name(combatant), _untimely(fight, combatant, kind)
    price = use.costs.get(encounter.structure, structure.prices[kind]) if use else structure.prices[kind]
    if structure.entraps(sheet, kind):
        problems.append(f"{name} is too entrapped for that.")
    if price is Pool.FREE:
        return Cost(problems=tuple(problems))
    left = pools_left(fight, combatant)
    # What comes with a turn cannot be traded outside it.
    can_trade = structure.refills_at_round_start or combatant.id in encounter.active
    payers = structure.payers(sheet, price) if can_trade else [price]
    paid_from = next((pool for pool in payers if left.get(pool)), None)
    if paid_from is None and not problems:
        what = f"{price} action" if price in TIERS else price
        problems.append(f"{name} has no {what} left{', being entrapped' if stacks(sheet) else ''}.")
    return Cost(price, paid_from, tuple(problems))


def pay(draft: Draft, fight: Fight, combatant: Combatant, cost: Cost) -> None:
    """Pays a cost. An action done anyway takes only what there is, so no pool goes below nothing."""
    if cost.paid_from:
        used = after_paying(fight, draft.campaign.combatants[combatant.id], cost).used
        # Any action with a price ends a move, unless this structure lets moves be split.
        ends_move = {} if structure_of(fight).splits_movement else {"squares_left": 0}
        change_combatant(draft, combatant.id, used=used, **ends_move)


def after_paying(fight: Fight, combatant: Combatant, cost: Cost) -> Combatant:
    """The combatant with a cost taken from its pools."""
    if (pool := cost.paid_from) is None:
        return combatant
    used = combatant.used
    count = whole_pools(fight, combatant)[pool] if pool is Pool.MOVEMENT else used.get(pool, 0) + 1
    return replace(combatant, used=used | {pool: count})


def main_action_spent(fight: Fight, combatant: Combatant) -> bool:
    structure, left = structure_of(fight), pools_left(fight, combatant)
    return not any(map(left.get, structure.payers(fight.sheet(combatant), structure.prices[ActionKind.HARM])))


def _untimely(fight: Fight, combatant: Combatant, kind: ActionKind) -> list[str]:
    structure, name = structure_of(fight), fight.name(combatant)
    if structure.sits_out(fight, combatant):
        return [f"{name} is surprised."]
    if kind in INSTANTS and structure.instant_phase:
        return (
            []
            if fight.encounter.phase is Phase.INSTANT
            else ["Instants are declared at the start of a round."]
        )
    return (
        [] if kind in REACTIONS or combatant.id in fight.encounter.active else [f"It is not {name}’s turn."]
    )
