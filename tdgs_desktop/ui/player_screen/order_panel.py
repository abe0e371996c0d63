"""The round, the order and the latest rolls, sized to be read from across a room."""

from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from tdgs_desktop.printing.fonts import BODY, DISPLAY
from tdgs_desktop.rules.views.encounter_view import EncounterView, Token
from tdgs_desktop.ui.canvas.token_art import token_art, token_text
from tdgs_desktop.ui.player_screen.fonts import screen_font
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.theme.colours import DARK
from tdgs_desktop.ui.widgets.painting import SMOOTH, draw_text

ART = 128


class OrderPanel(QWidget):
    """Draws the order and the rolls. It is dark in both themes, and its text grows with the screen."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("The order and the rolls")
        self._session, self.encounter_view = session, EncounterView()
        self._art: dict[Token, QPixmap] = {}

    def show_view(self, encounter_view: EncounterView) -> None:
        fighting = tuple(token for token in encounter_view.tokens if not token.waiting)
        self.encounter_view = encounter_view = replace(encounter_view, tokens=fighting)
        self._art = {token: self._art[token] for token in encounter_view.tokens if token in self._art}
        self.setAccessibleDescription(
            "\n".join((*(f"{x.name}: {token_text(x)}" for x in encounter_view.tokens), *encounter_view.log))
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        view, beside_map = self.encounter_view, self.encounter_view.board is not None
        down, across = (46, 19) if beside_map else (28, 48)
        unit = min(self.height() / down, self.width() / across)
        room = QRectF(self.rect()).adjusted(unit, unit * 0.6, -unit, -unit)
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            painter.fillRect(self.rect(), QColor(DARK.window))
            if not view.tokens:
                return
            title = f"Round {view.round}" if view.round else "At the table"
            heading = QRectF(room.x(), room.y(), room.width(), unit * 3)
            draw_text(painter, heading, title, DARK.accent, screen_font(DISPLAY, unit * 1.8))
            order, log = room.adjusted(0, unit * 3.2, 0, 0), room.adjusted(0, unit * 3.2, 0, 0)
            if beside_map:
                order.setHeight(
                    min(order.height() * (0.68 if view.log else 1), len(view.tokens) * unit * 3.1)
                )
                log.setTop(order.bottom() + unit)
            elif view.log:
                order.setWidth(room.width() * 0.56)
                log.setLeft(order.right() + unit * 2)
            self._draw_order(painter, order, unit)
            self._draw_log(painter, log, unit)

    def _draw_order(self, painter: QPainter, room: QRectF, unit: float) -> None:
        tokens = self.encounter_view.tokens
        tall = max(unit * 2.5, min(unit * 3.6, room.height() / len(tokens)))
        fit = max(1, int(room.height() / tall + 0.01))
        if len(tokens) > fit:  # Start from whoever's turn it is, so that those next up are the ones shown.
            now = next((number for number, token in enumerate(tokens) if token.current), 0)
            tokens = (tokens[now:] + tokens[:now])[: max(1, fit - 1)]
            rest = QRectF(room.x(), room.y() + len(tokens) * tall, room.width(), tall * 0.7)
            left_out = len(self.encounter_view.tokens) - len(tokens)
            draw_text(painter, rest, f"and {left_out} more", DARK.muted, screen_font(BODY, unit * 0.9))
        for number, token in enumerate(tokens):
            box = QRectF(room.x(), room.y() + number * tall, room.width(), tall * 0.92)
            painter.setPen(QColor(DARK.accent) if token.current else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(DARK.selected if token.current else DARK.card))
            painter.drawRoundedRect(box, unit / 2, unit / 2)
            if token not in self._art:
                plain = token._replace(current=False, status=())
                self._art[token] = token_art(plain, ART, self._session.workspace.picture(token.portrait_id))
            side = box.height() * 0.86
            portrait_box = QRectF(box.x() + unit * 0.3, box.center().y() - side / 2, side, side)
            painter.drawPixmap(portrait_box, self._art[token], QRectF(0, 0, ART, ART))
            words = box.adjusted(side + unit * 0.8, tall * 0.04, -unit * 0.4, -tall * 0.4)
            name = f"› {token.name}" if token.current else token.name
            ink, below = DARK.muted if token.down else DARK.text, words.translated(0, tall * 0.38)
            draw_text(painter, words, name, ink, screen_font(DISPLAY, tall * 0.34))
            draw_text(painter, below, token_text(token), DARK.muted, screen_font(BODY, tall * 0.26))

    def _draw_log(self, painter: QPainter, room: QRectF, unit: float) -> None:
        """Draws as many log lines as fit, the latest first."""
        flags = Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap
        painter.setFont(screen_font(BODY, unit * 0.95))
        for age, line in enumerate(reversed(self.encounter_view.log)):
            needed = painter.boundingRect(room, flags, line)
            if needed.height() > room.height():
                break
            painter.setPen(QColor(DARK.text if age < 3 else DARK.muted))
            painter.drawText(room, flags, line)
            room.setTop(needed.bottom() + unit * 0.4)
