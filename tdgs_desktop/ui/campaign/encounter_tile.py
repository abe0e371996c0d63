"""Draws an encounter as a tile, over a picture of its map."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPainterPath, QPen, QPixmap

from tdgs_desktop.printing.fonts import DISPLAY
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.ui.campaign.card_grid import CardDelegate, CardGrid
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.theme.colours import DARK, colours
from tdgs_desktop.ui.widgets.painting import CENTRE, draw_text, fill_rounded
from tdgs_desktop.ui.widgets.rows import Row

PICTURE = QSize(600, 420)
DELAY_MS = 50  # Pictures are made after the page has been painted, so that they never hold it up.


@dataclass(frozen=True)
class EncounterSummary:
    name: str
    foes: str
    state: str
    running: bool
    map: BattleMap | None


class EncounterTile(CardDelegate):
    def __init__(self, session: Session, grid: CardGrid) -> None:
        super().__init__(session, grid)
        self._requested: dict[Id, tuple[BattleMap, str]] = {}
        self._pictures: dict[Id, QPixmap] = {}

    def draw(self, painter: QPainter, card: QRect, row: Row, highlighted: bool) -> None:
        summary: EncounterSummary = row.value
        now, line, outline = colours(), self.line, QPainterPath()
        outline.addRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), 10, 10)
        top = card.adjusted(0, 0, 0, -round(2.3 * line) - 12)
        painter.fillPath(outline, QColor(now.card))
        painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
        painter.fillRect(top, QColor(now.hover))
        if picture := self._picture(summary.map):
            source = QRect(QPoint(), top.size().scaled(picture.size(), Qt.AspectRatioMode.KeepAspectRatio))
            source.moveCenter(picture.rect().center())
            painter.drawPixmap(top, picture, source)
        painter.fillRect(QRect(top.left(), top.bottom(), top.width(), 1), QColor(now.border))
        painter.setClipping(False)
        painter.strokePath(outline, QPen(QColor(now.accent if highlighted else now.border)))

        name = QRect(card.left() + 12, top.bottom() + 5, card.width() - 24, round(1.3 * line))
        draw_text(painter, name, summary.name, now.text, self._font(1.15, bold=True, family=DISPLAY))
        foes = QRect(name.left(), name.bottom(), name.width(), line)
        draw_text(painter, foes, summary.foes, now.muted, self._font(0.95))
        # The badge is the same in both themes, as it lies on the map.
        font = self._font(0.85, bold=True)
        width = QFontMetrics(font).horizontalAdvance(summary.state) + 18
        badge = QRect(card.left() + 10, card.top() + 10, width, line + 2)
        fill_rounded(painter, badge, DARK.accent if summary.running else DARK.window)
        ink = DARK.on_accent if summary.running else DARK.text
        draw_text(painter, badge, summary.state, ink, font, CENTRE)

    def _picture(self, battle_map: BattleMap | None) -> QPixmap | None:
        if battle_map is None:
            return None
        if self._requested.get(battle_map.id) != (wanted := (battle_map, colours().card)):
            self._requested[battle_map.id] = wanted
            QTimer.singleShot(DELAY_MS, self, partial(self._request_picture, battle_map))
        return self._pictures.get(battle_map.id)

    def _request_picture(self, battle_map: BattleMap) -> None:
        from tdgs_desktop.ui.canvas.thumbnail import thumbnail  # It loads all the drawing of maps.

        if self._grid.isVisible():
            thumbnail(
                self._grid, self._session, battle_map, PICTURE, partial(self._store_picture, battle_map.id)
            )
        else:  # The campaign may have been closed meanwhile.
            self._requested.pop(battle_map.id, None)

    def _store_picture(self, id: Id, picture: QPixmap) -> None:
        self._pictures[id] = picture
        self._grid.viewport().update()
