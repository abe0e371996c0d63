"""Lends the window's drawing of a map to the printed pages, which cannot import it."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from tdgs_desktop.exchange.maps.pictures import picture_size
from tdgs_desktop.printing.documents import Document, Pictures
from tdgs_desktop.printing.gm.kit import encounter_kit
from tdgs_desktop.printing.gm.map_tiles import MapImage
from tdgs_desktop.printing.paper import Paper
from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.views.thing_marks import MarkKind, ThingMark
from tdgs_desktop.ui.canvas.drawing import CELL, region
from tdgs_desktop.ui.canvas.map_background import MapBackground
from tdgs_desktop.ui.canvas.palette import INK, PAPER
from tdgs_desktop.ui.canvas.pictures import Picture, read_image
from tdgs_desktop.ui.canvas.thing_art import badge_of
from tdgs_desktop.ui.widgets.painting import SMOOTH

_WIDEST = 6000  # Pixels. More would only fill the memory.


def kit_of(campaign: Campaign, encounter_id: Id, paper: Paper, pictures: Pictures) -> Document:
    board, picture, unread = Fight(campaign, encounter_id).board, None, []
    if board and board.map.picture_id:
        try:
            data = pictures(board.map.picture_id) or b""
            picture = Picture((read_image(data, _WIDEST),), picture_size(data))
        except Refusal:
            unread.append(f"The picture of {board.map.name} could not be read, and is left out.")
    kit = encounter_kit(campaign, encounter_id, paper, pictures, partial(_map_image, picture))
    return Document(kit.title, kit.pages, [*unread, *kit.left_out])


def _map_image(
    picture: Picture | None, board: Board, marks: Sequence[ThingMark], covered: Collection[Square]
) -> MapImage:
    background = MapBackground(for_players=True)
    background.bare_ground = PAPER
    background.show(board, picture, None)

    def image(squares: QRectF, pixels: float) -> QImage:
        made = QImage((squares.size() * pixels).toSize(), QImage.Format.Format_RGB32)
        seen = QRectF(squares.topLeft() * CELL, squares.size() * CELL)
        with QPainter(made) as painter:
            painter.setRenderHints(SMOOTH)
            painter.scale(made.width() / seen.width(), made.height() / seen.height())
            painter.translate(-seen.topLeft())
            background.draw(painter, seen)
            if board.map.has_rock:  # Rock is nearly black, which would soak the page.
                painter.fillRect(seen, QColor(255, 255, 255, 85))
            for badge in (badge_of(each) for each in marks if each.kind is not MarkKind.ROOM):
                painter.drawPixmap(badge.sceneBoundingRect(), badge.pixmap(), QRectF(badge.pixmap().rect()))
            if picture:  # Without one, what is secret is simply not on the board.
                painter.fillPath(region(covered), QColor(INK))
        return made

    return image
