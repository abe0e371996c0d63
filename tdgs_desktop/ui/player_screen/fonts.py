"""The player screen's fonts, whose size follows the screen's."""

from PySide6.QtGui import QFont, QFontMetricsF

from tdgs_desktop.printing.fonts import DISPLAY


def screen_font(family: str, pixels: float, *, bold: bool = False) -> QFont:
    font = QFont(family, weight=QFont.Weight.Bold if bold or family == DISPLAY else QFont.Weight.Normal)
    font.setPixelSize(max(8, round(pixels)))
    return font


def fitting_font(text: str, pixels: float, width: float) -> QFont:
    """The heading font, up to a third smaller if that lets the text fit."""
    needed = QFontMetricsF(screen_font(DISPLAY, pixels)).horizontalAdvance(text)
    return screen_font(DISPLAY, pixels * max(0.67, min(1, 0.96 * width / max(1, needed))))
