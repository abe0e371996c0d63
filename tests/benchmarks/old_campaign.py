"""What years of play cost: in files, in long lists, and in waiting."""

from itertools import pairwise
from time import perf_counter

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest

from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.workspace.recovery import backup_folder
from tdgs_desktop.workspace.workspace import Workspace
from tests.benchmarks.campaigns import log_checks
from tests.benchmarks.figure import Ratio
from tests.benchmarks.gestures import against, empty_frame, opened, paint
from tests.benchmarks.processes import child
from tests.drivers.app import LEFT
from tests.scripted import Script, perform


def files(campaigns):
    old, sample = campaigns.old, campaigns.sample
    for command, ours, theirs in (("list", "characters", "characters"), ("sheet", "Hero 0", "Wren Ashby")):
        peaks = child("command_line", command, old, ours) + child("command_line", command, sample, theirs)
        yield Ratio(f"Memory of `{command}`, old; floor: the sample", *peaks, 1.5, "MB")
    back_up(old, 1)
    before = set(backup_folder(old).rglob("*"))
    back_up(old, 1)
    added = set(backup_folder(old).rglob("*")) - before
    more = sum(x.stat().st_size for x in added) / sum(x.suffix == ".tdgs" for x in added) / 1e6
    yield Ratio(
        "One more backup, old; floor: the campaign's file", more, old.stat().st_size / 1e6, None, "MB"
    )


def back_up(path, times):
    with Workspace.open(path) as workspace:
        for number in range(times):
            perform(workspace, "Wound", lambda draft, hp=number + 1: set_hp(draft, "Hero 1", hp))
            workspace.back_up()


def click_row(view, number):
    QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(view.model().index(number, 0)).center())
    paint()


def lists(campaigns):
    back_up(campaigns.old, 2)
    with opened(campaigns.old, "Campaign") as app:
        app.menu("Restore a Backup")
        backups = app.find("Backups")
        assert backups.model().rowCount() >= 2
        row = against(empty_frame, lambda n: click_row(backups, 1 - n % 2), 10)
        yield Ratio("A row in Restore, old", *row, 30)
        app.click("Cancel")

        def show_earlier(_):
            app.undo()  # It goes back to the newest lines.
            for _ in range(3):
                app.click("Show earlier")

        def change(_):
            assert app.session.perform(Script("Check", lambda draft: log_checks(draft, 1)))
            paint()

        change(0)
        yield Ratio(
            "A change after Show earlier, 2,560 lines", *against(empty_frame, change, 3, show_earlier), 30
        )
    with opened(campaigns.large, "Characters") as app:
        app.menu("Print")
        app.click("Cards")
        ticks = app.find("Include")
        app.patient = False
        yield stall(app, "ticking 5,000 cards to print", lambda: app.click("All"))
        yield stall(app, "the preview of one tick more", lambda: click_row(ticks, 6))
        app.patient = True
        tick = against(lambda: app.settle() or empty_frame(), lambda _: click_row(ticks, 6), 6)
        yield Ratio("A tick, with 5,000 ticked", *tick, 30)


def stalls(campaigns):
    maps = [campaigns.folder / f"Cave {number} 100px.png" for number in range(5)]
    for number, path in enumerate(maps):
        path.write_bytes(campaigns.picture + bytes(100 + number))
    rows = (f"Trick {number},Skill,1,+2 DEX,Ranged Attack\n" for number in range(5000))
    (table := campaigns.folder / "tricks.csv").write_text(
        "Name,Type,Tier,Stat Bonus,Applies To\n" + "".join(rows)
    )
    with opened(campaigns.old, "Characters") as app:
        app.patient = False
        yield stall(app, "Back Up, old", lambda: app.menu("Back Up Now"))
        yield stall(app, "Check, old", lambda: app.menu("Check the Campaign"))
        assert app.find("Check again")
        app.click("Close")
        yield stall(
            app,
            "reading 5,000 abilities and 5 maps",
            lambda: app.window.controller.open_dropped([table, *maps]),
        )
        yield stall(app, "importing them", lambda: app.click("Import"))
        assert len(app.campaign.library) == 5500
        app.menu("Restore a Backup")
        yield stall(app, "Restore, old", lambda: app.click("Restore"))
        assert len(app.campaign.library) == 500


def stall(app, work, gesture):
    """The longest time for which the window took no event, and the time of the whole work."""
    loop, timer, beats = QEventLoop(), QTimer(interval=5), [perf_counter()]

    def beat():
        beats.append(perf_counter())
        if not app.working:
            loop.quit()

    gesture()
    timer.timeout.connect(beat)
    timer.start()
    loop.exec()
    timer.stop()
    longest = max(after - before for before, after in pairwise(beats))
    return Ratio(
        f"Longest stall in {work}; floor: all of it", 1000 * longest, 1000 * (beats[-1] - beats[0]), None
    )
