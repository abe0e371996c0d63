"""Draws the manual's pictures from the sample campaign: python -m tests.screenshots"""

import os
import tempfile
from pathlib import Path
from random import Random

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["QT_LOGGING_RULES"] = "default.warning=false"

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tdgs_desktop.ui.shell.main_window import MainWindow
from tdgs_desktop.ui.theme.styling import apply_theme
from tests.drivers import canvas, characters, encounter, library
from tests.drivers.app import App

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def save(app, name):
    QTest.qWait(1000)  # Pictures and odds arrive from other threads and timers.
    app.window.grab().save(str(IMAGES / f"{name}.webp"), quality=92)


def main():
    qt = QApplication([])
    apply_theme(qt, "Light")
    window = MainWindow()
    window.show()
    window.resize(1366, 740)
    window.open_sample()
    app = App(window, None)
    app.session.workspace.generator = Random(3)
    save(app, "campaign")
    characters.open_sheet(app, "Wren Ashby")
    characters.explain_action(app, "Ranged Attack")
    save(app, "sheet")
    library.open_entry(app, "Abilities", "Fireball")
    save(app, "library")

    apply_theme(qt, "Dark")
    app.go("Encounter")
    app.click("Begin")
    for action, target in (("Firebomb", "Toll Goblin 3"), ("Scattergun", "Toll Goblin 4")):
        app.click(action)
        QTest.qWait(500)
        canvas.hover(app, encounter.combatant(app, target).square)
        save(app, action.lower())
        canvas.click_square(app, encounter.combatant(app, target).square)
        app.click("End turn")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TDGS_DESKTOP_HOME"] = home
        main()
