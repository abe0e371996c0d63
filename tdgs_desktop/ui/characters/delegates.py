"""Delegates that draw a list's rows as a name above a smaller line."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.ui.common.portraits import entity_picture
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.theme.colours import colours, health_colour
from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.emblem import emblem_picture
from tdgs_desktop.ui.widgets.painting import SMOOTH, draw_text, fill_rounded, scaled_font
from tdgs_desktop.ui.widgets.rows import Index, Row, RowView

BAR_HEIGHT = 6


class TwoLineDelegate(QStyledItemDelegate):
    """Draws a row as its name above a second line, which is the row's `value`."""

    def __init__(self, view: RowView) -> None:
        super().__init__(view)
        self._view = view
        view.setItemDelegate(self)
        view.setAllColumnsShowFocus(False)
        # The view would otherwise paint a square highlight behind the rounded one.
        view.setStyleSheet("QTreeView { show-decoration-selected: 0; } QTreeView::item { background: none; }")

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(40, 2 * self._view.fontMetrics().height() + 16)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        painter.setRenderHints(SMOOTH)
        if option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver):
            selected = option.state & QStyle.StateFlag.State_Selected
            colour = colours().selected if selected else colours().hover
            fill_rounded(painter, option.rect.adjusted(0, 1, 0, -1), colour, 8)
        self.paint_row(painter, option.rect.adjusted(8, 7, -8, -7), self._view.table.rows[index.row()])
        painter.restore()

    def paint_row(self, painter: QPainter, room: QRect, row: Row) -> None:
        if row.picture:
            painter.drawPixmap(room.topLeft(), emblem_picture(row.picture, room.height()))
            room = room.adjusted(room.height() + 8, 0, 0, 0)
        if row.icon:
            icon(row.icon, "accent").paint(painter, QRect(room.right() - 16, room.top(), 16, room.height()))
            room = room.adjusted(0, 0, -20, 0)
        self.paint_lines(painter, room, row.cells[0], row.value)

    def paint_lines(self, painter: QPainter, room: QRect, first: str, second: str) -> None:
        bold, small = scaled_font(self._view, bold=True), QFont(self._view.font())
        small.setPixelSize(max(9, self._view.fontInfo().pixelSize() - 1))
        align, one_line = Qt.AlignmentFlag, Qt.TextFlag.TextSingleLine
        draw_text(painter, room, first, colours().text, bold, align.AlignTop | one_line)
        draw_text(painter, room, second, colours().muted, small, align.AlignBottom | one_line)


class RosterDelegate(TwoLineDelegate):
    """Draws a row's entity with its portrait and health. Sheets are derived only for the rows in view."""

    def __init__(self, view: RowView, session: Session) -> None:
        super().__init__(view)
        self._session = session

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + QSize(0, BAR_HEIGHT)

    def paint_row(self, painter: QPainter, room: QRect, row: Row) -> None:
        entity: Entity = row.value
        sheet = sheet_of(self._session.campaign, entity)
        painter.setOpacity(0.55 if entity.archived else 1)
        painter.drawPixmap(room.topLeft(), entity_picture(self._session, entity, room.height()))
        text = room.adjusted(room.height() + 8, 0, 0, -BAR_HEIGHT)
        health = "Dead" if entity.dead else "Knocked out" * entity.knocked_out
        state = "Archived" if entity.archived else health
        kind = entity.type * (not (entity.is_player and sheet.title))
        self.paint_lines(painter, text, entity.name, " · ".join(filter(None, (state, kind, sheet.title))))
        most, bar = sheet.max_hp.total, QRectF(text.left(), room.bottom() - 3, text.width(), 3)
        fill_rounded(painter, bar, colours().border)
        bar.setWidth(round(bar.width() * entity.hp / max(1, most)))
        fill_rounded(painter, bar, health_colour(entity.hp, most))
