"""Which part of the map the player screen shows while it follows the play."""

from collections.abc import Iterable, Sequence
from functools import reduce

from PySide6.QtCore import QMarginsF, QRectF, QSizeF

from tdgs_desktop.rules.grid.segments import Point
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.rules.views.encounter_view import EncounterView, Token
from tdgs_desktop.ui.canvas.drawing import CELL, board_rect, cell_rect

FEWEST_ROWS, MOST_ROWS = 10, 18  # Of squares down the screen, unless more are needed for the action.
AROUND = 4  # Squares that are shown around whoever is up, or the party.
FOOT = 0.19  # Of the height, kept clear for the caption.
SLACK = 1.35  # A frame may be this much larger than is needed before the camera closes in.


def known_part(view: EncounterView) -> QRectF:
    """The whole map, or as much of it as has been seen."""
    whole = board_rect(view.board)
    if not view.revealed:
        return whole
    rows, firsts, lasts = zip(*view.revealed, strict=True)
    return _grown(cell_rect((min(firsts), min(rows))) | cell_rect((max(lasts), max(rows))), 0.5) & whole


def subject(view: EncounterView, points: Iterable[Point], aspect: float) -> QRectF:
    """What must be in view: everyone, if they stay readable; or else whoever is up, or the party."""
    known, living = known_part(view), [each for each in view.tokens if each.place and not each.dead]
    party = [each for each in living if each.side is Side.PARTY]
    near = _grown(_box([each for each in living if each.current] or party), AROUND)
    box = _grown(_box(living), 1) | (QRectF() if view.round else near)
    if not party and not view.round:  # There is no play to follow yet.
        box = known
    elif max(box.height() / (1 - FOOT), box.width() / aspect) > MOST_ROWS * CELL:
        box = near
    for x, y in points:
        box |= _grown(QRectF((x - 0.5) * CELL, (y - 0.5) * CELL, CELL, CELL), 0.5)
    return box & known or known


def following(box: QRectF, known: QRectF, screen: QSizeF, now: QRectF) -> QRectF:
    """The frame for a subject. It stays as it is `now` while that serves, and shows little beyond the map."""
    aspect = screen.width() / screen.height()
    tall = max(box.height() / (1 - FOOT), box.width() / aspect, FEWEST_ROWS * CELL)
    tall = min(tall, max(known.height(), known.width() / aspect, FEWEST_ROWS * CELL))
    if _grown(now, 0.01).contains(box) and now.height() <= SLACK * tall:
        return now
    frame = QRectF(0, 0, tall * aspect, tall)
    x = _within(box.center().x(), frame.width(), known.left(), known.right())
    y = box.center().y() + min(FOOT * tall, tall - box.height()) / 2
    frame.moveTo(x, _within(y, tall, known.top(), known.bottom()))
    return frame


def frame_around(box: QRectF, screen: QSizeF, cell: float | None = None) -> QRectF:
    """The frame that just holds a box, or is centred on it at so many pixels to a square."""
    scale = cell / CELL if cell else min(screen.width() / box.width(), screen.height() / box.height())
    frame = QRectF(0, 0, screen.width() / scale, screen.height() / scale)
    frame.moveCenter(box.center())
    return frame


def _within(middle: float, length: float, low: float, high: float) -> float:
    """Where a length starts that is as near to `middle` as the bounds allow."""
    if length >= high - low:
        return (low + high - length) / 2
    return max(low, min(high - length, middle - length / 2))


def _box(tokens: Sequence[Token]) -> QRectF:
    boxes = (cell_rect((x.place.x, x.place.y), x.place.size) for x in tokens if x.place)
    return reduce(QRectF.united, boxes, QRectF())


def _grown(box: QRectF, squares: float) -> QRectF:
    return box if box.isNull() else box + QMarginsF(1, 1, 1, 1) * (squares * CELL)
