"""Lends the window's drawing of a map to the printed pages, which cannot import it."""

from collections.abc import Collection, Sequence
from functools import partial
from math import log

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPainterPathStroker, qGray

from tdgs_desktop.exchange.maps.pictures import picture_size
from tdgs_desktop.printing.documents import Document, Pictures
from tdgs_desktop.printing.gm.kit import encounter_kit
from tdgs_desktop.printing.gm.map_tiles import MapImage
from tdgs_desktop.printing.paper import Paper
from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Square, with_neighbours
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.views.thing_marks import MarkKind, ThingMark
from tdgs_desktop.ui.canvas.drawing import CELL, cell_rect, region, scene_point
from tdgs_desktop.ui.canvas.map_background import MapBackground
from tdgs_desktop.ui.canvas.palette import PAPER
from tdgs_desktop.ui.canvas.pictures import Picture, read_image
from tdgs_desktop.ui.canvas.thing_art import badge_of
from tdgs_desktop.ui.widgets.painting import SMOOTH

_WIDEST = 6000  # Pixels. More would only fill the memory.
_PRINTS_WELL = 0.56  # A picture's mean lightness, from 0 to 1. A darker one is a blot in grey.
_MOST_GAMMA = 2.0  # Beyond it, the colours wash out.
_PICTURED_WALL = 0.36  # How thick a picture is taken to draw its walls, in squares.


def kit_of(campaign: Campaign, encounter_id: Id, paper: Paper, pictures: Pictures) -> Document:
    board, picture, unread = Fight(campaign, encounter_id).board, None, []
    if board and board.map.picture_id:
        try:
            data = pictures(board.map.picture_id) or b""
            picture = Picture((_lightened(read_image(data, _WIDEST)),), picture_size(data))
        except Refusal:
            unread.append(f"The picture of {board.map.name} could not be read, and is left out.")
    kit = encounter_kit(campaign, encounter_id, paper, pictures, partial(_map_image, picture))
    return Document(kit.title, kit.pages, [*unread, *kit.left_out])


def _lightened(image: QImage) -> QImage:
    """A picture with its shadows raised for paper. One that is light enough is left as it is."""
    lightness = qGray(_mean_colour(image).rgb()) / 255
    if not 0 < lightness < _PRINTS_WELL:
        return image
    gamma = min(_MOST_GAMMA, log(lightness) / log(_PRINTS_WELL))
    levels = bytes(round(255 * (level / 255) ** (1 / gamma)) for level in range(256))
    image.convertTo(QImage.Format.Format_ARGB32)  # The curve leaves opaque and clear as they are.
    pixels = bytes(image.constBits()).translate(levels)
    return QImage(pixels, image.width(), image.height(), image.format()).copy()


def _mean_colour(image: QImage) -> QColor:
    return image.scaled(1, 1, mode=Qt.TransformationMode.SmoothTransformation).pixelColor(0, 0)


def _cover(
    background: MapBackground, board: Board, covered: Collection[Square]
) -> tuple[QPainterPath, QColor]:
    """The shape that hides secret squares of a picture, and the colour of the ground around them.

    It takes in the squares beside them too, or the outer half of their walls would outline the place.
    It spares the walls that the players know.
    """
    beside = {
        near
        for square in covered
        for near in with_neighbours(square)
        if near not in covered and board.contains(near) and not board.walled_off(square, near)
    }
    hidden, walls = {*covered, *beside}, QPainterPath()
    for wall in board.walls_in(hidden):
        walls.moveTo(scene_point(wall.start))
        walls.lineTo(scene_point(wall.end))
    stroker = QPainterPathStroker()
    stroker.setWidth(_PICTURED_WALL * CELL)
    shape = region(hidden).simplified().subtracted(stroker.createStroke(walls))
    grounds = [_colour_at(background, each) for each in beside]
    ground = sorted(grounds, key=QColor.lightness)[len(grounds) // 2] if grounds else QColor(PAPER)
    return shape, ground


def _colour_at(background: MapBackground, square: Square) -> QColor:
    sample = QImage(4, 4, QImage.Format.Format_RGB32)
    with QPainter(sample) as painter:
        middle = cell_rect(square).center()
        painter.translate(-middle)
        background.draw(painter, QRectF(middle, QSizeF(sample.size())))
    return _mean_colour(sample)


def _map_image(
    picture: Picture | None, board: Board, marks: Sequence[ThingMark], covered: Collection[Square]
) -> MapImage:
    background = MapBackground(for_players=True)
    background.bare_ground = PAPER
    background.show(board, picture, None)
    # Without a picture, what is secret is simply not on the board.
    cover = _cover(background, board, covered) if picture and covered else None

    def image(squares: QRectF, pixels: float) -> QImage:
        made = QImage((squares.size() * pixels).toSize(), QImage.Format.Format_RGB32)
        seen = QRectF(squares.topLeft() * CELL, squares.size() * CELL)
        with QPainter(made) as painter:
            painter.setRenderHints(SMOOTH)
            painter.scale(made.width() / seen.width(), made.height() / seen.height())
            painter.translate(-seen.topLeft())
            background.draw(painter, seen)
            if cover:
                painter.fillPath(*cover)
            if board.map.has_rock:  # Rock is nearly black, which would soak the page.
                painter.fillRect(seen, QColor(255, 255, 255, 85))
            for badge in (badge_of(each) for each in marks if each.kind is not MarkKind.ROOM):
                painter.drawPixmap(badge.sceneBoundingRect(), badge.pixmap(), QRectF(badge.pixmap().rect()))
        return made

    return image
