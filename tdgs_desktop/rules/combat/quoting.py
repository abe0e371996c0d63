"""What a deed would cost and what stands against it. Buttons, odds and the deed itself all ask here."""

from dataclasses import dataclass, replace

from tdgs_desktop.rules.base_actions import BaseAction
from tdgs_desktop.rules.characters.cooldowns import why_spent
from tdgs_desktop.rules.combat.attempt import Attempt
from tdgs_desktop.rules.combat.declaration import Declaration
from tdgs_desktop.rules.combat.encounter import Combatant
from tdgs_desktop.rules.combat.fight import Fight
from tdgs_desktop.rules.combat.manoeuvres import DECISIVE_SIZES, size_steps
from tdgs_desktop.rules.combat.options import Option, option_for
from tdgs_desktop.rules.combat.restraints import restraints
from tdgs_desktop.rules.library.use import Range
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.refusal import Refusal
from tdgs_desktop.rules.sums import Line
from tdgs_desktop.rules.time import Pool
from tdgs_desktop.rules.turns.costs import INSTANTS, Bill, bill, pools_left
from tdgs_desktop.rules.turns.structure import Kind

HELP = Line("Help", 2)


@dataclass(frozen=True)
class Quote:
    bill: Bill
    problems: tuple[str, ...]


def quote(
    fight: Fight,
    combatant: Combatant,
    option: Option,
    targets: list[Id] | None = None,
    kind: Kind | None = None,
) -> Quote:
    """`targets` are entities. `kind` replaces the usual one, as for an opportunity attack."""
    deed, kind = option.deed, kind or option.kind
    if is_readied(fight, combatant, deed.key):
        charge = Bill()
    else:
        charge = bill(fight, combatant, kind, None if kind is Kind.OPPORTUNITY else deed.use)
        if option.deed.key == "Move" and pools_left(fight, combatant).get(Pool.MOVEMENT):
            charge = Bill(Pool.MOVEMENT, Pool.MOVEMENT, bill(fight, combatant, Kind.FREE).problems)
    problems = restraints(fight, combatant, kind, deed, targets)
    if deed.held and (spent := why_spent(fight.entity(combatant), deed.held)):
        problems.append(spent)
    declared = ((each.actor_id, each.deed_key) for each in fight.encounter.instants)
    if kind in INSTANTS and (combatant.id, deed.key) in declared:
        problems.append(f"{deed.name} is already declared this round.")
    return Quote(charge, (*problems, *charge.problems))


def is_readied(fight: Fight, combatant: Combatant, key: str) -> bool:
    return combatant.readied is not None and combatant.readied.deed_key == key


def prepare(fight: Fight, declaration: Declaration) -> tuple[Option, Attempt]:
    """The deed as it would be rolled now."""
    actor, aim = fight.combatant(declaration.actor_id), declaration.aim
    option = option_for(fight, actor, declaration.deed_key)
    if option is None:
        raise Refusal(f"{fight.name(actor)} no longer has that to use.")
    deed = option.deed
    if actor.helped_by:
        deed = replace(deed, hit_lines=(*deed.hit_lines, HELP))
    if deed.use.action is BaseAction.GRAPPLE and aim.targets:
        ranks = fight.sheet(actor).size.rank, fight.sheet(fight.combatant(aim.targets[0])).size.rank
        use = replace(deed.use, rolled=deed.use.rolled and ranks[0] - ranks[1] < DECISIVE_SIZES)
        deed = replace(deed, use=use, hit_lines=deed.hit_lines + size_steps(ranks[0] - ranks[1]))
    if option.group and deed.use.rolled and deed.use.range is Range.LONG and not aim.targets:
        # A base action with nobody to oppose it is rolled against a difficulty.
        deed = replace(deed, use=replace(deed.use, range=Range.SELF, outcomes=()))
    return option, Attempt(fight, declaration, deed)


def targets_of(attempt: Attempt) -> list[Combatant]:
    return [strike.target for strike in attempt.strikes if strike.target]
