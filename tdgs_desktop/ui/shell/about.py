"""The version, credits and licences."""

from PySide6.QtCore import qVersion
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QTabWidget, QWidget

from tdgs_desktop import __version__
from tdgs_desktop.locations import RESOURCES, user_folder
from tdgs_desktop.ui.widgets.controls import label
from tdgs_desktop.ui.widgets.dialogs import Dialog
from tdgs_desktop.ui.widgets.layouts import card, column, row
from tdgs_desktop.ui.widgets.markdown import MarkdownView


class About(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "About TDGS Desktop")
        logo = QLabel()
        logo.setPixmap(QIcon(str(RESOURCES / "icons" / "app.svg")).pixmap(72))
        facts = column(
            label(f"Version {__version__}, on Qt {qVersion()}", "strong"),
            label("Character sheets and encounters for the Tactical Dice Game System.", wrap=True),
            label(f"Preferences, backups and the error log are in {user_folder()}", "muted", wrap=True),
            gap=2,
        )
        credits, fonts = (
            MarkdownView("Credits and licences"),
            QPlainTextEdit(readOnly=True, tabChangesFocus=True),
        )
        fonts.setAccessibleName("Licence of the fonts")
        fonts.setPlainText((RESOURCES / "fonts" / "OFL.txt").read_text("utf-8"))
        tabs = QTabWidget()
        tabs.addTab(card("", credits), "Credits and licences")
        tabs.addTab(fonts, "Open Font License")
        self.lay_out(row(logo, (facts, 1), gap=14), (tabs, 1))
        self.resize(700, 620)
        self.ensurePolished()
        credits.show_markdown((RESOURCES / "credits.md").read_text("utf-8"))
