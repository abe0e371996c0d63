"""Draws the manual's pictures from the sample campaign: python -m tests.screenshots"""

import os
import tempfile
from pathlib import Path
from random import Random
from time import sleep

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["QT_LOGGING_RULES"] = "default.warning=false"

from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tdgs_desktop.ui.shell.main_window import MainWindow
from tdgs_desktop.ui.theme.styling import apply_theme
from tests.drivers import canvas, characters, encounter, library
from tests.drivers.app import App
from tests.drivers.screen import frame, mirrored, running, shown

IMAGES = Path(__file__).parent.parent / "docs" / "images"
FRAME_MS = 60


def save(app, name):
    for _ in range(100):  # Pictures and odds come from timers and threads, which Qt's wait would stall.
        sleep(0.02)
        app.settle()
    app.window.grab().save(str(IMAGES / f"{name}.webp"), quality=92)


def film_the_player_screen(app):
    """Plays the two attacks again with typed dice, and saves each frame with its milliseconds."""
    while app.session.workspace.undo_label:
        app.undo()
    app.click("Begin")
    app.click("Dice")
    app.menu("Players type")
    screen, film = shown(app), []
    screen.resize(1280, 720)
    QTest.qWait(1000)
    for action, target, over in (("Firebomb", "Toll Goblin 3", -2), ("Scattergun", "Toll Goblin 4", 12)):
        app.click(action)
        canvas.hover(app, square := encounter.combatant(app, target).square)
        mirrored(screen)
        film.append((frame(screen), 2500))
        canvas.click_square(app, square)
        film.append((frame(screen), 1000))
        while due := app.session.due.values():
            app.roll(*(x.needs + over if x.needs else round(0.7 * x.expression.dice_only.mean) for x in due))
        length = max(each.duration() for each in running(screen))
        film += [(frame(screen, at / 1000), FRAME_MS) for at in range(0, length, FRAME_MS)]
        film.append((frame(screen), 800))
        app.click("End turn")
    first, *rest = (Image.frombytes("RGB", (1280, 720), x.constBits(), "raw", "BGRX") for x, _ in film)
    times = [time for _, time in film]
    first.save(IMAGES / "players.webp", save_all=True, append_images=rest, duration=times, minimize_size=True)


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
    app.fill("Difficulty", 22)
    app.click("Roll")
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
    film_the_player_screen(app)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TDGS_DESKTOP_HOME"] = home
        main()
