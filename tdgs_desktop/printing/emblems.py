"""Draws emblems, round pictures and condition icons, for the window and for paper alike."""

import tomllib
from functools import cache, lru_cache

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPen
from PySide6.QtSvg import QSvgRenderer

from tdgs_desktop.locations import RESOURCES
from tdgs_desktop.printing.fonts import DISPLAY
from tdgs_desktop.rules.sheet.looks import ConditionIcon, Look

HARMFUL, HELPFUL = "#ffd45e", "#17663a"  # Light and dark, so that they differ in grey too.
_STYLE = 'fill="currentColor" stroke-linecap="round" stroke-linejoin="round"'


@cache
def emblems() -> dict[str, str]:
    """The SVG of every emblem, by its key."""
    return tomllib.loads((RESOURCES / "emblems.toml").read_text(encoding="utf-8"))


def initials(name: str) -> str:
    """A name's initials: MQ for `Mira Quill`, and G12 for `Goblin 12`."""
    words = name.split() or ["?"]
    last = words[-1] if words[-1].isdigit() else words[-1][0]
    return (words[0][0] + (last if len(words) > 1 else "")).upper()


def has_emblem(key: str) -> bool:
    return key in emblems()


def draw_emblem(painter: QPainter, box: QRectF, key: str, ink: str, ground: str, name: str = "") -> None:
    """The bare figure in `ink`, its details in `ground`. A key that we lack gives the initials of `name`."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if has_emblem(key):
        _renderer(key, ink, ground).render(painter, box)
    else:
        font, letters = QFont(DISPLAY, weight=QFont.Weight.Bold), initials(name)
        font.setPixelSize((68, 54, 42)[min(len(letters), 3) - 1])
        painter.translate(box.center())
        painter.scale(box.width() / 100, box.height() / 100)
        painter.setFont(font)
        painter.setPen(QColor(ink))
        painter.drawText(QRectF(-70, -70, 140, 140), Qt.AlignmentFlag.AlignCenter, letters)
    painter.restore()


def draw_look(painter: QPainter, box: QRectF, look: Look, portrait: QImage | None = None) -> None:
    """A creature's round picture, in a square box. `portrait` is the picture that `look` names."""
    pictured = portrait is not None and not portrait.isNull()
    rim = box.width() / (12 if pictured else 24)
    outline = QPainterPath()
    outline.addEllipse(box.adjusted(rim / 2, rim / 2, -rim / 2, -rim / 2))
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.fillPath(outline, QColor(look.colour))
    if portrait is not None and pictured:
        side = min(portrait.width(), portrait.height())
        square = portrait.copy((portrait.width() - side) // 2, 0, side, side)
        # Painting alone shrinks a picture roughly, and would put the whole of it in a PDF.
        if side > (pixels := max(1, round(painter.deviceTransform().mapRect(box).width()))):
            square = square.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
        painter.save()
        painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
        painter.drawImage(box, square)
        painter.restore()
    else:
        draw_emblem(painter, _inset(box, 0.11), look.emblem, "#ffffff", look.colour, look.name)
    painter.strokePath(outline, QPen(QColor(look.colour).darker(100 if pictured else 125), rim))
    painter.restore()


def draw_condition(painter: QPainter, box: QRectF, icon: ConditionIcon) -> None:
    """A condition's icon: white on a green disc if it helps, and otherwise black on a yellow square."""
    ink, ground = ("#ffffff", HELPFUL) if icon.buff else ("#1b1b1f", HARMFUL)
    radius = box.width() * (0.42 if icon.buff else 0.18)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(ink), box.width() / 20))
    painter.setBrush(QColor(ground))
    painter.drawRoundedRect(_inset(box, 0.025), radius, radius)
    painter.restore()
    draw_emblem(
        painter,
        _inset(box, 0.15 if icon.buff else 0.1),
        icon.emblem,
        ink,
        ground,
        icon.name.partition(" ×")[0],
    )


def _inset(box: QRectF, share: float) -> QRectF:
    gap = box.width() * share
    return box.adjusted(gap, gap, -gap, -gap)


@lru_cache(maxsize=256)
def _renderer(key: str, ink: str, ground: str) -> QSvgRenderer:
    drawing = f'<svg viewBox="0 0 100 100"><g {_STYLE}>{emblems()[key]}</g></svg>'
    return QSvgRenderer(QByteArray(drawing.replace("black", ground).replace("currentColor", ink).encode()))
