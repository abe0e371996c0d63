"""The base actions that need more than a roll and its outcomes."""

from dataclasses import replace

from tdgs_desktop.rules.base_actions import BaseAction
from tdgs_desktop.rules.characters.checks import (
    Result,
    after_roll,
    d20_request,
    difficulty_check,
    read_face,
    roll_check,
)
from tdgs_desktop.rules.characters.conditions import end_condition
from tdgs_desktop.rules.characters.contests import contest
from tdgs_desktop.rules.characters.entity import ActiveCondition
from tdgs_desktop.rules.characters.sheet import sheet_of
from tdgs_desktop.rules.combat.attempt import Attempt
from tdgs_desktop.rules.combat.encounter import Combatant
from tdgs_desktop.rules.combat.fight import change_combatant, fight_of
from tdgs_desktop.rules.combat.position import Position
from tdgs_desktop.rules.combat.resolving import resolve
from tdgs_desktop.rules.draft import Draft
from tdgs_desktop.rules.library.effects import Entrapment
from tdgs_desktop.rules.library.entries import Condition
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.refusal import Refusal
from tdgs_desktop.rules.stats import MENTAL_STATS, Stat
from tdgs_desktop.rules.sums import Line

DECISIVE_SIZES = 3  # With this many sizes between them, the larger wins a grapple with no roll.


def size_steps(steps: int) -> tuple[Line, ...]:
    return (Line("Larger" if steps > 0 else "Smaller", 2 * steps),) if steps else ()


def narrate(draft: Draft, attempt: Attempt, doing: str, *others: Combatant) -> None:
    involves = [attempt.entity.id, *(each.entity_id for each in others)]
    draft.log(f"{attempt.entity.name} {doing}.", involves=involves)


def grapple(draft: Draft, attempt: Attempt) -> None:
    target = _needs_target(attempt)
    if attempt.fight.sheet(target).size.rank - attempt.sheet.size.rank >= DECISIVE_SIZES:
        narrate(draft, attempt, f"is far too small to grapple {attempt.fight.name(target)}", target)
    else:
        resolve(draft, [attempt])


def hide(draft: Draft, attempt: Attempt) -> None:
    """One die, compared with each observer."""
    fight, actor = attempt.fight, attempt.actor
    observers = [x for x in fight.combatants if x.side.hostile_to(actor.side) and not fight.entity(x).down]
    checks = {x.id: check for x in observers if (check := attempt.strike(x, Position()).check)}
    if not checks:
        change_combatant(draft, actor.id, hiding=True)
        narrate(draft, attempt, "hides, with nobody to see")
        return
    hardest = max(checks.values(), key=lambda check: check.needed)
    face = draft.dice.roll(d20_request(attempt.entity, "Hide", hardest))
    result = read_face(draft, attempt.entity.id, hardest, face)
    seen = {id: not Result(check, result.face).success for id, check in checks.items()}
    details = [
        f"{fight.name(fight.combatant(id))} {'sees' if seen[id] else 'does not see'} (needed {check.needed}+)"
        for id, check in checks.items()
    ]
    verdict = result.verdict("is hidden", "is seen" if all(seen.values()) else "is hidden from some")
    draft.log(
        f"Hide: {attempt.entity.name} {verdict}.", [*result.working, *details], involves=[attempt.entity.id]
    )
    after_roll(draft, attempt.entity.id, result)
    change_combatant(draft, actor.id, hiding=not all(seen.values()))


def search(draft: Draft, attempt: Attempt) -> None:
    results = resolve(draft, [attempt])[0]
    if attempt.target and results and results[0] and results[0].success:
        change_combatant(draft, attempt.target.id, hiding=False, hidden=False)
        narrate(draft, attempt, f"finds {attempt.fight.name(attempt.target)}", attempt.target)


def strive(draft: Draft, attempt: Attempt) -> None:
    """Both sides roll, as in a chase."""
    target, action, stat = _needs_target(attempt), attempt.use.action, attempt.use.yours
    physical = stat not in MENTAL_STATS
    theirs = (
        {BaseAction.CHASE: BaseAction.FLEE, BaseAction.FLEE: BaseAction.CHASE}.get(action, action)
        if action
        else None
    )
    sides = (attempt.entity.id, action), (target.entity_id, theirs)
    contest(
        draft, attempt.deed.name, stat or Stat.STR, *sides, modifier=attempt.aim.modifier, physical=physical
    )


def give_help(draft: Draft, attempt: Attempt) -> None:
    target = _needs_target(attempt)
    change_combatant(draft, target.id, helped_by=attempt.actor.id)
    narrate(draft, attempt, f"helps {attempt.fight.name(target)}: +2 on the next roll", target)


def dispel(draft: Draft, attempt: Attempt) -> None:
    """The newest spell on the target, against its caster's stat."""
    target = _needs_target(attempt)
    spells = [each for each in attempt.fight.entity(target).conditions if each.magical]
    if not spells or attempt.use.action is None:
        raise Refusal(f"There is no spell on {attempt.fight.name(target)} to dispel.")
    spell = spells[-1]
    check = difficulty_check(
        draft.campaign, attempt.entity, attempt.use.action, spell.source_stat, attempt.aim.modifier
    )
    if roll_check(draft, attempt.entity.id, f"Dispel {spell.cause}", check).success:
        for each in spells:
            if (each.cause, each.source_id) == (spell.cause, spell.source_id):
                end_condition(draft, target.entity_id, each.id)


def escape_grapple(draft: Draft, attempt: Attempt, active: ActiveCondition) -> None:
    source, steps, strength = draft.campaign.entities.get(active.source_id or ""), 0, active.source_stat
    if source:
        holder = sheet_of(draft.campaign, source)
        steps = attempt.sheet.size.rank - holder.size.rank
        strength = holder.effective(Stat.STR, BaseAction.GRAPPLE, defending=True).total
    if abs(steps) >= DECISIVE_SIZES:
        free = steps > 0
        narrate(draft, attempt, "shrugs free" if free else "is far too small to break free")
    else:
        check = difficulty_check(
            draft.campaign, attempt.entity, BaseAction.GRAPPLE, strength, attempt.aim.modifier
        )
        check = replace(check, modifiers=check.modifiers.plus(*size_steps(steps)))
        free = roll_check(draft, attempt.entity.id, "Escape", check).success
    if free:
        end_condition(draft, attempt.entity.id, active.id)


def struggle(draft: Draft, attempt: Attempt, active: ActiveCondition) -> None:
    change_combatant(draft, attempt.actor.id, struggled=True)
    _shed(draft, attempt, attempt.entity.id, active)


def free_neighbour(draft: Draft, attempt: Attempt) -> None:
    target = _needs_target(attempt)
    bonds = fight_of(draft, target.id).sheet(target).effects(Entrapment)
    active = next((each.condition for each in bonds if each.condition), None)
    if active is None:
        raise Refusal(f"{attempt.fight.name(target)} is not entrapped.")
    _shed(draft, attempt, target.entity_id, active)


def _shed(draft: Draft, attempt: Attempt, bearer_id: Id, active: ActiveCondition) -> None:
    condition = draft.campaign.entry(Condition, active.condition_id)
    mental = any(isinstance(each, Entrapment) and each.mental for each in condition.effects)
    check = difficulty_check(
        draft.campaign,
        attempt.entity,
        BaseAction.RESIST,
        active.source_stat,
        attempt.aim.modifier,
        stat=Stat.WIS if mental else Stat.STR,
        resisting=condition.id,
    )
    if roll_check(draft, attempt.entity.id, attempt.deed.name, check).success:
        end_condition(draft, bearer_id, active.id, stacks=1)


def _needs_target(attempt: Attempt) -> Combatant:
    if attempt.target is None or attempt.target.id == attempt.actor.id:
        raise Refusal(f"{attempt.deed.name} needs another creature as its target.")
    return attempt.target
