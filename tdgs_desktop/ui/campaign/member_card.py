"""Draws one member of the party as a card."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from tdgs_desktop.printing.fonts import DISPLAY
from tdgs_desktop.rules.combat.encounter import Side
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.stats import Stat
from tdgs_desktop.rules.sums import Sum, signed
from tdgs_desktop.ui.campaign.glance import Chip, Glance
from tdgs_desktop.ui.theme.colours import SIDE_COLOURS, colours, health_colour
from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.emblem import emblem
from tdgs_desktop.ui.widgets.rows import Index, RowModel

GUTTER = 10
PADDING = 12
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class MemberCard(QStyledItemDelegate):
    """Every measure is in lines of text, so that it follows the text size."""

    def __init__(self, table: RowModel, picture: Callable[[Id | None], bytes | None], view: QWidget) -> None:
        super().__init__(view)
        self._table, self._view, self._picture = table, view, picture
        self._emblem = lru_cache(maxsize=64)(self._draw_emblem)
        self.compact = False  # Without the stats, so that a large party fits.
        self.size = self.least

    @property
    def least(self) -> QSize:
        line = self._view.fontMetrics().height()
        return QSize(19 * line, round((5.9 if self.compact else 8.5) * line) + 2 * PADDING + GUTTER)

    def switch(self, cell: QRect) -> QRect:
        """Where to click to mark someone absent or here."""
        line = self._view.fontMetrics().height()
        return QRect(cell.right() - GUTTER - PADDING - 4 * line, cell.top() + PADDING, 4 * line, line + 4)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self.size

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        member: Glance = self._table.rows[index.row()].value
        now, line = colours(), self._view.fontMetrics().height()
        card = option.rect.adjusted(0, 0, -GUTTER, -GUTTER)
        lit = option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus)
        edge = QPen(QColor(now.accent if lit else now.border))
        edge.setStyle(Qt.PenStyle.DashLine if member.absent else Qt.PenStyle.SolidLine)
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setPen(edge)
        painter.setBrush(QColor(now.window if member.absent else now.card))
        painter.drawRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), 10, 10)
        switch = self.switch(option.rect)
        self._chip(
            painter,
            switch,
            Chip("Absent", "close", "muted") if member.absent else Chip("Here", "tick", "good"),
        )
        painter.setOpacity(0.55 if member.absent else 1)

        inner = card.adjusted(PADDING, PADDING, -PADDING, -PADDING)
        side = round(4.3 * line)
        pixels = round(side * 2 * self._view.devicePixelRatio())
        painter.drawPixmap(
            QRect(inner.topLeft(), QSize(side, side)), self._emblem(member.name, member.portrait_id, pixels)
        )
        left, top = inner.left() + side + PADDING, inner.top()
        width = inner.right() - left
        name = QRect(left, top - 2, switch.left() - left - 6, round(1.4 * line))
        self._text(painter, name, member.name, now.text, self._font(1.3, bold=True, family=DISPLAY))
        self._text(painter, QRect(left, name.bottom(), width, line), member.calling, now.muted, self._font(1))
        figures = QRect(left, top + round(2.6 * line), width, line)
        self._text(painter, figures, f"{member.hp} / {member.most} HP", now.text, self._font(1, bold=True))
        self._text(painter, figures, f"{member.xp:,} XP", now.muted, self._font(1, bold=True), _RIGHT)
        self._bar(painter, QRectF(left, figures.bottom() + 5, width, 8), member)
        if not self.compact:
            strip = QRect(inner.left(), top + round(4.8 * line), inner.width(), 2 * line)
            self._stats(painter, strip, member.stats)
        self._chips(
            painter, QRect(inner.left(), inner.bottom() - line - 3, inner.width(), line + 4), member.chips
        )
        painter.restore()

    def _draw_emblem(self, name: str, portrait_id: Id | None, pixels: int) -> QPixmap:
        return emblem(name, SIDE_COLOURS[Side.PARTY], pixels, self._picture(portrait_id))

    def _font(self, scale: float, *, bold: bool = False, family: str = "") -> QFont:
        font = QFont(family or self._view.font().family())
        font.setPixelSize(round(self._view.fontInfo().pixelSize() * scale))
        font.setBold(bold)
        return font

    def _text(
        self,
        painter: QPainter,
        box: QRect,
        text: str,
        colour: str,
        font: QFont,
        align: Qt.AlignmentFlag = _LEFT,
    ) -> None:
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(
            box, align, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        )

    def _bar(self, painter: QPainter, box: QRectF, member: Glance) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours().hover))
        painter.drawRoundedRect(box, 4, 4)
        if member.hp > 0:
            box.setWidth(max(box.height(), box.width() * member.hp / max(member.hp, member.most)))
            painter.setBrush(QColor(health_colour(member.hp, member.most)))
            painter.drawRoundedRect(box, 4, 4)

    def _stats(self, painter: QPainter, box: QRect, stats: tuple[Sum, ...]) -> None:
        now, centre = colours(), Qt.AlignmentFlag.AlignCenter
        width, half = box.width() / len(stats), box.height() // 2
        for number, stat in enumerate(stats):
            cell = QRect(box.left() + round(number * width), box.top(), round(width), half)
            figure = signed(stat.total) if stat.label == Stat.LUK else str(stat.total)
            self._text(painter, cell, stat.label, now.muted, self._font(0.78, bold=True), centre)
            self._text(
                painter, cell.translated(0, half - 3), figure, now.text, self._font(1.1, bold=True), centre
            )

    def _chips(self, painter: QPainter, box: QRect, chips: tuple[Chip, ...]) -> None:
        font = self._font(0.9)
        if not chips:
            self._text(painter, box, "No conditions, and nothing spent", colours().muted, font)
        for number, chip in enumerate(chips):
            width = QFontMetrics(font).horizontalAdvance(chip.text) + box.height() + 12
            room = box.width() - (3 * box.height() if number < len(chips) - 1 else 0)
            if number and width > room:
                self._text(painter, box, f"+{len(chips) - number} more", colours().muted, font)
                return
            self._chip(painter, QRect(box.topLeft(), QSize(min(width, room), box.height())), chip)
            box = box.adjusted(min(width, room) + 5, 0, 0, 0)

    def _chip(self, painter: QPainter, box: QRect, chip: Chip) -> None:
        colour, side = getattr(colours(), chip.tone), box.height() - 8
        tint = QColor(colour)
        tint.setAlpha(28)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tint)
        painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
        icon(chip.icon, chip.tone).paint(painter, QRect(box.left() + 7, box.top() + 4, side, side))
        self._text(painter, box.adjusted(side + 11, 0, -4, 0), chip.text, colour, self._font(0.9))
