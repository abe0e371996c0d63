"""Draws one member of the party as a card."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from tdgs_desktop.printing.fonts import DISPLAY
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.sums import Sum
from tdgs_desktop.ui.campaign.card_grid import GUTTER, CardDelegate
from tdgs_desktop.ui.campaign.member_summary import Chip, MemberSummary
from tdgs_desktop.ui.common.portraits import round_picture
from tdgs_desktop.ui.theme.colours import colours, health_colour
from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.emblem import emblem_picture
from tdgs_desktop.ui.widgets.painting import CENTRE, RIGHT, draw_text, faded, fill_rounded
from tdgs_desktop.ui.widgets.rows import Row

PADDING = 12


class MemberCard(CardDelegate):
    compact = False  # Without the stats, so that a large party fits.

    @property
    def min_size(self) -> QSize:
        return QSize(19 * self.line, round((5.9 if self.compact else 8.5) * self.line) + 2 * PADDING + GUTTER)

    def switch(self, cell: QRect) -> QRect:
        """The part of a card that is clicked to mark someone absent or here."""
        width = 4 * self.line
        return QRect(cell.right() - GUTTER - PADDING - width, cell.top() + PADDING, width, self.line + 4)

    def draw(self, painter: QPainter, card: QRect, row: Row, highlighted: bool) -> None:
        member: MemberSummary = row.value
        now, line = colours(), self.line
        edge = QPen(QColor(now.accent if highlighted else now.border))
        edge.setStyle(Qt.PenStyle.DashLine if member.absent else Qt.PenStyle.SolidLine)
        painter.setPen(edge)
        painter.setBrush(QColor(now.window if member.absent else now.card))
        painter.drawRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), 10, 10)
        switch = self.switch(card.adjusted(0, 0, GUTTER, GUTTER))
        presence = Chip("Absent", "close", "muted") if member.absent else Chip("Here", "tick", "good")
        self._chip(painter, switch, presence)
        painter.setOpacity(0.55 if member.absent else 1)

        inner = card.adjusted(PADDING, PADDING, -PADDING, -PADDING)
        side = round(4.3 * line)
        pixels = round(side * self._grid.devicePixelRatio())
        picture = round_picture(self._session, member.look, pixels)
        painter.drawPixmap(QRect(inner.topLeft(), QSize(side, side)), picture)
        left, top = inner.left() + side + PADDING, inner.top()
        width = inner.right() - left
        name = QRect(left, top - 2, switch.left() - left - 6, round(1.4 * line))
        draw_text(painter, name, member.name, now.text, self._font(1.3, bold=True, family=DISPLAY))
        draw_text(painter, QRect(left, name.bottom(), width, line), member.subtitle, now.muted, self._font(1))
        figures = QRect(left, top + round(2.6 * line), width, line)
        draw_text(painter, figures, f"{member.hp} / {member.max_hp} HP", now.text, self._font(1, bold=True))
        draw_text(painter, figures, f"{member.xp:,} XP", now.muted, self._font(1, bold=True), RIGHT)
        self._bar(painter, QRectF(left, figures.bottom() + 5, width, 8), member)
        if not self.compact:
            strip = QRect(inner.left(), top + round(4.8 * line), inner.width(), 2 * line)
            self._stats(painter, strip, member.stats)
        self._chips(
            painter, QRect(inner.left(), inner.bottom() - line - 3, inner.width(), line + 4), member.chips
        )

    def _bar(self, painter: QPainter, box: QRectF, member: MemberSummary) -> None:
        fill_rounded(painter, box, colours().hover)
        if member.hp > 0:
            box.setWidth(max(box.height(), box.width() * member.hp / max(member.hp, member.max_hp)))
            fill_rounded(painter, box, health_colour(member.hp, member.max_hp))

    def _stats(self, painter: QPainter, box: QRect, stats: tuple[Sum, ...]) -> None:
        now = colours()
        width, half = box.width() / len(stats), box.height() // 2
        for number, (stat, total) in enumerate(zip(Stat, stats, strict=True)):
            cell = QRect(box.left() + round(number * width), box.top(), round(width), half)
            figure = stat.text(total.total)
            draw_text(painter, cell, stat, now.muted, self._font(0.78, bold=True), CENTRE)
            draw_text(
                painter, cell.translated(0, half - 3), figure, now.text, self._font(1.1, bold=True), CENTRE
            )

    def _chips(self, painter: QPainter, box: QRect, chips: tuple[Chip, ...]) -> None:
        font = self._font(0.9)
        if not chips:
            draw_text(painter, box, "No conditions, and nothing spent", colours().muted, font)
        for number, chip in enumerate(chips):
            width = QFontMetrics(font).horizontalAdvance(chip.text) + box.height() + 12
            room = box.width() - (3 * box.height() if number < len(chips) - 1 else 0)
            if number and width > room:
                draw_text(painter, box, f"+{len(chips) - number} more", colours().muted, font)
                return
            self._chip(painter, QRect(box.topLeft(), QSize(min(width, room), box.height())), chip)
            box = box.adjusted(min(width, room) + 5, 0, 0, 0)

    def _chip(self, painter: QPainter, box: QRect, chip: Chip) -> None:
        colour, side = getattr(colours(), chip.tone), box.height() - 8
        fill_rounded(painter, box, faded(colour, 28))
        place = QRect(box.left() + 7, box.top() + 4, side, side)
        if chip.condition:
            painter.drawPixmap(place.adjusted(-2, -2, 2, 2), emblem_picture(chip.condition, side + 4))
        else:
            icon(chip.icon, chip.tone).paint(painter, place)
        draw_text(painter, box.adjusted(side + 11, 0, -4, 0), chip.text, colour, self._font(0.9))
