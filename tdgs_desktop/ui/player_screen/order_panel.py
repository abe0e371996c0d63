"""Who is up, who is next, the rest of the order and the latest of the log, to be read from across a room."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QLinearGradient, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tdgs_desktop.printing.fonts import BODY, DISPLAY
from tdgs_desktop.rules.views.encounter_view import HEALTH_QUARTERS, EncounterView
from tdgs_desktop.rules.views.players.turn_order import OrderRow, TurnOrder, row_name
from tdgs_desktop.ui.canvas.token_art import health_ink, token_text
from tdgs_desktop.ui.player_screen.fonts import screen_font
from tdgs_desktop.ui.player_screen.portraits import Portraits
from tdgs_desktop.ui.theme.colours import DARK
from tdgs_desktop.ui.widgets.painting import RIGHT, SMOOTH, draw_line, draw_text, fill_rounded

# The panel is laid out as if it were 1,000 tall.
NOW, NEXT, ROW, GAP, LOG = 208, 120, 70, 10, 170
MOST_BARS = 12


class OrderPanel(QWidget):
    """The order and the log, beside the players' map.

    It is dark in both themes, and its text grows with the screen.
    """

    def __init__(self, parent: QWidget, portraits: Portraits) -> None:
        super().__init__(parent)
        self.setAccessibleName("The order and the rolls")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._portraits, self.encounter_view, self.order = portraits, EncounterView(), TurnOrder()

    def describe(self, view: EncounterView) -> None:
        lines = (f"{each.name}: {token_text(each)}" for each in view.tokens if not each.waiting)
        self.setAccessibleDescription("\n".join((_title(view), *lines, *view.log)))

    def show_view(self, view: EncounterView, order: TurnOrder) -> None:
        shown, self.encounter_view = self.encounter_view, view
        if (shown.round, shown.log, bool(shown.board), self.order) != (
            view.round, view.log, bool(view.board), order,
        ):  # fmt: skip
            self.order = order
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        view, (now, to_come, others) = self.encounter_view, self.order
        beside_map = view.board is not None
        scale = min(
            self.height() / (1000 if beside_map else 700), self.width() / (420 if beside_map else 1100)
        )
        room = QRectF(0, 0, self.width() / scale, self.height() / scale).adjusted(20, 12, -20, -16)
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            painter.fillRect(self.rect(), QColor(DARK.window))
            painter.scale(scale, scale)
            if not any(self.order):
                return
            draw_text(painter, _cut(room, 62), _title(view), DARK.accent, screen_font(DISPLAY, 44))
            rows = room
            if not beside_map:  # Two columns, above the caption.
                room.adjust(0, 0, -room.width() / 2 - 15, -130)
                rows = room.translated(room.width() + 30, 0)
            if now:
                self._draw_large(painter, _cut(room, NOW), now, is_now=True)
            if now and to_come:
                self._draw_large(painter, _cut(room, NEXT), to_come[0], is_now=False)
            rest = [(row, True) for row in to_come[bool(now) :]] + [(row, not view.round) for row in others]
            fit = max(1, int((rows.height() - LOG * bool(beside_map and view.log)) / (ROW + GAP)))
            for row, bright in rest[:fit]:
                painter.setOpacity(1 if bright else 0.68)
                self._draw_row(painter, _cut(rows, ROW), row)
            painter.setOpacity(1)
            if len(rest) > fit:
                draw_text(painter, _cut(rows, 30), f"and {len(rest) - fit} more", DARK.muted, _body(26))
            self._draw_log(painter, room.adjusted(4, 8, 0, 0))

    def _draw_large(self, painter: QPainter, box: QRectF, row: OrderRow, *, is_now: bool) -> None:
        word, token = "NOW" if is_now else "NEXT", row[0]
        wash = QLinearGradient(box.topLeft(), box.bottomRight())
        wash.setStops([(0, QColor(token.look.colour).darker(135 if is_now else 240)), (1, QColor(DARK.card))])
        painter.setPen(QPen(QColor(DARK.accent), 4) if is_now else Qt.PenStyle.NoPen)
        painter.setBrush(wash)
        painter.drawRoundedRect(box, 20, 20)
        side, name = 116 if is_now else 96, row_name(row)
        self._draw_portrait(painter, QRectF(box.x() + 12, box.y() + 12, side, side), row)
        words = box.adjusted(side + 24, 10 if is_now else 6, -18, 0)
        draw_text(painter, _cut(words, 36 if is_now else 32, 0), word, DARK.accent, _body(27, True))
        if is_now:  # The name has the card's whole width.
            draw_text(painter, _cut(words, 40, 8), _state(row), DARK.text, _body(30))
            _draw_health(painter, _cut(words, 16), row)
            words = box.adjusted(18, side + 10, -14, -6)
            _draw_name(painter, words, name, 56)
        else:
            _draw_name(painter, _cut(words, 52, 4), name, 42)
            _draw_health(painter, _cut(words, 11), row)

    def _draw_row(self, painter: QPainter, box: QRectF, row: OrderRow) -> None:
        fill_rounded(painter, box, DARK.card, 14)
        self._draw_portrait(painter, QRectF(box.x() + 8, box.y() + 3, 64, 64), row)
        words, name = box.adjusted(84, 4, -16, 0), row_name(row)
        line = _cut(words, 44, 2)
        if len(row) == 1 and row[0].hp:
            draw_text(painter, line, str(row[0].hp[0]), DARK.text, _body(30, True), RIGHT)
            line.setRight(line.right() - painter.fontMetrics().horizontalAdvance(f" {row[0].hp[0]}"))
        _draw_name(painter, line, name, 33)
        _draw_health(painter, _cut(words, 9), row)

    def _draw_portrait(self, painter: QPainter, box: QRectF, row: OrderRow) -> None:
        token = row[0] if len(row) == 1 else row[0]._replace(name=row_name(row) + " ", icons=(), down=False)
        self._portraits.draw(painter, box, token)

    def _draw_log(self, painter: QPainter, room: QRectF) -> None:
        """Draws as many log lines as fit, the latest first."""
        flags = Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap
        painter.setFont(_body(28))
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        for age, line in enumerate(reversed(self.encounter_view.log)):
            painter.setPen(QColor(DARK.muted if age else DARK.text))
            needed = painter.boundingRect(room, flags, line)
            if needed.height() > room.height():
                break
            painter.drawText(_cut(room, needed.height(), 8), flags, line)


def _title(view: EncounterView) -> str:
    return f"Round {view.round}" if view.round else "At the table"


def _body(pixels: int, bold: bool = False) -> QFont:
    return screen_font(BODY, pixels, bold=bold)


def _draw_name(painter: QPainter, box: QRectF, name: str, pixels: int) -> None:
    """A long name shrinks first, and then loses its middle and not its number."""
    needed = QFontMetricsF(screen_font(DISPLAY, pixels)).horizontalAdvance(name)
    painter.setFont(screen_font(DISPLAY, pixels * max(0.6, min(1, 0.96 * box.width() / max(1, needed)))))
    painter.setPen(QColor(DARK.text))
    draw_line(painter, box.adjusted(0, -8, 0, 8), name, cut=Qt.TextElideMode.ElideMiddle)


def _cut(room: QRectF, tall: float, gap: float = GAP) -> QRectF:
    """Takes a strip off the top of the room."""
    strip = QRectF(room.x(), room.y(), room.width(), tall)
    room.setTop(strip.bottom() + gap)
    return strip


def _state(row: OrderRow) -> str:
    if len(row) == 1:
        return f"{row[0].hp[0]} of {row[0].hp[1]} HP" if row[0].hp else row[0].health.capitalize()
    hurt = sum(each.health != "unhurt" for each in row)
    return f"{hurt} hurt" if hurt else "Unhurt"


def _draw_health(painter: QPainter, box: QRectF, row: OrderRow) -> None:
    """A bar for each of the row: exact for the party, and by quarters for others."""
    gap, shown = box.height() * 0.6, row[:MOST_BARS]
    wide = (box.width() + gap) / len(shown) - gap
    for number, token in enumerate(shown):
        left, most = token.hp or (HEALTH_QUARTERS[token.health], 4)
        bar = QRectF(box.x() + number * (wide + gap), box.y(), wide, box.height())
        fill_rounded(painter, bar, DARK.bar)
        if left > 0:
            bar.setWidth(max(box.height(), wide * left / max(1, most)))
            fill_rounded(painter, bar, health_ink(left, most))
