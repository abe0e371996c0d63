"""The card over the players' map: the odds, the dice that are wanted, a roll, or the spoils of a fight."""

from collections.abc import Callable, Sequence
from math import cos, pi, sin, tau
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QLinearGradient, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from tdgs_desktop.printing.fonts import BODY, DISPLAY
from tdgs_desktop.rules.core.words import first_few
from tdgs_desktop.rules.views.encounter_view import Token
from tdgs_desktop.rules.views.players.mirror import Mirror
from tdgs_desktop.rules.views.players.replay import Roll, Spoils
from tdgs_desktop.rules.views.players.turn_order import DiceWanted
from tdgs_desktop.ui.canvas.palette import INK, PAPER
from tdgs_desktop.ui.player_screen.clock import slowing
from tdgs_desktop.ui.player_screen.fonts import screen_font
from tdgs_desktop.ui.player_screen.portraits import Portraits
from tdgs_desktop.ui.theme.colours import DARK
from tdgs_desktop.ui.widgets.painting import CENTRE, LEFT, SMOOTH, draw_text, faded

# A card is laid out as if the screen were 1,000 tall.
TALL, GAP, WIDEST_TEXT = 140, 26, 900
MOST_DICE, MOST_LOOT = 6, 12
WON, LOST, IVORY = "#2f9e5f", "#c9353a", "#5a6c94"
_CORNERS = {"4": 3, "6": 4, "8": 4, "10": 5, "12": 5, "20": 6}


class Piece(NamedTuple):
    """A part of a line. It is drawn from the origin, which is at the middle of its left edge."""

    text: str
    width: float
    draw: Callable[[QPainter], None]


class Caption(QWidget):
    def __init__(self, parent: QWidget, portraits: Portraits) -> None:
        super().__init__(parent)
        self.setAccessibleName("The caption")
        self._portraits, self._lines = portraits, list[Sequence[Piece]]()
        self.at_top = False  # Out of the way of what happens at the foot of the map.

    def show_mirror(self, mirror: Mirror, actor: Token | None) -> None:
        pieces = [*self._portrait(actor), _words(mirror.title, mirror.note)] if mirror.title else []
        colour, size = DARK.bad if mirror.refused else DARK.accent, 104 if len(mirror.figure) < 5 else 70
        self._show([*pieces, _figure(mirror.figure, colour, size)] if mirror.figure else pieces)

    def show_wanted(self, wanted: Sequence[DiceWanted], mirror: Mirror) -> None:
        pieces = [_words("Roll")] if len(wanted) > 2 else []
        for roller, dice in wanted:
            note = mirror.note if mirror.actor_id == roller.id and "d20" in "".join(dice) else ""
            whose = _words(f"{roller.name}, roll", note) if len(wanted) < 3 else None
            pieces += [*self._portrait(roller), *filter(None, [whose])]
            pieces += (_die(each.removeprefix("1"), each.rpartition("d")[2], IVORY) for each in dice)
        self._show(pieces)
        if len(wanted) > 2:
            self.setAccessibleDescription(", ".join(f"{x.roller.name} {' '.join(x.dice)}" for x in wanted))

    def show_rolls(self, rolls: Sequence[Roll], roller: Token | None, share: float) -> None:
        """`share` is how far the dice have tumbled."""
        first, landed = rolls[0], share == 1
        alike = len({each.target for each in rolls}) == 1
        title = " at ".join(filter(None, (first.name, first.target * alike)))
        dice = [
            _die(
                str(each.face if landed else (each.face + 7 * round(9 * (1 - slowing(share))) + 2) % 20 + 1),
                "20",
                (WON if each.success else LOST) if landed else IVORY,
                share,
                _under(each, "" if alike else each.target) if len(rolls) > 1 else "",
            )
            for each in rolls[:MOST_DICE]
        ]
        if len(rolls) == 1:
            verdict = _figure(first.verdict, DARK.good if first.success else DARK.bad, 76)
            words = _words(title, f"needs {first.needed}+" if first.needed else "")
            pieces = [words, *dice, verdict if landed else Piece("", verdict.width, lambda _: None)]
        else:
            more = [_words(f"+{len(rolls) - MOST_DICE}")] * (len(rolls) > MOST_DICE)
            pieces = [_words(title), *dice, *more]
        self._show([*self._portrait(roller), *pieces])

    def show_spoils(self, spoils: Spoils) -> None:
        lines = [[_figure("The fight is over", DARK.accent, 84)]] * spoils.after_a_fight
        across = 2 if len(spoils.xp) == 4 else 3
        for start in range(0, len(spoils.xp), across):
            each = spoils.xp[start : start + across]
            lines.append(
                [x for who, xp in each for x in (*self._portrait(who), _words(who.name, f"+{xp} XP"))]
            )
        loot = first_few([f"{name} × {n}" if n > 1 else name for name, n in spoils.loot], MOST_LOOT)
        rows = ["  ·  ".join(loot[start : start + 3]) for start in range(0, len(loot), 3)]
        rows = ["Loot", *rows] if rows else []
        lines += ([_words(*rows[at : at + 2], centred=True, heads=not at)] for at in range(0, len(rows), 2))
        self._show(*lines)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._lines:
            return
        widths = [sum(each.width + GAP for each in line) - GAP for line in self._lines]
        wide, tall = max(widths) + 2.6 * GAP, TALL * len(widths) + 2 * GAP * (len(widths) > 1)
        scale = min(self.height() / 1000, 0.96 * self.width() / wide, 0.94 * self.height() / tall)
        edge = 0.042 * self.height() + scale * tall / 2
        middle = self.height() / 2 if len(widths) > 1 else edge if self.at_top else self.height() - edge
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            painter.translate(self.width() / 2, middle)
            painter.scale(scale, scale)
            painter.setPen(QPen(faded(DARK.accent, 170), 2))
            painter.setBrush(faded(DARK.bar, 244))
            painter.drawRoundedRect(QRectF(-wide / 2, -tall / 2, wide, tall), 30, 30)
            for number, (line, width) in enumerate(zip(self._lines, widths, strict=True)):
                x = -width / 2
                for piece in line:
                    painter.save()
                    painter.translate(x, TALL * (number - (len(widths) - 1) / 2))
                    piece.draw(painter)
                    painter.restore()
                    x += piece.width + GAP

    def _show(self, *lines: Sequence[Piece]) -> None:
        before, self._lines = self._lines, [line for line in lines if line]
        self.setAccessibleDescription(", ".join(x.text for line in lines for x in line if x.text))
        if before or self._lines:
            self.update()

    def _portrait(self, token: Token | None) -> list[Piece]:
        box = QRectF(0, -58, 116, 116)
        return [Piece("", 110, lambda painter: self._portraits.draw(painter, box, token))] if token else []


def _words(title: str, note: str = "", *, centred: bool = False, heads: bool = True) -> Piece:
    strong = screen_font(BODY, 48, bold=True)
    fonts = screen_font(DISPLAY, 42 if note else 50) if heads else strong, strong
    inks = DARK.text if heads else DARK.accent, DARK.accent
    texts = [text for text in (title, note) if text]
    width = max(QFontMetricsF(font).horizontalAdvance(x) for font, x in zip(fonts, texts, strict=False))
    width = min(WIDEST_TEXT * (1 + centred), width + 4)

    def draw(painter: QPainter) -> None:
        for number, text in enumerate(texts):
            box = QRectF(0, 56 * number - 28 * len(texts) - 6, width, 68)
            draw_text(painter, box, text, inks[number], fonts[number], CENTRE if centred else LEFT)

    return Piece(", ".join(texts), width, draw)


def _under(roll: Roll, target: str) -> str:
    """What is written under one of several dice, such as `Goblin 3: 8+`."""
    words = target.split()
    words = words[-2:] if words and words[-1].isdigit() else words[:1]
    return ": ".join(filter(None, (" ".join(words), f"{roll.needed}+" if roll.needed else ""))) or " "


def _figure(text: str, colour: str, pixels: int) -> Piece:
    font = screen_font(DISPLAY, pixels)
    box = QRectF(0, -TALL / 2 - 3, QFontMetricsF(font).horizontalAdvance(text) + 4, TALL)
    return Piece(text, box.width(), lambda painter: draw_text(painter, box, text, colour, font))


def _die(text: str, sides: str, colour: str, share: float = 1, below: str = "") -> Piece:
    """A die, which drops and spins until `share` is 1. Alone it is taller than the card."""
    radius, corners = 62 if below else 96 if text.isdigit() else 66, _CORNERS.get(sides, 12)
    small = screen_font(BODY, 30, bold=True)
    width = max(1.8 * radius, min(WIDEST_TEXT / 3, QFontMetricsF(small).horizontalAdvance(below)))

    def ring(count: int, size: float, turned: float = 0) -> list[QPointF]:
        turns = (tau * (n + turned) / count for n in range(count))
        return [QPointF(size * sin(turn), -size * cos(turn)) for turn in turns]

    def draw(painter: QPainter) -> None:
        if below:
            short = QFontMetricsF(small).elidedText(below, Qt.TextElideMode.ElideLeft, width + GAP - 10)
            draw_text(painter, QRectF(-GAP / 2, 28, width + GAP, 40), short, DARK.text, small, CENTRE)
        painter.translate(width / 2, -32 * bool(below) - 110 * abs(cos(2.5 * pi * share)) * (1 - share) ** 2)
        painter.rotate(-400 * (1 - slowing(share)))
        rim, shine = ring(corners, radius, 0.5 * (sides == "6")), QLinearGradient(0, -radius, 0, radius)
        shine.setStops([(0, QColor(colour).lighter(135)), (1, QColor(colour).darker(150))])
        painter.setBrush(shine)
        for ink, thick in ((INK, 11), (PAPER, 4)):
            painter.setPen(QPen(QColor(ink), thick, j=Qt.PenJoinStyle.RoundJoin))
            painter.drawPolygon(QPolygonF(rim))
        if sides == "20":
            face = ring(3, 0.74 * radius)
            painter.setPen(QPen(faded(PAPER, 90), 2))
            painter.setBrush(faded(PAPER, 26))
            painter.drawPolygon(QPolygonF(face))
            painter.drawLines([QLineF(face[n], rim[(2 * n + k) % 6]) for n in range(3) for k in (-1, 0, 1)])
        font = screen_font(BODY, radius * min(0.86, 2.05 / len(text)), bold=True)
        box = QRectF(-2 * radius, -radius, 4 * radius, 2 * radius)
        draw_text(painter, box.translated(0, 3), text, INK, font, CENTRE)
        draw_text(painter, box, text, PAPER, font, CENTRE)

    return Piece(f"{text} {below}".strip(), width, draw)
