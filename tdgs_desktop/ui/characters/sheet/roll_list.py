"""The rolls made from a sheet, the latest first, each with its die."""

from math import cos, sin, tau

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.resolution import CRITICAL_NAMES, CheckResult
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.events import ActionRolled, CheckRolled, DamageRolled, Event
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.log import details_of, text_of
from tdgs_desktop.rules.views.wording.explaining import explanation
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.widgets.bubble import keep_uncovered
from tdgs_desktop.ui.widgets.controls import Elided, label, set_role, tip
from tdgs_desktop.ui.widgets.layouts import card, clear, column, panel, row, scrolling
from tdgs_desktop.ui.widgets.painting import CENTRE, SMOOTH, draw_text, scaled_font
from tdgs_desktop.workspace.notice import ChangeNotice

MOST_ROLLS = 10


class RollList(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rolls: list[
            tuple[Id, int, tuple[Event, ...]]
        ] = []  # Who rolled, a log line's id, and the events.
        self._last_line, self._undone = 0, set[int]()
        self._shown: list[tuple[Event, ...]] | None = None
        self._lines = column(gap=4)
        self._area = scrolling(column(self._lines, None))
        self.setLayout(column(card("", self._area)))
        keep_uncovered(self)
        session.changed.connect(self._forget_undone)

    def add(self, roller_id: Id, events: tuple[Event, ...]) -> None:
        self._rolls.insert(0, (roller_id, self._last_line, events))
        self.refresh_all()

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        rolls = [events for id, line, events in self._rolls if id == entity.id and line not in self._undone][
            :MOST_ROLLS
        ]
        if rolls != self._shown:
            self._shown = rolls
            clear(self._lines)
            for events in rolls:
                self._lines.addWidget(_roll_row(self.campaign, sheet, events, latest=events is rolls[0]))
            if not rolls:
                self._lines.addWidget(label("Your rolls appear here.", "muted"))
            self._area.verticalScrollBar().setValue(0)

    def _forget_undone(self, notice: ChangeNotice) -> None:
        logged = {line.id for line in notice.logged}
        self._last_line = max(logged, default=self._last_line)
        if (undone := (self._undone | notice.unlogged) - logged) != self._undone:
            self._undone = undone
            self.refresh_all()


class Die(QWidget):
    """A d20, with the face that it fell on."""

    def __init__(self, result: CheckResult, scale: float) -> None:
        super().__init__()
        self._result, self._scale = result, scale
        self.setAccessibleName(f"Rolled {result.face}")
        self.setFixedSize(QSize(1, 1) * round(1.5 * scale * self.fontMetrics().height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        radius, turns = self.width() / 2, [tau * corner / 6 for corner in range(6)]
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours().good if self._result.success else colours().bad))
            painter.drawPolygon([QPointF(1 + sin(x), 1 - cos(x)) * radius for x in turns])
            font = scaled_font(self, 0.85 * self._scale, bold=True)
            draw_text(painter, self.rect(), str(self._result.face), colours().card, font, CENTRE)


def _roll_row(campaign: Campaign, sheet: Sheet, events: tuple[Event, ...], latest: bool) -> QWidget:
    roll = next((each for each in events if isinstance(each, ActionRolled | CheckRolled)), None)
    rest = [text_of(each) for each in events if each is not roll]
    if roll is None:
        return label(" ".join(rest), "" if latest else "muted", wrap=True)
    result = roll.result
    outcome = "Success" if result.success else "Failure"
    if dealt := [sum(each.roll.scaled.values()) for each in events if isinstance(each, DamageRolled)]:
        outcome = f"{'Hit' if result.success else 'Miss'} for {dealt[0]}"
    if result.pips and latest:
        outcome += f", {CRITICAL_NAMES[result.pips - 1]} {'critical' if result.critical else 'fumble'}"
    verdict = label(outcome, "heading" if latest else "strong", wrap=latest)
    set_role(verdict, "good" if result.success else "bad", "tone")
    if latest:
        about = " ".join((f"{roll.name}, needed {result.check.needed}+.", *rest))
        made = panel(row(Die(result, 2), (column(verdict, label(about, wrap=True), gap=0), 1)))
    else:
        line = Elided("muted")
        line.setText(roll.name)
        made = panel(row(Die(result, 1), verdict, (line, 1), gap=6))
    logged = [text for each in events for text in (text_of(each), *details_of(each))]
    made.setToolTip(tip(*logged, *explanation(campaign, " ".join(logged), sheet)))
    return made
