"""The odds of the action being aimed, and what the GM can say about it."""

from enum import StrEnum
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from tdgs_desktop.rules.characters.health import regained
from tdgs_desktop.rules.combat.actions.availability import prepare
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt, TargetRoll
from tdgs_desktop.rules.combat.turns.acting import objections
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.resolution import percent
from tdgs_desktop.rules.core.squares import Band, Direction
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.grid.areas import parse_area
from tdgs_desktop.rules.model.battle_map import Cover
from tdgs_desktop.rules.model.declaration import Flanking
from tdgs_desktop.rules.model.outcomes import Force, Forcing, Heal
from tdgs_desktop.rules.model.use import Range
from tdgs_desktop.rules.sheet.defences import damage_result
from tdgs_desktop.ui.encounter.aiming import Aiming
from tdgs_desktop.ui.encounter.button_row import ButtonRow, Key
from tdgs_desktop.ui.encounter.selection import EncounterSelection
from tdgs_desktop.ui.widgets.controls import Choice, Number, button, label, set_role, tip, tool
from tdgs_desktop.ui.widgets.elided import Elided
from tdgs_desktop.ui.widgets.layouts import column, row

MOST_NAMED = 4


class AimBar(QWidget):
    def __init__(self, stage: EncounterSelection, aiming: Aiming) -> None:
        super().__init__()
        self._stage, self._aiming = stage, aiming
        self._headline, self._working = Elided("strong"), label("", "muted", wrap=True)
        self._headline.setAccessibleName("Odds")
        self._working.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._working.setMinimumHeight(self.fontMetrics().height())
        self._working.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._modifier, self._difficulty = Number("Modifier", -99, 99), Number("Difficulty", 0, 999, 10)
        self._modifier.setPrefix("GM ")
        self._difficulty.setPrefix("Difficulty ")
        self._slide = Choice(
            "Slide", [("Slide away", None), *((f"Slide {each.word}", each) for each in Direction)]
        )
        self._fumble = Choice(
            "On a 1", [("On a 1: roll d2", None), ("On a 1: a dud", False), ("On a 1: on the thrower", True)]
        )
        self._modifier.valueChanged.connect(lambda value: aiming.adjust(modifier=value))
        self._difficulty.valueChanged.connect(lambda value: aiming.adjust(difficulty=value))
        self._slide.activated.connect(lambda: aiming.adjust(direction=self._slide.value))
        self._fumble.activated.connect(lambda: aiming.adjust(fumble_on_self=self._fumble.value))
        self.chips = ButtonRow("chip")
        self.chips.hide()
        self._spread = button("Each at nearest", aiming.spread, "encounter")
        self._go = button("Go", aiming.commit, "dice", "primary")
        self._title = Elided("heading")
        controls = (self._slide, self._fumble, self._difficulty, self._modifier, self._spread, self._go)
        head = row((self._title, 1), *controls, tool("close", "Stop aiming", aiming.stop), gap=5)
        self.setLayout(column(head, self._headline, (self._working, 1), self.chips, gap=2))

    def refresh(self) -> None:
        aiming, fight = self._aiming, self._stage.fight
        if not (fight and aiming.option):
            return
        action, aim = aiming.option.action, aiming.aim
        use, crowd = action.use, len(aiming.actors) > 1
        on_self, base = use.range is Range.SELF, bool(aiming.option.group)
        # A throw at a bare square, a task, or a base action with nobody in the way.
        unopposed = use.rolled and (
            use.theirs is None or (base and use.range is Range.LONG and use.theirs is not Stat.MOV)
        )
        self._title.setText(f"{len(aiming.actors)} × {action.name}" if crowd else action.name)
        self._modifier.show_value(aim.modifier)
        self._difficulty.show_value(aim.difficulty)
        self._slide.show_value(aim.direction)
        self._fumble.show_value(aim.fumble_on_self)
        self._difficulty.setVisible(unopposed or use.scatter)
        self._slide.setVisible(
            not use.area and any(isinstance(x, Force) and x.how is Forcing.SLIDE for x in use.outcomes)
        )
        self._fumble.setVisible(use.scatter)
        self._spread.setVisible(crowd)
        self._go.setVisible(
            aiming.gathers or unopposed or (on_self and not (use.area and parse_area(use.area).projected))
        )
        chips = self._choices("band", Band)
        close = use.range in (Range.MELEE, Range.REACH)
        chips += self._choices("press", Flanking) if close else self._choices("cover", Cover)
        self.chips.show_keys(chips if aiming.off_map and use.range is not Range.SELF else ())
        self.chips.setVisible(bool(self.chips.keys))
        self.show_odds()

    def show_odds(self) -> None:
        fight, declaration = self._stage.fight, self._aiming.declaration
        if not (fight and declaration):
            return
        try:
            option, attempt = prepare(fight, declaration)
            aimed = bool(declaration.aim.targets or declaration.aim.square or not attempt.problems)
            reasons = objections(fight, declaration, self._aiming.kind) if aimed else []
            plan = option.handler(attempt) if option.handler and aimed else None
        except Refusal as refusal:
            self._say(self._advice(), [str(refusal)], problem=bool(declaration.aim.targets))
            return
        if plan and plan.chance is not None:
            self._say(percent(plan.chance), reasons or list(plan.working), problem=bool(reasons))
            return
        target_rolls = attempt.target_rolls if aimed else []
        if target_rolls and target_rolls[0].target is None and attempt.problems and not attempt.thrown:
            target_rolls, aimed, reasons = [], False, []  # It points at bare ground, which is no mistake yet.
        if not target_rolls:
            self._say(
                "Nobody is caught" if aimed else self._advice(),
                reasons or [attempt.action.text],
                problem=bool(reasons),
            )
            return
        named = [_odds(attempt, each) for each in target_rolls[:MOST_NAMED]]
        more = [f"and {len(target_rolls) - MOST_NAMED} more"] if len(target_rolls) > MOST_NAMED else []
        first = target_rolls[0]
        working = [
            *(first.check.working if first.check else ()),
            *([f"Damage: {first.blow.working}"] if first.blow.parts else ()),
        ]
        self._say(
            "  |  ".join(named + more), reasons or working or [attempt.action.text], problem=bool(reasons)
        )

    def _advice(self) -> str:
        if self._aiming.gathers:
            return "Click everyone who is caught, the target first; then Go"
        return "Click a target, or press T to step through them and Enter to act"

    def _say(self, headline: str, lines: list[str], *, problem: bool) -> None:
        self._headline.setText(headline)
        self._working.setText(" · ".join(lines).replace("\n", " "))
        self.setToolTip(tip(headline, *lines))
        set_role(self._working, "problem" if problem else "muted")

    def _choices(self, field: str, kind: type[StrEnum]) -> list[Key]:
        """One click sets it, and a second clears it."""
        now, nothing = getattr(self._aiming.aim, field), getattr(kind, "NONE", None)
        return [
            Key(
                f"{each} cover" if kind is Cover else each,
                partial(self._aiming.adjust, **{field: nothing if each is now else each}),
                checked=each is now,
            )
            for each in kind
            if each is not nothing
        ]


def _odds(attempt: ActionAttempt, target_roll: TargetRoll) -> str:
    """`Goblin 1: 65% (8+), 9 damage`, with the damage as it would be after armour."""
    fight, target = attempt.fight, target_roll.target
    parts = [
        f"{percent(target_roll.check.chance)} (needs {target_roll.check.needed}+)"
        if target_roll.check
        else "no roll"
    ]
    if target and target_roll.blow.parts:
        minimum = fight.campaign.settings.minimum_through_pools
        low, high = (
            damage_result(
                fight.sheet(target),
                fight.entity(target),
                {kind: getattr(dice, end) for kind, dice in target_roll.blow.damage.items()},
                minimum_through_pools=minimum,
            ).lost
            for end in ("lowest", "highest")
        )
        parts.append(f"{low} damage" if low == high else f"{low}–{high} damage")
    for heal in attempt.use.outcomes:
        if target and isinstance(heal, Heal):
            most = fight.sheet(target).max_hp.total
            parts.append(
                f"heals {regained(fight.entity(target), most, heal.percent, revives=heal.revives)} HP"
            )
    return (f"{fight.name(target)}: " if target else "") + ", ".join(parts)
