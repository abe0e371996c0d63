"""Gestures in the real window, from the event to the painted frame."""

import sqlite3
from contextlib import closing, contextmanager
from itertools import count
from time import sleep

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView

from tdgs_desktop.rules.engine.encounters import change_combatant
from tdgs_desktop.ui.canvas.drawing import cell_rect, scene_point
from tdgs_desktop.ui.map_editor.aim_tools import REST_MS
from tdgs_desktop.ui.shell.main_window import MainWindow
from tdgs_desktop.ui.theme.styling import apply_theme
from tests.benchmarks.figure import Ratio, typical
from tests.drivers import canvas
from tests.drivers.app import LEFT, App

SIZE = (1366, 740)
ROUNDS = 7
PLAIN = Qt.KeyboardModifier.NoModifier
NONE = Qt.MouseButton.NoButton


def application():
    if QApplication.instance() is None:
        apply_theme(QApplication([]), "Light")
    return QApplication.instance()


def paint():
    """A change asks for a layout, and that for a frame."""
    for _ in range(2):
        QApplication.processEvents()
    QApplication.sync()  # Until the screen has it.


@contextmanager
def opened(path, page):
    application()
    window = MainWindow()
    window.show()
    window.resize(*SIZE)
    window.open_campaign(path)
    app = App(window, None)
    app.settle()
    app.go(page)
    QTest.qWait(1500)  # The opening backup runs beside the window.
    yield app
    window.close()
    window.deleteLater()
    app.settle()


def empty_frame(size=SIZE, left=0):
    application()
    view = QGraphicsView()
    view.setScene(QGraphicsScene(view))
    view.setGeometry(left, 0, *size)
    view.show()
    paint()
    floor = typical(lambda _: (view.viewport().update(), paint()), 200)
    view.close()
    return floor


def one_commit(folder):
    with closing(sqlite3.connect(folder / "floor.db", isolation_level=None)) as database:
        database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS t (x)"
        )
        return typical(lambda number: database.execute("INSERT INTO t VALUES (?)", [number]), 200)


def against(floor, work, times=40, before=None):
    """Work and floor take turns, so that a busy moment falls on both. The middle ratio counts."""
    rounds = []
    for _ in range(ROUNDS):
        least = floor()
        paint()
        rounds.append((typical(work, times, before), least))
    return sorted(rounds, key=lambda each: each[0] / each[1])[ROUNDS // 2]


def point(view, square, held=NONE):
    at = QPointF(view.point_of(square))
    QApplication.sendEvent(view.viewport(), QMouseEvent(QEvent.Type.MouseMove, at, at, NONE, held, PLAIN))
    paint()


def shooter(app):
    """Readies the next shot at the dummy, and gives the click that makes it."""
    view, square = canvas.panel(app).view, app.campaign.combatants["c5"].square

    def ready(_):
        app.arrange(change_combatant, "c0", used={})
        app.click("Longbow")
        point(view, square)

    def shoot(_):
        QTest.mouseClick(view.viewport(), LEFT, pos=view.point_of(square))
        paint()
        assert app.session.workspace.undo_label == "Longbow"

    return ready, shoot


def action(campaigns):
    with opened(campaigns.usual, "Encounter") as usual:
        ready, shoot = shooter(usual)
        times = against(lambda: empty_frame() + one_commit(campaigns.folder), shoot, 20, ready)
        yield Ratio("An action, usual; floor: a commit and an empty frame", *times, 10)
        for name, path, target in (
            ("large", campaigns.large, 2),
            ("60 more waiting", campaigns.waiting, 1.1),
        ):
            with opened(path, "Encounter") as other:
                other_ready, other_shoot = shooter(other)

                def usual_action(other=other):
                    usual.window.raise_()
                    time = typical(shoot, 20, ready)
                    other.window.raise_()
                    return time

                times = against(usual_action, other_shoot, 20, other_ready)
                yield Ratio(f"An action, {name}; floor: the usual one", *times, target)


def light(campaigns):
    """No square is stepped on twice and the doors never stand as before, so no answer is remembered."""
    with opened(campaigns.usual, "Encounter") as usual, opened(campaigns.dark, "Encounter") as dark:
        ready, shoot = shooter(usual)
        view, turns = canvas.panel(dark).view, count(1)
        view.frame(cell_rect((85, 85), 30))
        way = ((106 - x if y % 2 else 94 + x, 105 - y) for y in range(11) for x in range(13))

        def usual_action():
            usual.window.raise_()
            time = typical(shoot, 20, ready)
            dark.window.raise_()
            return time

        def pick_up(_):
            canvas.hold(dark, dark.campaign.combatants["c0"].square, next(way), canvas.SHIFT)

        def step(_):
            square = view.pointer.square
            QTest.mouseRelease(view.viewport(), LEFT, canvas.SHIFT, view.point_of(square))
            paint()
            assert dark.campaign.combatants["c0"].square == square

        def door(_):
            turn, before = next(turns), view.board.open_doors
            middle = 95.5 + (turn & -turn).bit_length(), 94.0  # In the order of a Gray code.
            QTest.mouseClick(view.viewport(), LEFT, pos=view.mapFromScene(scene_point(middle)))
            paint()
            assert view.board.open_doors != before

        floor = "large and dark; floor: the usual action"
        yield Ratio(f"A torch-bearer's step, {floor}", *against(usual_action, step, 20, pick_up), 3)
        yield Ratio(f"Opening or shutting a door, {floor}", *against(usual_action, door, 20), 3)


def map_gestures(campaigns):
    with opened(campaigns.large, "Encounter") as app:
        view = canvas.panel(app).view
        middle = QPointF(view.viewport().rect().center())

        def pan(number):
            at = middle + QPointF(3 * (number % 20), 2 * (number % 20))
            QApplication.sendEvent(
                view.viewport(),
                QMouseEvent(QEvent.Type.MouseMove, at, at, NONE, Qt.MouseButton.MiddleButton, PLAIN),
            )
            paint()

        def zoom(number):
            turn = QPoint(0, 120 if number % 40 < 20 else -120)
            QApplication.sendEvent(
                view.viewport(),
                QWheelEvent(middle, middle, QPoint(), turn, NONE, PLAIN, Qt.ScrollPhase.NoScrollPhase, False),
            )
            paint()

        QTest.mousePress(view.viewport(), Qt.MouseButton.MiddleButton, pos=middle.toPoint())
        yield Ratio("Pan, large, all in view", *against(empty_frame, pan), 5)
        QTest.mouseRelease(view.viewport(), Qt.MouseButton.MiddleButton, pos=middle.toPoint())
        yield Ratio("Zoom, large", *against(empty_frame, zoom), 5)
        view.fit()
        QTest.qWait(500)
        QTest.mousePress(view.viewport(), LEFT, pos=view.point_of((100, 100)))
        yield Ratio(
            "Drag, large", *against(empty_frame, lambda n: point(view, (91 + n % 8, 92 + n // 8), LEFT)), 5
        )
        point(view, (100, 100), LEFT)
        QTest.mouseRelease(view.viewport(), LEFT, pos=view.point_of((100, 100)))

        def aim(number):
            point(view, (102 + number % 8, 92 + number // 8))

        app.click("Fireball")
        yield Ratio("Aiming an area, large, odds included", *against(empty_frame, aim), 10)
        app.click("Stop aiming")
        app.click("Firebomb")
        yield Ratio("Aiming a throw, large: the outline", *against(empty_frame, aim), 10)
        # The odds wait for the pointer to rest. That wait is not counted; the work after it is.
        rested = against(
            empty_frame, lambda _: paint(), 20, lambda number: (aim(number), sleep(2 * REST_MS / 1000))
        )
        yield Ratio("Aiming a throw, large: the odds", *rested, 100)


def search(campaigns):
    with opened(campaigns.large, "Library") as app:
        yield Ratio("A key in search, 5,000 entries", *typing(app.find("Search abilities"), "fire bolt"), 10)
    with opened(campaigns.old, "Encounter") as app:
        yield Ratio("A key in the log's filter, 100,000 lines", *typing(app.find("Filter"), "roll 1234"), 30)
        app.session.show_requested.emit("note 7")
        app.settle()
        box = app.find("Search the journal")
        yield Ratio("A key in the journal's search, 2,000 notes", *typing(box, "goblin 123"), 30)


def typing(box, text):
    """A key of typing this text and deleting it again, and its floor."""
    keys = [*text, *[Qt.Key.Key_Backspace] * len(text)]
    box.setFocus()
    return against(empty_frame, lambda n: (QTest.keyClick(box, keys[n % len(keys)]), paint()), len(keys))
