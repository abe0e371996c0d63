"""The list of characters, each with a portrait and a health bar."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyleOptionViewItem

from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.ui.characters.two_lines import TwoLineDelegate
from tdgs_desktop.ui.common.portraits import face
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.theme.colours import colours, health_colour
from tdgs_desktop.ui.widgets.rows import Index, Row, RowView

BAR_HEIGHT = 6


class RosterDelegate(TwoLineDelegate):
    """Draws the entity that is a row's `value`. Sheets are derived only for the rows in view."""

    def __init__(self, view: RowView, session: Session) -> None:
        super().__init__(view)
        self._session = session

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + QSize(0, BAR_HEIGHT)

    def paint_row(self, painter: QPainter, room: QRect, row: Row) -> None:
        entity: Entity = row.value
        sheet = sheet_of(self._session.campaign, entity)
        painter.setOpacity(0.55 if entity.archived else 1)
        painter.drawPixmap(room.topLeft(), face(self._session, entity, room.height()))
        text = room.adjusted(room.height() + 8, 0, 0, -BAR_HEIGHT)
        state = (
            "Archived" if entity.archived else "Dead" if entity.dead else "Knocked out" * entity.knocked_out
        )
        kind = entity.type * (not (entity.is_player and sheet.title))
        self.paint_lines(painter, text, entity.name, " · ".join(filter(None, (state, kind, sheet.title))))
        most, bar = sheet.max_hp.total, QRect(text.left(), room.bottom() - 3, text.width(), 3)
        painter.setPen(Qt.PenStyle.NoPen)
        for share, colour in (
            (1.0, colours().border),
            (entity.hp / max(1, most), health_colour(entity.hp, most)),
        ):
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(
                QRect(bar.left(), bar.top(), round(bar.width() * share), bar.height()), 1.5, 1.5
            )
