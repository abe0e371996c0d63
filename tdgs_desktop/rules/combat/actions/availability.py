"""What an action would cost and what stands against it. Buttons, odds and the action itself all ask here."""

from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.situation import Situation
from tdgs_desktop.rules.characters.cooldowns import why_action_spent
from tdgs_desktop.rules.combat.actions.manoeuvres import DECISIVE_SIZES, size_steps
from tdgs_desktop.rules.combat.actions.options import MOVE, ActionOption, option_for
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt, refusal_for
from tdgs_desktop.rules.combat.attacks.scattering import caught_at
from tdgs_desktop.rules.combat.attacks.splashing import bystanders
from tdgs_desktop.rules.combat.costs.paying import INSTANTS, Cost, cost_of, pools_left
from tdgs_desktop.rules.combat.costs.restrictions import restrictions
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.sums import Line
from tdgs_desktop.rules.core.time import Pool
from tdgs_desktop.rules.model.declaration import Declaration
from tdgs_desktop.rules.model.effects import Forbid
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.use import Range

HELP = Line("Help", 2)


class Availability(Frozen):
    cost: Cost
    problems: tuple[str, ...]


def availability(
    fight: Fight,
    combatant: Combatant,
    option: ActionOption,
    targets: list[Id] | None = None,
    kind: ActionKind | None = None,
) -> Availability:
    """What an action would cost, and what stands against it.

    `targets` are entities, and `kind` replaces the usual one, as for an opportunity attack.
    """
    action, kind = option.action, kind or option.kind
    if is_readied(fight, combatant, action.key):
        cost = Cost()
    else:
        cost = cost_of(fight, combatant, kind, None if kind is ActionKind.OPPORTUNITY else action.use)
        if action.key == MOVE and pools_left(fight, combatant).get(Pool.MOVEMENT):
            cost = Cost(Pool.MOVEMENT, Pool.MOVEMENT, cost_of(fight, combatant, ActionKind.FREE).problems)
    problems = list(restrictions(fight, combatant, kind, action, targets).values())
    if spent := why_action_spent(fight.entity(combatant), action):
        problems.append(spent)
    if action.use.only_when:
        # An Interrupt is judged against the one whom it answers, even if it has an area.
        aimed = targets if targets and (kind is ActionKind.INTERRUPT or not action.use.area) else [None]
        for target_id in aimed:
            failing = Situation(fight, combatant.entity_id, target_id, action.tags).ruled_out(
                action.use.only_when
            )
            problems += (refusal_for(fight, action, group) for group in failing)
    last_used = combatant.instant_rounds.get(action.held.ability.id) if action.held else None
    if kind in INSTANTS and last_used == fight.encounter.round:
        problems.append(f"{action.name} is already declared this round. An Instant is once a round.")
    return Availability(cost, (*problems, *cost.problems))


def is_readied(fight: Fight, combatant: Combatant, key: str) -> bool:
    return combatant.readied is not None and combatant.readied.action_key == key


def prepare(fight: Fight, declaration: Declaration) -> tuple[ActionOption, ActionAttempt]:
    """The action as it would be rolled now."""
    actor, aim = fight.combatant(declaration.actor_id), declaration.aim
    option = option_for(fight, actor, declaration.action_key)
    if option is None:
        raise Refusal(f"{fight.name(actor)} no longer has that to use.")
    action = option.action
    if actor.helped_by:
        action = replace(action, hit_lines=(*action.hit_lines, HELP))
    if action.use.action is BaseAction.GRAPPLE and aim.targets:
        ranks = fight.sheet(actor).size.rank, fight.sheet(fight.combatant(aim.targets[0])).size.rank
        use = replace(action.use, rolled=action.use.rolled and ranks[0] - ranks[1] < DECISIVE_SIZES)
        action = replace(action, use=use, hit_lines=action.hit_lines + size_steps(ranks[0] - ranks[1]))
    if (
        option.group
        and not action.own
        and action.use.rolled
        and action.use.range is Range.LONG
        and not aim.targets
    ):
        # A base action with nobody to oppose it is rolled against a difficulty.
        action = replace(action, use=replace(action.use, range=Range.SELF, outcomes=()))
    if aim.against_difficulty:
        # Whom an area or a miss would catch is the GM's to say.
        reach = Range.LONG if action.use.area else action.use.range
        action = replace(
            action, use=replace(action.use, range=reach, area="", scatter=False, splash=0, fuse=0)
        )
    return option, ActionAttempt(fight, declaration, action)


def restrictions_on(fight: Fight, declaration: Declaration, option: ActionOption) -> dict[str, str]:
    """What its actor's state forbids of a declaration, as everyone now stands."""
    actor, targets = fight.combatant(declaration.actor_id), None
    if fight.sheet(actor).effects(Forbid):  # Only those ask whom it is aimed at.
        targets = [each.entity_id for each in imperilled(prepare(fight, declaration)[1])]
    return restrictions(fight, actor, option.kind, option.action, targets)


def imperilled(attempt: ActionAttempt) -> list[Combatant]:
    """Its targets, and whoever else it would splash or burst over if it went where it is aimed."""
    others: list[Combatant] = []
    if attempt.splashes:
        others = [each.combatant for each in bystanders(attempt)]
    elif attempt.thrown and attempt.here and attempt.aimed_at:
        others = [each for each, _ in caught_at(attempt, attempt.here.facing(attempt.aimed_at)[1])]
    elif attempt.thrown and attempt.area:
        others = list(filter(attempt.catches, map(attempt.fight.combatant, attempt.aim.bystanders)))
    return list({each.id: each for each in (*targets_of(attempt), *others)}.values())


def targets_of(attempt: ActionAttempt) -> list[Combatant]:
    return [target_roll.target for target_roll in attempt.target_rolls if target_roll.target]
