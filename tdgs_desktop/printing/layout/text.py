"""Text as strips, one for each line. It is always plain: nothing in it is read as markup."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QTextCharFormat, QTextLayout, QTextOption

from tdgs_desktop.printing.direction import is_misread
from tdgs_desktop.printing.fonts import BODY, DISPLAY
from tdgs_desktop.printing.layout.strips import ACCENT, INK, MUTED, Drawable, Strip, stack

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute
CENTRE = Qt.AlignmentFlag.AlignHCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute
# Qt sizes type in whole pixels, so it is set ten times too large and drawn small.
_ZOOM = 10
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Style:
    size: float = 8.5
    colour: str = INK
    bold: bool = False
    italic: bool = False
    family: str = BODY
    leading: float = 1.34

    def sized(self, size: float) -> "Style":
        return replace(self, size=size)

    @property
    def font(self) -> QFont:
        font = QFont(self.family)
        font.setPixelSize(round(self.size * _ZOOM))
        font.setBold(self.bold)
        font.setItalic(self.italic)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        font.setFeature(QFont.Tag("liga"), 0)  # With ligatures, a search of the PDF misses "fine".
        return font


PLAIN = Style()
STRONG = Style(bold=True)
SMALL = Style(7.2, MUTED)
FLAVOUR = Style(8.2, MUTED, italic=True)
CAPTION = Style(6.2, MUTED, bold=True)
HEADING = Style(11, ACCENT, bold=True, family=DISPLAY, leading=1.25)
TITLE = Style(25, bold=True, family=DISPLAY, leading=1.2)

Span = tuple[str, Style]


@dataclass(frozen=True)
class TextLine:
    layout: QTextLayout
    number: int
    colour: str

    def paint(self, painter: QPainter) -> None:
        line = self.layout.lineAt(self.number)
        painter.save()
        painter.scale(1 / _ZOOM, 1 / _ZOOM)
        painter.setPen(QColor(self.colour))
        line.draw(painter, QPointF(0, -line.ascent()))
        painter.restore()


def lines(text: str, style: Style, width: float, align: Qt.AlignmentFlag = LEFT) -> list[Strip]:
    return mixed([(text, style)], width, align)


def block(text: str, style: Style, width: float, align: Qt.AlignmentFlag = LEFT) -> Strip:
    return stack(lines(text, style, width, align))


def mixed(spans: Iterable[Span], width: float, align: Qt.AlignmentFlag = LEFT) -> list[Strip]:
    """One paragraph in several styles, of which the first sets the leading. No text gives no lines."""
    filled = [(_printable(text), style) for text, style in spans if text]
    if not filled:
        return []
    first = filled[0][1]
    layout = QTextLayout("".join(text for text, _ in filled), first.font)
    option = QTextOption(align)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    if is_misread(layout.text()):
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    if len(filled) > 1:
        layout.setFormats(_formats(filled))
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width * _ZOOM)
    layout.endLayout()
    height = first.size * first.leading
    baseline = height / 2 + first.size * 0.36
    return [
        Strip(height, ((0, baseline, TextLine(layout, number, first.colour)),))
        for number in range(layout.lineCount())
    ]


def fitted(text: str, style: Style, width: float, height: float, align: Qt.AlignmentFlag = LEFT) -> Strip:
    """Text in type made smaller until it is no taller than `height`, or would be too small to read."""
    while (made := block(text, style, width, align)).height > height and style.size > 6:
        style = style.sized(max(6, style.size * 0.9))
    return made


def figure(text: str, style: Style, width: float) -> Strip:
    """A number centred on one line of a fixed height, in smaller type if it is long."""
    height = style.size * style.leading
    while len(made := lines(text, style, width, CENTRE)) > 1 and style.size > 4:
        style = style.sized(style.size * 0.9)
    return Strip(height, ((0, (height - stack(made).height) / 2, stack(made)),))


def unusual_letters(items: Iterable[Drawable]) -> set[str]:
    """The letters of those texts that are not plain ASCII."""
    texts = (item.layout.text() for item in items if isinstance(item, TextLine) and item.number == 0)
    return {letter for text in texts if not text.isascii() for letter in text}


def missing_letters(letters: set[str]) -> list[str]:
    """Those of the letters that no font on this machine can draw."""
    return [
        each for each in sorted(letters) if unicodedata.category(each)[0] in "LNPS" and not _has_glyph(each)
    ]


def _printable(text: str) -> str:
    """Replaces control characters, and the minus sign, which our typefaces lack."""
    minus = "–\N{WORD JOINER}"  # A line may otherwise end between a dash and its number.
    return _CONTROLS.sub(" ", re.sub(r"\r\n?|\n", "\u2028", text)).replace("−", minus)


def _has_glyph(letter: str) -> bool:
    layout = QTextLayout(letter, PLAIN.font)
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return all(0 not in run.glyphIndexes() for run in layout.glyphRuns())


def _formats(spans: list[Span]) -> list[QTextLayout.FormatRange]:
    ranges, start = [], 0
    for text, style in spans:
        look, span = QTextCharFormat(), QTextLayout.FormatRange()
        look.setFont(style.font)
        look.setForeground(QColor(style.colour))
        length = len(text.encode("utf-16-le", "replace")) // 2  # Qt counts an emoji as two.
        span.start, span.length, span.format = start, length, look
        ranges.append(span)
        start += length
    return ranges
