"""The base actions that need more than a roll and its outcomes.

Each first says what it would roll, so that the odds shown are those of the roll that is made.
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from tdgs_desktop.rules.characters.checks import (
    difficulty_check,
    gm_modifier,
    roll_check,
)
from tdgs_desktop.rules.characters.conditions import end_condition
from tdgs_desktop.rules.characters.contests import chance_to_win, contest, contestants
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.combat.attacks.resolving import resolve
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.resolution import Check
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.sums import Line
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant
from tdgs_desktop.rules.model.effects import Entrapment
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.entity import ActiveCondition
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent
from tdgs_desktop.rules.sheet.sheet import sheet_of

DECISIVE_SIZES = 3  # With this many sizes between them, the larger wins a grapple with no roll.


class Manoeuvre(Frozen):
    """A manoeuvre worked out up to the dice."""

    carry_out: Callable[[Draft], object]
    chance: Fraction | None = None  # None: there is nothing to roll, or the attempt's rolls have the odds.
    working: tuple[str, ...] = ()


def size_steps(steps: int) -> tuple[Line, ...]:
    return (Line("Larger" if steps > 0 else "Smaller", 2 * steps),) if steps else ()


def unrolled(
    attempt: ActionAttempt, kind: EventKind, other: Combatant | None = None, *,
    first: Callable[[Draft], object] | None = None, name: str = "", number: int = 0,
) -> Manoeuvre:  # fmt: skip
    """A manoeuvre that simply happens: it runs `first`, and logs an event of this kind."""

    def carry_out(draft: Draft) -> None:
        if first:
            first(draft)
        whom = attempt.fight.ref(other) if other else None
        draft.log(SimpleEvent(kind, attempt.entity.ref, whom, name, number))

    return Manoeuvre(carry_out)


def grapple(attempt: ActionAttempt) -> Manoeuvre:
    target = attempt.target
    if target and attempt.fight.sheet(target).size.rank - attempt.sheet.size.rank >= DECISIVE_SIZES:
        failing = unrolled(attempt, EventKind.TOO_SMALL_TO_GRAPPLE, target)
        return replace(failing, chance=Fraction(0), working=("Three sizes smaller",))
    return Manoeuvre(lambda draft: resolve(draft, [attempt]))


def opposed_contest(attempt: ActionAttempt) -> Manoeuvre:
    """A contest in which both sides roll, as in a chase."""
    action, fight = attempt.use.action, attempt.fight
    theirs = (
        {BaseAction.CHASE: BaseAction.FLEE, BaseAction.FLEE: BaseAction.CHASE}.get(action) if action else None
    )
    target = _needs_target(attempt)
    entities, situation = (attempt.entity, fight.entity(target)), attempt.situation(target)
    sheets = situation.sheet, situation.defender(target.entity_id)
    sides = contestants(
        fight.campaign, attempt.use.yours or Stat.STR, entities, (action, theirs), _extras(attempt), sheets
    )
    return Manoeuvre(
        lambda draft: contest(draft, attempt.action.name, *sides),
        chance_to_win(*sides),
        sides[0].check.working[:1],
    )


def give_help(attempt: ActionAttempt) -> Manoeuvre:
    target = _needs_target(attempt)
    return unrolled(
        attempt,
        EventKind.HELPED,
        target,
        first=lambda draft: change_combatant(draft, target.id, helped_by=attempt.actor.id),
    )


def escape_grapple(attempt: ActionAttempt, active: ActiveCondition) -> Manoeuvre:
    campaign, entity = attempt.fight.campaign, attempt.entity
    source, steps, strength = campaign.entities.get(active.source_id or ""), 0, active.source_stat
    if source:
        holder = sheet_of(campaign, source)
        steps = attempt.sheet.size.rank - holder.size.rank
        strength = holder.effective(Stat.STR, BaseAction.GRAPPLE, defending=True).total
    if steps >= DECISIVE_SIZES:
        return unrolled(
            attempt, EventKind.SHRUGGED_FREE, first=lambda draft: end_condition(draft, entity.id, active.id)
        )
    if steps <= -DECISIVE_SIZES:
        return replace(unrolled(attempt, EventKind.TOO_SMALL_TO_ESCAPE), chance=Fraction(0))
    check = difficulty_check(
        campaign,
        entity,
        BaseAction.GRAPPLE,
        strength,
        sheet=attempt.situation(attempt.fight.by_entity.get(active.source_id or "")).sheet,
    )
    check = replace(check, modifiers=check.modifiers.plus(*size_steps(steps)))
    return on_success(attempt, "Escape", check, lambda draft: end_condition(draft, entity.id, active.id))


def struggle(attempt: ActionAttempt, active: ActiveCondition) -> Manoeuvre:
    plan = _shed(attempt, attempt.entity.id, active)

    def carry_out(draft: Draft) -> None:
        change_combatant(draft, attempt.actor.id, struggled=True)
        plan.carry_out(draft)

    return replace(plan, carry_out=carry_out)


def free_neighbour(attempt: ActionAttempt) -> Manoeuvre:
    target = _needs_target(attempt)
    active = next((x.condition for x in attempt.fight.sheet(target).effects(Entrapment) if x.condition), None)
    if active is None:
        raise Refusal(f"{attempt.fight.name(target)} is not entrapped.")
    return _shed(attempt, target.entity_id, active)


def _shed(attempt: ActionAttempt, bearer_id: Id, active: ActiveCondition) -> Manoeuvre:
    campaign = attempt.fight.campaign
    condition = campaign.entry(Condition, active.condition_id)
    stat = condition.escape_stat
    check = difficulty_check(
        campaign,
        attempt.entity,
        BaseAction.RESIST,
        active.source_stat,
        stat=stat,
        resisting=condition.id,
        sheet=attempt.situation(None).sheet,
    )
    return on_success(
        attempt, attempt.action.name, check, lambda draft: end_condition(draft, bearer_id, active.id, 1)
    )


def on_success(
    attempt: ActionAttempt, purpose: str, check: Check, then: Callable[[Draft], object]
) -> Manoeuvre:
    """A manoeuvre that rolls a check, and runs `then` if it succeeds."""
    check = replace(check, modifiers=check.modifiers.plus(*_extras(attempt)))

    def carry_out(draft: Draft) -> None:
        if roll_check(draft, attempt.entity.id, purpose, check).success:
            then(draft)

    return Manoeuvre(carry_out, check.chance, (f"Needs {check.needed}+", *check.working))


def _extras(attempt: ActionAttempt) -> tuple[Line, ...]:
    return attempt.action.hit_lines + gm_modifier(attempt.aim.modifier)


def _needs_target(attempt: ActionAttempt) -> Combatant:
    if attempt.target is None or attempt.target.id == attempt.actor.id:
        raise Refusal(f"{attempt.action.name} needs another creature as its target.")
    return attempt.target
