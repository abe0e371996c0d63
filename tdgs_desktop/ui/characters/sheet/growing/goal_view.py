"""The steps to the ability that a character is working towards."""

from PySide6.QtWidgets import QLabel, QWidget

from tdgs_desktop.rules.commands.advancement import BuyLevels, BuyStat
from tdgs_desktop.rules.commands.characters import SetEntityField
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ability, ClassRequired, StatRequired
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.growing.goal import goal_plan
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.controls import Handler, button, label, literal, show_text
from tdgs_desktop.ui.widgets.gauge import Gauge
from tdgs_desktop.ui.widgets.layouts import clear, column, row
from tdgs_desktop.ui.widgets.popover import Popover

MOST_STEPS = 20


def open_goal(session: Session, entity_id: Id, near: QWidget) -> None:
    view = GoalView(session)
    view.entity_id = entity_id
    view.dropped = Popover(near, "Goal", column(view)).dismiss


class GoalButton(EntityView):
    """The goal and its progress, which a click opens. With no goal, it shows nothing."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._chip = button("Goal", lambda: open_goal(session, self.entity_id, self._chip), "star", "chip")
        self.setLayout(row(self._chip, margin=3))

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        self._chip.setVisible(entity.goal_id is not None)
        if entity.goal_id:
            goal = self.campaign.entry(Ability, entity.goal_id)
            plan = goal_plan(self.campaign, entity, goal)
            saved = f", {min(max(0, entity.xp), plan.xp):,} of {plan.xp:,} XP saved" * bool(plan.xp)
            self._chip.setText(literal(f"Goal: {shortened(goal.name, 20)}, {plan.progress}{saved}"))


class GoalView(EntityView):
    dropped: Handler

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._title, self._gauge, self._steps = (
            label("", "heading", wrap=True),
            Gauge("Progress"),
            column(gap=4),
        )
        self._total, self._notes = label("", "strong", wrap=True), label("", "muted", wrap=True)
        self._drop = button("Drop this goal", self._drop_goal, role="quiet")
        foot = row((self._total, 1), self._drop)
        self.setLayout(column(self._title, self._gauge, self._steps, self._notes, foot))
        self.setMinimumWidth(27 * self.fontMetrics().height())

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        clear(self._steps)
        if entity.goal_id is None:
            self.dropped()
            return
        ability = self.campaign.entry(Ability, entity.goal_id)
        plan = goal_plan(self.campaign, entity, ability)
        self._title.setText(f"{ability.name}: {plan.progress}")
        self._gauge.show_share(len(plan.done) if plan.steps else 1, plan.length if plan.steps else 1, "good")
        if text := ", ".join(plan.done):
            tick = QLabel(pixmap=icon("tick", "good").pixmap(14))
            self._steps.addLayout(row(tick, (label(text, "muted", wrap=True), 1)))
        first = True  # Each price counts on the purchases above it, so only the first can be bought here.
        for number, (step, xp) in enumerate(plan.steps[:MOST_STEPS], 1):
            price: QWidget = label(f"{xp:,} XP", "strong") if step.buys else label("Ask the GM", "warning")
            if step.buys and first:
                price, first = (
                    button(f"Buy for {xp:,} XP", self.handler(self._purchase(step.buys), self._total)),
                    False,
                )
            mark = label(f"{number}.", "strong")
            mark.setMinimumWidth(mark.fontMetrics().horizontalAdvance("00. "))
            self._steps.addLayout(row(mark, (label(step.text, wrap=True), 1), price))
        more = len(plan.steps) - MOST_STEPS
        show_text(self._notes, f"… and {more} more. " * (more > 0) + " ".join(plan.notes))
        self._total.setText(f"{plan.xp:,} XP in all; you have {entity.xp:,}." if plan.xp else "")

    def _purchase(self, needed: StatRequired | ClassRequired) -> Command:
        if isinstance(needed, ClassRequired):
            return BuyLevels(self.entity_id, needed.class_id, needed.level)
        return BuyStat(self.entity_id, needed.stat, needed.value - self.sheet.base(needed.stat).total)

    def _drop_goal(self) -> None:
        self.session.perform(SetEntityField(self.entity_id, "goal_id", None), self._drop)
