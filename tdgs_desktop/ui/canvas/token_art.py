"""Draws a token: its portrait, side, health and conditions, and whether it is its turn."""

from functools import lru_cache
from math import cos, pi, sin

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from tdgs_desktop.printing.emblems import draw_condition, draw_look, has_emblem
from tdgs_desktop.rules.core.words import name_and_number
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.rules.sheet.looks import Look
from tdgs_desktop.rules.views.encounter_view import HEALTH_QUARTERS, Token
from tdgs_desktop.ui.canvas.drawing import pixel_font
from tdgs_desktop.ui.canvas.palette import DANGER, INK, PAPER, SAFE, TURN
from tdgs_desktop.ui.theme.colours import health_tone
from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.painting import SMOOTH, blank_pixmap, faded, fill_rounded

DOT = 16  # Pixels. At this size a token is only its colour.
MOST_BADGES = 3
SKY = "#cfe6ff"
_POINTS = {Side.FOES: 12, Side.RIVALS: 6}  # Each side has its own rim, as well as its own colour.
_GASHES = ((60, 17, 17, 62), (76, 25, 26, 77), (84, 42, 46, 82))


def token_text(token: Token) -> str:
    health = f"{token.hp[0]} of {token.hp[1]} HP" if token.hp else token.health
    flying = f"flying {token.height} up" if token.height else ""
    unseen = "out of the players’ sight" * token.unseen
    return ", ".join(
        filter(None, ("" if token.dead else health, *token.status, flying, "hidden" * token.hidden, unseen))
    )


def token_art(token: Token, pixels: int, portrait: bytes | None) -> QPixmap:
    art = blank_pixmap(QSize(pixels, pixels))
    colour = "#6b6f76" if token.dead else token.look.colour
    with QPainter(art) as painter:
        painter.setRenderHints(SMOOTH)
        painter.scale(pixels / 100, pixels / 100)
        painter.setOpacity(0.55 if token.hidden or token.dead else 1)
        if pixels <= DOT:
            painter.setPen(QPen(QColor(TURN), 24) if token.current else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colour))
            painter.drawEllipse(QRectF(4, 4, 92, 92))
            return art
        body = _body(token.side, token.current, token.look._replace(colour=colour), pixels, portrait)
        painter.drawPixmap(QRectF(0, 0, 100, 100), body, QRectF(body.rect()))
        painter.setOpacity(1)
        if not (token.hp or token.down):
            _draw_wounds(painter, token)
        if token.down:
            slashes = [QLineF(24, 24, 76, 76), *([QLineF(76, 24, 24, 76)] * token.dead)]
            for ink, width in ((INK, 11), (PAPER, 6)):
                painter.setPen(QPen(faded(ink, 220), width, c=Qt.PenCapStyle.RoundCap))
                painter.drawLines(slashes)
        number = name_and_number(token.name)[1]
        if number and (portrait or has_emblem(token.emblem)):  # Copies share a picture.
            _draw_badge(painter, QRectF(64, 55, 35, 29), number[-3:], INK, PAPER)
        if not token.dead:
            _draw_health(painter, token)
            _draw_badges(painter, token)
    return art


def bomb_art() -> QPixmap:
    art = blank_pixmap(QSize(96, 96))
    with QPainter(art) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(DANGER), 8))
        painter.setBrush(QColor(INK))
        painter.drawEllipse(4, 4, 88, 88)
        painter.drawPixmap(16, 16, 64, 64, icon("bomb", "bar_accent").pixmap(64, 64))
    return art


@lru_cache(maxsize=32)  # A blow changes only the health, and a portrait is slow to decode.
def _body(side: Side, current: bool, look: Look, pixels: int, portrait: bytes | None) -> QPixmap:
    """The rim and the picture, drawn apart so that they fade as one."""
    body = blank_pixmap(QSize(pixels, pixels))
    with QPainter(body) as painter:
        painter.setRenderHints(SMOOTH)
        painter.scale(pixels / 100, pixels / 100)
        _draw_rim(painter, side, current, look.colour)
    with QPainter(body) as painter:
        box = QRectF(0.12 * pixels, 0.12 * pixels, 0.76 * pixels, 0.76 * pixels)
        draw_look(painter, box, look, QImage.fromData(portrait or b""))
    return body


def _draw_rim(painter: QPainter, side: Side, current: bool, colour: str) -> None:
    if current:
        painter.setPen(QPen(QColor(INK), 3))
        painter.setBrush(QColor(TURN))
        painter.drawRoundedRect(QRectF(1.5, 1.5, 97, 97), 16, 16)
    painter.setBrush(QColor(PAPER) if side is Side.PARTY else QColor(colour).darker(150))
    painter.setPen(QPen(faded(INK if side is Side.PARTY else PAPER, 200), 2.5))
    if points := _POINTS.get(side):
        radii = (49, 39) * points
        turns = ((radius, pi * step / points) for step, radius in enumerate(radii))
        painter.drawPolygon(QPolygonF([QPointF(50 + r * sin(turn), 50 - r * cos(turn)) for r, turn in turns]))
    elif side is Side.PARTY:
        painter.drawEllipse(QRectF(6, 6, 88, 88))
    else:
        painter.drawRoundedRect(QRectF(9, 9, 82, 82), 14, 14)


def _draw_health(painter: QPainter, token: Token) -> None:
    if token.hp:
        share = token.hp[0] / max(1, token.hp[1])
        fill_rounded(painter, QRectF(12, 84, 76, 14), INK, 5)
        fill_rounded(painter, QRectF(15, 87, max(4, 70 * share), 8), health_ink(*token.hp), 3)
    elif (quarters := HEALTH_QUARTERS.get(token.health, 4)) < 4:
        fill_rounded(painter, QRectF(12, 84, 76, 14), INK, 5)
        for number in range(quarters):
            fill_rounded(painter, QRectF(15 + 18 * number, 87, 16, 8), health_ink(quarters, 4), 2)


def health_ink(hp: int, most: int) -> str:
    return {"good": SAFE, "warning": TURN, "bad": DANGER}[health_tone(hp, most)]


def _draw_wounds(painter: QPainter, token: Token) -> None:
    """Gashes one whose HP are not shown, once for each quarter that it has lost."""
    painter.setPen(QPen(QColor("#3d0006"), 1.5))
    painter.setBrush(QColor("#ff2233"))
    for x, y, end_x, end_y in _GASHES[: 4 - HEALTH_QUARTERS.get(token.health, 4)]:
        start, end, gash = QPointF(x, y), QPointF(end_x, end_y), QPainterPath(QPointF(x, y))
        gash.quadTo((start + end) / 2 - QPointF(8, 8), end)
        gash.quadTo((start + end) / 2 + QPointF(3, 3), start)
        painter.drawPath(gash)


def _draw_badge(painter: QPainter, box: QRectF, text: str, ground: str, ink: str) -> None:
    painter.setFont(pixel_font(box.height() * (0.8 if len(text) < 3 else 0.62)))
    painter.setPen(QPen(QColor(ink), 2))
    painter.setBrush(QColor(ground))
    painter.drawRoundedRect(box, 9, 9)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _draw_badges(painter: QPainter, token: Token) -> None:
    shown = token.icons if len(token.icons) <= MOST_BADGES else token.icons[: MOST_BADGES - 1]
    for number, each in enumerate(shown):
        draw_condition(painter, QRectF(66 - 33 * number, 0, 34, 34), each)
    if more := len(token.icons) - len(shown):
        _draw_badge(painter, QRectF(1, 1, 32, 28), f"+{more}", PAPER, INK)
    if token.height:
        _draw_badge(
            painter,
            QRectF(1, 28 if token.hidden or token.unseen else 55, 46, 27),
            f"▲{token.height}",
            SKY,
            INK,
        )
    if token.hidden or token.unseen:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(INK))
        painter.drawEllipse(QRectF(0, 50, 36, 36))
        painter.drawPixmap(QRectF(4, 54, 28, 28), icon("hidden", "on_bar").pixmap(64, 64), QRectF())
