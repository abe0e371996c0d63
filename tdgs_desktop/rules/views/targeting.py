"""What must be chosen before an action is used, and whom it is likely to be aimed at."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.actions.availability import prepare
from tdgs_desktop.rules.combat.actions.options import ActionOption, option_for
from tdgs_desktop.rules.combat.actions.reactions import present
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.grid.areas import parse_area
from tdgs_desktop.rules.model.declaration import Declaration
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.outcomes import Force, Forcing
from tdgs_desktop.rules.model.parts import Catches
from tdgs_desktop.rules.model.use import Range, Use
from tdgs_desktop.rules.sheet.actions import Action, harms
from tdgs_desktop.rules.views.questions import questions


def needs_aiming(fight: Fight, declaration: Declaration) -> bool:
    """Whether to wait for the GM: for a target, or to show the odds and allow a modifier."""
    option, attempt = prepare(fight, declaration)
    use, off_map = option.action.use, fight.footprint(attempt.actor) is None
    if use.range is not Range.SELF or use.rolled or questions(fight, declaration):
        return True
    if use.area and (off_map or parse_area(use.area).projected or use.catches is Catches.CHOSEN):
        return True
    return bool(option.handler and option.handler(attempt).chance is not None)


def is_unopposed(option: ActionOption) -> bool:
    """Whether it may be rolled against a difficulty: a task, or a base action with nobody in the way."""
    use = option.action.use
    target_optional = (
        bool(option.group)
        and not option.action.own
        and use.range is Range.LONG
        and use.theirs is not Stat.MOV
    )
    return use.rolled and (use.theirs is None or target_optional)


def tick_boxes(fight: Fight, declaration: Declaration) -> dict[str, bool]:
    """The questions for the GM. Until a target is chosen they are those about the likeliest one."""
    option, aim = (
        option_for(fight, fight.combatant(declaration.actor_id), declaration.action_key),
        declaration.aim,
    )
    if option and not (aim.targets or needs_no_target(option)):
        likeliest = likely_targets(fight, [declaration.actor_id], option.action)[:1]
        declaration = replace(declaration, aim=replace(aim, targets=tuple(likeliest), square=None))
    return questions(fight, declaration)


def needs_no_target(option: ActionOption) -> bool:
    use = option.action.use
    return is_unopposed(option) or (
        use.range is Range.SELF and not (use.area and parse_area(use.area).projected)
    )


def slides(use: Use) -> bool:
    return any(isinstance(each, Force) and each.how is Forcing.SLIDE for each in use.outcomes)


def likely_targets(fight: Fight, actor_ids: Sequence[Id], action: Action) -> list[Id]:
    """Everyone, likeliest first: enemies for what harms, friends for what does not; then the nearest."""
    actor = fight.combatant(actor_ids[0])
    here, hostile = fight.footprint(actor), action.use.rolled or harms(fight.campaign, action)

    def rank(each: Combatant) -> tuple[bool, bool, int]:
        there = fight.footprint(each)
        unlikely = each.side.hostile_to(actor.side) != hostile
        return fight.entity(each).dead, unlikely, here.gap(there) if here and there else 0

    near = fight.fighting if fight.encounter.running else fight.combatants
    return [each.id for each in sorted(near, key=rank) if not (hostile and each.id in actor_ids)]


def targets_under_pointer(attempt: ActionAttempt) -> tuple[Id, ...]:
    """The targets of an attempt that points at a token; none if only the token's square matters."""
    targets = attempt.aim.targets
    corpse = targets and targets[0] not in attempt.fight.footprints and (attempt.thrown or attempt.splashes)
    moving, area = (
        (attempt.teleports and not attempt.harmful) or (attempt.aims_at_ground and not attempt.use.rolled),
        attempt.area and not attempt.thrown,
    )
    return () if corpse or moving or area or attempt.use.range is Range.SELF else targets


def attempt_under_way(fight: Fight) -> ActionAttempt | None:
    """The action that waits for an answer, or for the dice after one."""
    for pending in fight.encounter.pending:
        for declaration in (each for each in pending.declarations if present(fight, each)):
            with suppress(Refusal):
                return prepare(fight, declaration)[1]
    return None


def spared_by_default(attempt: ActionAttempt) -> set[Id]:
    """Whom a selective area leaves out at first: friends if it harms, and all others if it helps."""
    return {x.id for x in attempt.fight.combatants if (x.side is attempt.actor.side) == attempt.harmful}
