"""The bundled typefaces, shared by the window and the printed page."""

from PySide6.QtGui import QFontDatabase

from tdgs_desktop.locations import RESOURCES

BODY = "Noto Sans"
DISPLAY = "Noto Serif"


def load_fonts() -> None:
    """Registers the fonts with Qt. Without them, a machine that has no fonts of its own shows boxes."""
    if not QFontDatabase.applicationFontFamilies(0):
        for path in sorted((RESOURCES / "fonts").glob("*.ttf")):
            QFontDatabase.addApplicationFont(str(path))
