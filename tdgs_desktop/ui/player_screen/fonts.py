"""The player screen's fonts, whose size follows the screen's."""

from PySide6.QtGui import QFont

from tdgs_desktop.printing.fonts import DISPLAY


def screen_font(family: str, pixels: float, *, bold: bool = False) -> QFont:
    font = QFont(family, weight=QFont.Weight.Bold if bold or family == DISPLAY else QFont.Weight.Normal)
    font.setPixelSize(max(8, round(pixels)))
    return font
