"""The builder, with a quick start and four steps that can be taken in any order.

Of the rulebook's seven, Luck goes with the stats, and the summary does the sums of class bonuses and
derived values.
"""

from functools import partial

from PySide6.QtWidgets import QButtonGroup, QLineEdit, QPushButton, QStackedWidget

from tdgs_desktop.rules.creation.plan import BuilderStep, CharacterPlan, plan_problems
from tdgs_desktop.ui.characters.builder.class_step import ClassStep
from tdgs_desktop.ui.characters.builder.finish_step import FinishStep
from tdgs_desktop.ui.characters.builder.frame import BuilderFrame
from tdgs_desktop.ui.characters.builder.planner import PlanView
from tdgs_desktop.ui.characters.builder.race_step import RaceStep
from tdgs_desktop.ui.characters.builder.role_step import RoleStep
from tdgs_desktop.ui.characters.builder.stats_step import StatsStep
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.theme.icons import set_icon
from tdgs_desktop.ui.widgets.controls import button, label
from tdgs_desktop.ui.widgets.layouts import card, column, row, scrolling

STEPS = list(BuilderStep)
_VIEWS = (RoleStep, RaceStep, StatsStep, ClassStep, FinishStep)  # As in STEPS.


class GuidedBuilder(BuilderFrame):
    def __init__(self, session: Session) -> None:
        super().__init__(session, CharacterPlan(xp=None, purse=None))
        self._step, self._seen = BuilderStep.ROLE, {BuilderStep.ROLE}
        self._views: dict[BuilderStep, PlanView] = {}
        self._stack, self._group = QStackedWidget(), QButtonGroup(self)
        self._buttons = {step: self._step_button(step) for step in BuilderStep}
        self._title, self._advice = label("", "title"), label("", "muted", wrap=True)
        self._back = button("Back", partial(self._go_by, -1), "back")
        self._next = button("Next", partial(self._go_by, 1), "next", "primary")
        self._back.setShortcut("Alt+Left")
        self._next.setShortcut("Alt+Right")
        rail = card("New character", column(*self._buttons.values(), gap=2), None)
        body = card("", self._title, self._advice, (self._stack, 1), row(self._back, None, self._next))
        self.lay_out(rail, (body, 1))
        self.planner.suggested.connect(self._go_to_finish)
        self._go(BuilderStep.ROLE)

    def start(self) -> None:
        self._seen = set()
        super().start()
        self._go(BuilderStep.ROLE)

    def show_plan(self) -> None:
        super().show_plan()
        self._views[self._step].show_plan(self.planner.plan)
        due = {x.step for x in plan_problems(self.campaign, self.planner.plan) if x.blocks or x.unfinished}
        for step, made in self._buttons.items():
            skipped = step is BuilderStep.ROLE and not self.planner.plan.classes
            if skipped or step not in self._seen or (step in due and step is self._step):
                set_icon(made, "ring", "muted")
            else:
                set_icon(made, *(("warning", "warning") if step in due else ("tick", "good")))

    def _step_button(self, step: BuilderStep) -> QPushButton:
        number = STEPS.index(step)
        made = button(f"{number}  {step}" if number else step, partial(self._go, step), role="step")
        made.setAccessibleName(f"Step: {step}")
        made.setCheckable(True)
        made.setMinimumWidth(made.fontMetrics().horizontalAdvance(made.text()) + 60)
        self._group.addButton(made)
        return made

    def _go_to_finish(self) -> None:
        self._seen = set(STEPS)
        self._go(BuilderStep.FINISH)
        if isinstance(name := self.focusWidget(), QLineEdit):
            name.selectAll()  # It is invented, so typing replaces it.

    def _go_by(self, steps: int) -> None:
        self._go(STEPS[STEPS.index(self._step) + steps])

    def _go(self, step: BuilderStep) -> None:
        if step not in self._views:
            self._views[step] = view = _VIEWS[STEPS.index(step)](self.planner)
            self._stack.addWidget(scrolling(column(view)))
        self._step = step
        self._seen.add(step)
        self._stack.setCurrentIndex(list(self._views).index(step))
        self._buttons[step].setChecked(True)
        self._title.setText("What do you want to be?" if step is BuilderStep.ROLE else step)
        self._advice.setText(self._views[step].advice)
        self._back.setEnabled(step is not STEPS[0])
        self._next.setVisible(step is not STEPS[-1])
        self.planner.refresh()
        if step is BuilderStep.FINISH:  # The name is all that it needs, so typing goes there.
            self._views[step].setFocus()
