"""The odds of an action in a fight, in words, read from the attempt that would be rolled."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import NamedTuple

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.health import regained
from tdgs_desktop.rules.combat.actions.availability import availability, prepare
from tdgs_desktop.rules.combat.actions.options import ActionOption
from tdgs_desktop.rules.combat.actions.reactions import ReactionOffer
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt, TargetRoll
from tdgs_desktop.rules.combat.costs.concentrating import given_up
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.turns.acting import objections
from tdgs_desktop.rules.combat.turns.action_stack import once_answered
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.resolution import Check, exact_percent, percent
from tdgs_desktop.rules.model.declaration import Declaration
from tdgs_desktop.rules.model.outcomes import Heal
from tdgs_desktop.rules.sheet.defences import damage_result
from tdgs_desktop.rules.views.aim_preview import preview
from tdgs_desktop.rules.views.questions import struck_out
from tdgs_desktop.rules.views.wording.uses import use_lines

MOST_NAMED = 4


class OddsSummary(NamedTuple):
    headline: str  # Empty until a target is chosen.
    lines: Sequence[str]  # The working, or the reasons against it.
    refused: bool
    exact: Sequence[str] = ()  # For the tooltip: each chance unrounded, and what the defender does not get.


def summarise_odds(fight: Fight, declaration: Declaration, kind: ActionKind | None = None) -> OddsSummary:
    try:
        option, attempt = prepare(fight, declaration)
        aimed = bool(declaration.aim.targets or declaration.aim.square or not attempt.problems)
        reasons = objections(fight, declaration, kind) if aimed else []
        manoeuvre = option.handler(attempt) if option.handler and aimed else None
    except Refusal as refusal:
        return OddsSummary("", [str(refusal)], bool(declaration.aim.targets))
    if manoeuvre and manoeuvre.chance is not None:
        exact = [exact_percent(manoeuvre.chance)]
        return OddsSummary(percent(manoeuvre.chance), reasons or manoeuvre.working, bool(reasons), exact)
    rolls, description = attempt.target_rolls if aimed else [], [attempt.action.text]
    if not aimed or (rolls and rolls[0].target is None and attempt.problems and not attempt.thrown):
        return OddsSummary("", description, False)  # Pointing at bare ground is no mistake yet.
    if attempt.aims_at_ground and not any(each.check for each in rolls):
        does = [" ".join(use_lines(fight.campaign, attempt.use))]
        return OddsSummary("No roll is needed", reasons or does, bool(reasons))
    if not rolls:
        return OddsSummary("Nobody is caught", reasons or description, bool(reasons))
    named = [_target_odds(attempt, each) for each in rolls[:MOST_NAMED]]
    named += [f"and {len(rolls) - MOST_NAMED} more"] if len(rolls) > MOST_NAMED else []
    working = list(rolls[0].check.working) if rolls[0].check else []
    working += [f"Damage: {rolls[0].payload.working}"] if rolls[0].payload.damage else []
    yours, theirs = struck_out(attempt, rolls[0])
    working += yours
    exact = [
        f"{fight.name(x.target) if x.target else attempt.action.name}: {exact_percent(x.check.chance)}"
        for x in rolls
        if x.check
    ]
    return OddsSummary("  |  ".join(named), reasons or working or description, bool(reasons), exact + theirs)


def concentration_warning(fight: Fight, actor_id: Id, option: ActionOption, kind: ActionKind | None) -> str:
    """What its actor would stop concentrating on by taking this action, or the empty string."""
    actor = fight.combatant(actor_id)
    if not fight.entity(actor).concentrations:
        return ""
    cost = availability(fight, actor, option, kind=kind).cost
    lost = given_up(fight, actor, cost, starts_another=option.action.use.concentration)
    return f"This ends the concentration on {' and '.join(x.name for x in lost)}" if lost else ""


def chance_against(fight: Fight, declaration: Declaration, target_id: Id) -> Fraction | None:
    """The chance of success against one target, or None if it cannot be tried or is not rolled."""
    aim = replace(declaration.aim, targets=(target_id,), square=None)
    try:
        option, attempt = prepare(fight, replace(declaration, aim=aim))
        chance = option.handler(attempt).chance if option.handler else None
        if chance is None and attempt.target_rolls and (check := attempt.target_rolls[0].check):
            chance = check.chance
        return None if attempt.problems else chance
    except Refusal:
        return None


def answer_odds(fight: Fight, offer: ReactionOffer) -> str:
    """The chance of being hit without a defence and with it, or the odds of an answer that strikes back."""
    top, answer = fight.encounter.pending[-1], prepare(fight, offer.declaration)[1]
    works = prod((each.check.chance for each in answer.target_rolls if each.check), start=Fraction(1))
    after = once_answered(top, answer, offer.against) if offer.kind is ActionKind.INTERRUPT else top
    if after == top:
        return f"hits {percent(works)}" if answer.use.rolled else ""
    was, now = (next(x for x in each.declarations if x.actor_id == offer.against) for each in (top, after))
    guards = now.guards[len(was.guards) :]
    chances = preview(prepare(fight, was)[1]).chances
    likely = (*(each.target_id for each in guards), answer.actor.id, *was.aim.targets, *chances)
    ward = next((id for id in likely if id in chances), None)
    if ward is None:
        return f"stops it {percent(works)}" if offer.against in after.negated else ""
    without = chances[ward]
    defended = 0 if offer.against in after.negated else preview(prepare(fight, now)[1]).chances.get(ward, 0)
    softer = min(100, sum(each.percent for each in guards if each.target_id == ward))
    odds = f"hit {percent(without)} → {percent(works * defended + (1 - works) * without)}"
    return odds + f", {softer}% less damage" * bool(softer)


def check_text(check: Check) -> str:
    return f"{percent(check.chance)} (needs {check.needed}+)"


def _target_odds(attempt: ActionAttempt, roll: TargetRoll) -> str:
    """`Goblin 1: 65% (needs 8+), 9 damage`, with the damage as it would be after armour."""
    parts = [check_text(roll.check) if roll.check else "no roll"]
    if roll.target is None:
        return parts[0]
    sheet, entity = attempt.fight.sheet(roll.target), attempt.fight.entity(roll.target)
    dealt = [0, 0]
    if roll.payload.damage:
        defences = attempt.situation(roll.target).defender(entity.id)
        minimum = attempt.fight.campaign.settings.minimum_through_pools
        lowest = {kind: dice.lowest for kind, dice in roll.payload.damage.items()}
        highest = {kind: dice.highest for kind, dice in roll.payload.damage.items()}
        dealt = [
            damage_result(defences, entity, x, minimum_through_pools=minimum).lost for x in (lowest, highest)
        ]
        parts.append(f"{_span(*dealt)} damage")
    for heal in roll.payload.use.outcomes:
        if isinstance(heal, Heal) and heal.of_damage:
            who = f"{attempt.entity.name} " * heal.on_self
            parts.append(
                f"{who}heals {_span(*(min(each, entity.hp) * heal.percent // 100 for each in dealt))}"
            )
        elif isinstance(heal, Heal) and not heal.on_self:
            parts.append(
                f"heals {regained(entity, sheet.max_hp.total, heal.percent, revives=heal.revives)} HP"
            )
    return f"{entity.name}: {', '.join(parts)}"


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"
