"""The drawn map. One widget paints only what is in view, so thousands of abilities cost no more than ten."""

from bisect import bisect_right
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.rules.sheet.learning_path import Access
from tdgs_desktop.ui.library.map.layout import Chart, Link, chart_of
from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.painting import draw_text, faded, scaled_font

MARKS = {
    Access.KNOWN: ("tick", "good"),
    Access.LEARNABLE: ("add", "accent"),
    Access.LOCKED: ("lock", "muted"),
}
EDGE, GAP, WIDEST = 14, 38, 230
_STEPS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
# How near the chosen character is to an ability, if there is one, and the line under its name.
StatusOf = Callable[[Ability], tuple[Access | None, str]]


class PrerequisiteDiagram(QWidget):
    picked = Signal(str)
    opened = Signal(str)

    def __init__(self, status_of: StatusOf) -> None:
        super().__init__()
        self.setAccessibleName("Prerequisite map")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.status_of = status_of
        self.chart, self.abilities = Chart(), dict[Id, Ability]()
        self.chosen: Id | None = None
        self._ancestors: set[Id] = set()  # The chosen one, and all that lead to it.
        self._firsts: list[int] = []

    def show_abilities(self, abilities: list[Ability]) -> None:
        self.chart, self.abilities = chart_of(abilities), {each.id: each for each in abilities}
        self._firsts = [first for _, first in self.chart.bands]
        narrowest = self.fontMetrics().horizontalAdvance("0" * 17) + GAP
        self.setMinimumSize(
            self.chart.columns * narrowest + 2 * EDGE - GAP, self._top(self.chart.rows) + EDGE
        )
        self.choose(self.chosen if self.chosen in self.abilities else None)

    def choose(self, id: Id | None) -> None:
        self.chosen, self._ancestors = id, set()
        fresh = {id} if id else set()
        while fresh:
            self._ancestors |= fresh
            fresh = {link.start for link in self.chart.links if link.end in fresh} - self._ancestors
        self.setAccessibleDescription(self.abilities[id].name if id else "")
        self.update()

    def box(self, id: Id) -> QRectF:
        column, row = self.chart.places[id]
        pitch = min(WIDEST + GAP, (self.width() - 2 * EDGE + GAP) // self.chart.columns)
        return QRectF(EDGE + column * pitch, self._top(row), pitch - GAP, self._line * 2 + 8)

    @property
    def _line(self) -> int:
        return self.fontMetrics().height()

    def _top(self, row: int) -> int:
        return row * (self._line * 2 + 16) + bisect_right(self._firsts, row) * (self._line + 22)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if id := next((id for id in self.chart.places if self.box(id).contains(event.position())), None):
            self.picked.emit(id)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.chosen and self.box(self.chosen).contains(event.position()):
            self.opened.emit(self.chosen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.chosen and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit(self.chosen)
        elif step := _STEPS.get(Qt.Key(event.key())):
            x, y = self.chart.places.get(self.chosen or "", (-step[0], -step[1]))
            ahead = [
                (abs(column - x) + 2 * abs(row - y), id)
                for id, (column, row) in self.chart.places.items()
                if (column - x) * step[0] + (row - y) * step[1] > 0
            ]
            if ahead:
                self.picked.emit(min(ahead)[1])
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        now, places, rows = colours(), self.chart.places, range(self.chart.rows)
        first = bisect_right(rows, event.rect().top(), key=self._top) - 1
        last = bisect_right(rows, event.rect().bottom(), key=self._top)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for title, row in self.chart.bands:
                if first <= row <= last:
                    y = self._top(row) - self._line - 6
                    if row:
                        painter.fillRect(QRectF(EDGE, y - 9, self.width() - 2 * EDGE, 1), QColor(now.border))
                    heading = QRectF(EDGE, y, self.width() - 2 * EDGE, self._line)
                    draw_text(painter, heading, title, now.text, scaled_font(self, bold=True))
            for link in sorted(self.chart.links, key=lambda link: link.end in self._ancestors):
                ends = places[link.start][1], places[link.end][1]
                if min(ends) <= last and max(ends) >= first:
                    self._draw_link(painter, link)
            for id, (_, row) in places.items():
                if first <= row <= last:
                    self._draw_ability(painter, self.abilities[id])

    def _draw_link(self, painter: QPainter, link: Link) -> None:
        one, other, highlighted = self.box(link.start), self.box(link.end), link.end in self._ancestors
        start, end = QPointF(one.right(), one.center().y()), QPointF(other.left(), other.center().y())
        lane, main = end.y(), self.chart.places[link.start] == self.chart.lanes[link.end]
        if not main:  # It keeps to the gutter between two rows, and so passes behind no ability.
            side = -1 if start.y() < end.y() else 1
            end += QPointF(0, side * other.height() / 3)
            lane = end.y() if end.x() - start.x() <= GAP else lane + side * (other.height() / 2 + 4)
        path = QPainterPath(start)
        path.cubicTo(start + QPointF(16, 0), QPointF(start.x() + 4, lane), QPointF(start.x() + 26, lane))
        if lane != end.y():
            path.lineTo(end.x() - GAP + 6, lane)
            path.cubicTo(QPointF(end.x() - 18, lane), end - QPointF(22, 0), end - QPointF(8, 0))
        path.lineTo(end - QPointF(5, 0))
        colour = QColor(colours().accent if highlighted else colours().muted)
        style = Qt.PenStyle.DashLine if link.any_of_line else Qt.PenStyle.SolidLine
        painter.strokePath(path, QPen(colour, 2 if highlighted else 1, style))
        head = QPainterPath(end)
        head.lineTo(end + QPointF(-7, -4))
        head.lineTo(end + QPointF(-7, 4))
        painter.fillPath(head, colour)
        # A label keeps to the side of its arrow on which no other arrives.
        rows = (self.chart.places[x.start][1] for x in self.chart.links if x.end == link.end and x != link)
        below = end.y() > other.center().y() or (
            main and any(row < self.chart.places[link.end][1] for row in rows)
        )
        place = QRectF(end.x() - 19, end.y() + (2 if below else -self._line - 2), 20, self._line)
        draw_text(painter, place, link.label, colour.name(), scaled_font(self, 0.8))

    def _draw_ability(self, painter: QPainter, ability: Ability) -> None:
        now, box, (state, note) = colours(), self.box(ability.id), self.status_of(ability)
        picture, tone = MARKS[state] if state else (ability.type.lower(), "muted")
        locked, chosen = state is Access.LOCKED, ability.id == self.chosen
        rim = now.accent if chosen else now.border if locked or not state else getattr(now, tone)
        fill = QColor(now.selected if chosen else now.window if locked else now.field)
        style = Qt.PenStyle.DashLine if locked and not chosen else Qt.PenStyle.SolidLine
        painter.setPen(QPen(QColor(rim), 2.5 if chosen else 1, style))
        painter.setBrush(fill)
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
        if state is Access.KNOWN:
            painter.setBrush(faded(now.good, 40))
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
        name = QRectF(box.left() + 8, box.top() + 4, box.width() - 11, self._line)
        font = scaled_font(self, 0.95, bold=not locked)
        draw_text(painter, name, ability.name, now.muted if locked else now.text, font)
        icon(picture, tone).paint(painter, int(name.left()), int(name.bottom() + self._line / 2 - 7), 13, 13)
        below = name.adjusted(17, self._line, 0, self._line)
        draw_text(painter, below, note, getattr(now, tone), scaled_font(self, 0.85))
