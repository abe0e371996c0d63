"""Puts a theme on the whole application."""

from dataclasses import asdict
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QColor, QFont, QPalette
from PySide6.QtWidgets import QAbstractButton, QApplication

from tdgs_desktop.locations import RESOURCES
from tdgs_desktop.printing.fonts import BODY, DISPLAY, load_fonts
from tdgs_desktop.ui.theme.colours import DARK, LIGHT, Colours
from tdgs_desktop.ui.theme.icons import set_icon

THEMES = ("System", "Light", "Dark")
SIGNS = ("TDGS Math", "TDGS Signs")  # The minus sign, dots and ticks, which the body face lacks.
BODY_PIXELS = 13
_SCALE = {
    "small": 0.85,
    "compact": 0.92,
    "heading": 1.15,
    "figure": 1.6,
    "title": 1.75,
    "lead": 2.1,
    "verdict": 3,
    "icon": 1.23,
}


def apply_theme(app: QApplication, theme: str = "System", text_percent: int = 100) -> None:
    load_fonts()
    system_dark = app.styleHints().colorScheme() is Qt.ColorScheme.Dark
    chosen = DARK if theme == "Dark" or (theme == "System" and system_dark) else LIGHT
    body = BODY_PIXELS * text_percent / 100
    font = QFont([BODY, *SIGNS])
    font.setPixelSize(round(body))
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setPalette(_palette(chosen))
    values = {name: f"{round(body * factor)}px" for name, factor in _SCALE.items()}
    values |= asdict(chosen) | {"display": DISPLAY, "icons": (RESOURCES / "icons").as_posix()}
    sheets = (path.read_text(encoding="utf-8") for path in sorted((RESOURCES / "styles").glob("*.qss")))
    app.setFont(font)  # Widgets that exist take it up only as a style sheet is set.
    app.setStyleSheet(Template("\n".join(sheets)).substitute(values))
    app.setFont(font)  # On Windows, a new style puts back the system's font for lists, tables and menus.
    for window in app.topLevelWidgets():
        targets: list[QAbstractButton | QAction] = [*window.findChildren(QAbstractButton)]
        for target in (*targets, *window.findChildren(QAction)):
            if themed := target.property("themed_icon"):
                set_icon(target, *themed.split())


def _palette(chosen: Colours) -> QPalette:
    role, palette = QPalette.ColorRole, QPalette(QColor(chosen.card), QColor(chosen.window))
    for colour, roles in (
        (chosen.text, (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText)),
        (chosen.field, (role.Base,)),
        (chosen.card, (role.AlternateBase, role.ToolTipBase)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.selected, (role.Highlight,)),
        (chosen.accent, (role.Link, role.Accent)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.muted))
    return palette
