"""Rolling a check: the Luck reroll, streaks and the d4 of a critical (Documents 1, 3 and 4)."""

from dataclasses import dataclass

from tdgs_desktop.rules.characters.conditions import end_on
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.dice import die
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.resolution import CRITICAL_NAMES, Check
from tdgs_desktop.rules.core.rolling import RollRequest
from tdgs_desktop.rules.core.stats import MAX_LUCK, Stat
from tdgs_desktop.rules.core.sums import Line, Sum, signed
from tdgs_desktop.rules.engine.draft import Draft, request
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ending
from tdgs_desktop.rules.model.events import Topic
from tdgs_desktop.rules.sheet.sheet import sheet_of

D20 = die(20)
STREAK = 3


@dataclass(frozen=True)
class CheckResult:
    check: Check
    face: int
    pips: int = 0  # The d4 of a natural 1 or 20.
    rerolled: bool = False

    @property
    def success(self) -> bool:
        return self.face >= self.check.needed

    @property
    def critical(self) -> int:
        """The pips of a critical success, or 0."""
        return self.pips if self.face == 20 else 0

    @property
    def margin(self) -> int:
        return self.check.needed - self.face

    def verdict(self, good: str = "succeeds", bad: str = "fails") -> str:
        """`rolls 20 and hits (major critical)`"""
        text = f"rolls {'1, then ' if self.rerolled else ''}{self.face} and {good if self.success else bad}"
        if self.pips:
            text += f" ({CRITICAL_NAMES[self.pips - 1]} {'critical' if self.critical else 'fumble'})"
        return text

    @property
    def working(self) -> tuple[str, ...]:
        first, *rest = self.check.working
        return (f"Needed {self.check.needed}+: {first}", *rest)


def difficulty_check(
    campaign: Campaign,
    entity: Entity,
    what: BaseAction | Stat,
    difficulty: int,
    modifier: int = 0,
    *,
    stat: Stat | None = None,
    resisting: Id | None = None,
) -> Check:
    """An action, or a bare stat, against a virtual stat. `stat` replaces the action's usual one."""
    sheet = sheet_of(campaign, entity)
    action, usual = (what, what.pairing.yours) if isinstance(what, BaseAction) else (None, what)
    lines = sheet.roll_bonuses(action, resisting) + ((Line("GM", modifier),) if modifier else ())
    return Check(
        sheet.effective(stat or usual, action), virtual(difficulty), Sum("Modifiers", lines), sheet.luck
    )


def virtual(difficulty: int) -> Sum:
    return Sum("difficulty", (Line("Difficulty", difficulty),))


def d20_request(roller: Entity, purpose: str, check: Check) -> RollRequest:
    return request(roller, f"{purpose}, needs {check.needed}+", D20)


def roll_check(
    draft: Draft, entity_id: Id, purpose: str, check: Check, face: int | None = None
) -> CheckResult:
    """Roll and log a check that is an action's whole story. Pass `face` if it was asked for with others."""
    entity = draft.entity(entity_id)
    face = face or draft.dice.roll(d20_request(entity, purpose, check))
    result = read_face(draft, entity_id, check, face)
    text = f"{purpose}: {entity.name} {result.verdict()}."
    draft.log(text, result.working, topic=Topic.ROLL, involves=[entity_id])
    after_roll(draft, entity_id, result)
    return result


def read_face(draft: Draft, entity_id: Id, check: Check, face: int) -> CheckResult:
    """Ask for whatever dice a face brings with it. Follow with `after_roll` once it is logged."""
    entity = draft.entity(entity_id)
    rerolled = face == 1 and check.luck == MAX_LUCK
    if rerolled:
        face = draft.dice.roll(request(entity, "Luck’s reroll of a 1", D20))
    pips = 0
    if face in (1, 20):
        pips = draft.dice.roll(
            request(entity, f"how great a {'fumble' if face == 1 else 'critical'}", die(4))
        )
    return CheckResult(check, face, pips, rerolled)


def after_roll(draft: Draft, entity_id: Id, result: CheckResult) -> None:
    for face in (1, result.face) if result.rerolled else (result.face,):
        _count_streak(draft, draft.entity(entity_id), {1: -1, 20: 1}.get(face, 0))
    end_on(draft, entity_id, Ending.ROLLING)


def _count_streak(draft: Draft, entity: Entity, step: int) -> None:
    streak = entity.streak + step if entity.streak * step > 0 else step
    if abs(streak) == STREAK:
        luck = max(-MAX_LUCK, min(MAX_LUCK, entity.stats[Stat.LUK] + step))
        draft.change_entity(entity.id, streak=0, stats=entity.stats | {Stat.LUK: luck})
        text = f"Three natural {20 if step > 0 else 1}s in a row: {entity.name}’s Luck is {signed(luck)}."
        draft.log(text, topic=Topic.ROLL, involves=[entity.id])
    elif streak != entity.streak:
        draft.change_entity(entity.id, streak=streak)


def roll_against(
    draft: Draft, entity_id: Id, what: BaseAction | Stat, difficulty: int, modifier: int = 0
) -> None:
    check = difficulty_check(draft.campaign, draft.entity(entity_id), what, difficulty, modifier)
    roll_check(draft, entity_id, f"{what.full_name} check" if isinstance(what, Stat) else what, check)
