"""Rolling a check: the Luck reroll, streaks and the d4 of a critical (Documents 1, 3 and 4)."""

from tdgs_desktop.rules.characters.conditions import end_on
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.dice import die
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.resolution import Check, CheckResult
from tdgs_desktop.rules.core.rolling import RollRequest
from tdgs_desktop.rules.core.stats import MAX_LUCK, Stat
from tdgs_desktop.rules.core.sums import Line, Sum
from tdgs_desktop.rules.engine.draft import Draft, request
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ability, Ending
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import CheckRolled, SimpleEvent
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_of

D20 = die(20)
STREAK = 3


def difficulty_check(
    campaign: Campaign,
    entity: Entity,
    what: BaseAction | Stat | Ability,
    difficulty: int,
    modifier: int = 0,
    *,
    stat: Stat | None = None,
    resisting: Id | None = None,
    sheet: Sheet | None = None,
) -> Check:
    """The check of an action, or a bare stat, against a difficulty.

    An ability is one of `own_checks`. `stat` replaces the usual one, and `sheet` is the entity's as it is in
    this situation.
    """
    sheet = sheet or sheet_of(campaign, entity)
    own, lines = None, gm_modifier(modifier)
    if isinstance(what, Ability):
        assert what.use.yours
        action, usual, own = what.use.action, what.use.yours, what.id
        lines = (Line(what.name, what.use.hit_bonus),) * bool(what.use.hit_bonus) + lines
    else:
        action, usual = (what, what.pairing.yours) if isinstance(what, BaseAction) else (None, what)
    modifiers = Sum("Modifiers", sheet.roll_bonuses(action, resisting, own=own) + lines)
    return Check(
        sheet.effective(stat or usual, action, own=own), difficulty_sum(difficulty), modifiers, sheet.luck
    )


def own_checks(campaign: Campaign) -> list[Ability]:
    """The campaign's own base actions that are rolled with a stat."""
    own = (each for each in campaign.entries(Ability) if each.base_action)
    return [each for each in own if each.use.rolled and each.use.yours]


def gm_modifier(modifier: int) -> tuple[Line, ...]:
    return (Line("GM", modifier),) if modifier else ()


def difficulty_sum(difficulty: int) -> Sum:
    return Sum("difficulty", (Line("Difficulty", difficulty),))


def d20_request(roller: Entity, purpose: str, check: Check) -> RollRequest:
    return request(roller, purpose, D20, check.needed)


def roll_check(
    draft: Draft, entity_id: Id, purpose: str, check: Check, face: int | None = None
) -> CheckResult:
    """Roll and log a check that is an action's whole story. Pass `face` if it was asked for with others."""
    entity = draft.entity(entity_id)
    face = face or draft.dice.roll(d20_request(entity, purpose, check))
    result = read_face(draft, entity_id, check, face, pips_count=False)
    draft.log(CheckRolled(entity.ref, purpose, result))
    after_roll(draft, entity_id, result)
    return result


def read_face(
    draft: Draft, entity_id: Id, check: Check, face: int, *, pips_count: bool = True
) -> CheckResult:
    """Ask for whatever dice a face brings with it. Follow with `after_roll` once it is logged."""
    entity = draft.entity(entity_id)
    rerolled = face == 1 and check.luck == MAX_LUCK
    if rerolled:
        face = draft.dice.roll(request(entity, "Luck’s reroll of a 1", D20))
    pips = 0
    if face in (1, 20):
        purpose = f"how great a {'fumble' if face == 1 else 'critical'}"
        pips = draft.dice.roll(request(entity, purpose, die(4), ahead=pips_count))
    return CheckResult(check, face, pips, rerolled)


def after_roll(draft: Draft, entity_id: Id, result: CheckResult) -> None:
    if result.rerolled:
        _count_streak(draft, draft.entity(entity_id), -1)
    entity, step = draft.entity(entity_id), (result.face == 20) - (result.face == 1)
    if step or entity.streak:
        _count_streak(draft, entity, step)
    end_on(draft, entity_id, Ending.ROLLING)


def _count_streak(draft: Draft, entity: Entity, step: int) -> None:
    streak = entity.streak + step if entity.streak * step > 0 else step
    if abs(streak) == STREAK:
        luck = max(-MAX_LUCK, min(MAX_LUCK, entity.stats[Stat.LUK] + step))
        draft.change_entity(entity.id, streak=0, stats=entity.stats | {Stat.LUK: luck})
        draft.log(
            SimpleEvent(EventKind.LUCK_ROSE if step > 0 else EventKind.LUCK_FELL, entity.ref, number=luck)
        )
    elif streak != entity.streak:
        draft.change_entity(entity.id, streak=streak)


def roll_against(
    draft: Draft,
    entity_id: Id,
    what: BaseAction | Stat,
    difficulty: int,
    modifier: int = 0,
    sheet: Sheet | None = None,
) -> None:
    check = difficulty_check(draft.campaign, draft.entity(entity_id), what, difficulty, modifier, sheet=sheet)
    roll_check(draft, entity_id, f"{what.full_name} check" if isinstance(what, Stat) else what, check)
