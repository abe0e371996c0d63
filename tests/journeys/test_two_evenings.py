"""A dark dungeon of five rooms: prepared, fitted, printed and played over two evenings, by real widgets."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tdgs_desktop.rules.views.checking import campaign_problems
from tests.drivers import campaign, canvas, encounter, forecast, screen
from tests.printing.reading import Pdf

ROOMS = {
    "Gate": ((1, 1), (7, 7)),
    "Guardroom": ((7, 1), (15, 7)),
    "Kennel": ((15, 1), (22, 7)),
    "Crypt": ((7, 7), (15, 14)),
    "Vault": ((1, 7), (7, 12)),
}
GROUPS = {
    "Guards": ((12, 3), "goblin x3"),
    "Boss": ((11, 11), "Wight 40"),
    "Risen": ((13, 12), "skeleton x2"),
}
TO_GUARDROOM, TO_KENNEL, TO_CRYPT, TO_VAULT = DOORS = ((7.0, 3.5), (15.0, 4.5), (10.5, 7.0), (3.5, 7.0))


class Hand:
    """Counts gestures. A click, a drag, a key, and the text typed into one box are one each."""

    def __init__(self, app):
        self.app, self.gestures = app, 0

    def click(self, *targets):
        for each in targets:
            self.gestures += 1
            self.app.click(each) if isinstance(each, str) else canvas.click_square(self.app, each)

    def drag(self, *corners):
        self.gestures += 1
        canvas.drag(self.app, *((float(x), float(y)) for x, y in corners))

    def press(self, key):
        self.gestures += 1
        self.app.press(key)

    def type(self, text):
        """Into whatever has the focus."""
        self.gestures += 1
        field = (QApplication.activeModalWidget() or self.app.window).focusWidget()
        for line in text.splitlines():
            QTest.keyClicks(field, line)
            QTest.keySequence(field, "Return")
        self.app.settle()

    def fill(self, name, text):
        self.gestures += 2
        self.app.fill(name, text)

    def choose(self, name, text):
        self.gestures += 2
        self.app.choose(name, text)

    def menu(self, at, text):
        self.gestures += 2
        canvas.click_square(self.app, at, button=canvas.RIGHT)
        canvas.choose(self.app, text)


@pytest.mark.parametrize("from_release_1", [False, True])
def test_two_evenings(app, qtbot, monkeypatch, tmp_path, from_release_1):
    if from_release_1:
        open_from_release_1(app, "campaign.tdgs", tmp_path)
        app.click("End scene")
        app.click("End the scene")
        app.go("Campaign")
    else:
        app.add("Bo", REF=25)
        app.add("Zoë", REF=30)
    assert prepare(app) == 68  # The target is under 90.
    darken(app)
    forecast.play_few_fights_in_this_process(monkeypatch)
    fit_the_boss(app, qtbot)
    print_the_kit(app, tmp_path / "kit.pdf")
    first_evening(app)
    app.reopen()
    second_evening(app)
    assert campaign_problems(app.campaign) == []


def open_from_release_1(app, name, folder):
    app.window.close_campaign()
    app.window.open_campaign(Path(shutil.copy(Path(__file__).parents[1] / "formats/1" / name, folder)))
    app.settle()
    app.go("Encounter")


def prepare(app):
    hand = Hand(app)
    hand.click("Encounter", "New encounter", "Draw walls")
    for corners in ROOMS.values():
        hand.drag(*corners)
    hand.choose("What to draw", "Door")
    hand.click(*DOORS, "Rooms, traps and containers")
    for name, ((x, y), _) in ROOMS.items():
        hand.click((x + 1, y + 1))
        hand.type(name)
        hand.press("Esc")
    hand.click("Select and move", (2, 3), "Add the party")
    for name, (at, text) in GROUPS.items():
        hand.click(at)
        hand.press("A")
        hand.type(text)
        hand.menu(at, "Group…")
        if name == "Risen":
            hand.choose("Joins", "As a wave, in a fight with Boss")
        hand.type(name)
    hand.menu((5, 3), "Add a trap")
    hand.menu(TO_VAULT, "Secret")
    hand.menu((2, 10), "Add a container")
    hand.fill("Put an item in", "Longsword")
    hand.fill("Coin inside", "40")
    hand.gestures += 2
    campaign.open_tab(app, "Journal")
    hand.click("New note")
    hand.type("Warning")
    hand.type("Turn back\nwhile you can.")
    return hand.gestures


def darken(app):
    app.go("Encounter")
    assert [each.name for each in place(app).rooms] == list(ROOMS)
    canvas.choose(app, "Dark all over", "Map in use")
    for square in ((3, 2), (11, 2), (9, 9)):
        Hand(app).menu(square, "Bonfire")


def fit_the_boss(app, qtbot):
    app.click("Forecast")
    dialog = app.find("Now").window()
    for group in ("Boss", "✓ Guards"):  # It opens on the first group alone.
        app.click(group, dialog)
    forecast.wait(app, qtbot)
    assert app.find("Verdict", within=app.find("Now")).text() == "Hopeless"
    app.click("Easy", dialog)
    forecast.wait(app, qtbot)
    app.click("Apply", dialog)
    app.click("Close", dialog)
    assert (app.entity("Wight").hp < 200, app.entity("Goblin 3").hp) == (True, 40)


def print_the_kit(app, path):
    app.next_file(path)
    app.menu("Print…")
    app.click("Save PDF")
    text = Pdf(path).text
    assert [x for x in (*ROOMS, "Wight", "Secret", "Longsword", "joins in round 3") if x not in text] == []


def first_evening(app):
    hand, table = Hand(app), screen.shown(app)
    assert seen(table) == ["Bo", "Zoë"]
    hand.click("Explore")
    hand.menu((6, 3), "Walk the party here")
    assert "springs a trap." in encounter.log_text(app)
    hand.click(TO_GUARDROOM)
    hand.menu((11, 4), "Walk the party here")
    assert seen(table) == ["Bo", "Goblin 1", "Goblin 2", "Goblin 3", "Zoë"]

    hand.click("Begin")
    type_the_players_dice(app)
    goblin = combatant(app, "Goblin 1")
    canvas.drag(app, combatant(app, "Zoë").square, (goblin.square[0] + 1, goblin.square[1]), canvas.SHIFT)
    hand.click("Unarmed", goblin.square)
    assert "Zoë, roll" in table.caption.accessibleDescription()
    app.roll(19)
    assert "Zoë hits Goblin 1 (19)" in encounter.log_text(app)
    fell(app, "Goblin 1", "Goblin 2")
    assert "Every foe" not in app.text()
    hand.click("End scene")
    assert app.rows("XP awards")[0][1] == "50\nChallenging"
    app.tick_cell("XP awards", "Goblin ×3\n2 down", "Overcome")  # The third yields.
    hand.click("End the scene")

    campaign.open_tab(app, "Journal")
    app.click("Show the players")
    assert table.handout_panel.document.toPlainText() == "Turn back\nwhile you can."
    app.go("Encounter")


def second_evening(app):
    hand, (xp, coin) = (
        Hand(app),
        ({x.name: getattr(x, key) for x in app.campaign.party} for key in ("xp", "purse")),
    )
    mark(app, "Bo", "absent")
    table = screen.shown(app)
    hand.click(TO_CRYPT)
    hand.menu((10, 9), "Walk the party here")
    hand.click("Begin")
    assert sorted(app.campaign.entities[x.entity_id].name for x in canvas.panel(app).view.fight.fighting) == [
        "Wight",
        "Zoë",
    ]
    while place(app).round < 3:
        app.press("E")
    assert "Skeleton 1 joins the fight." in encounter.log_text(app)
    fell(app, *(name for name in encounter.order(app) if name.startswith(("Wight", "Skeleton"))))
    assert "Every foe in the fight is down." in app.text()
    hand.click("End scene")
    assert [cells[0].split()[0] for cells in app.rows("XP awards")[:-2]] == ["Wight", "Skeleton"]
    app.edit_cell("XP awards", "Bonus", "Zoë", 100)
    total = int(app.rows("XP awards")[-1][1])
    hand.click("All to the stash", "End the scene")
    assert {x.name: x.xp - xp[x.name] for x in app.campaign.party} == {"Bo": 0, "Zoë": total}
    assert total >= 100

    mark(app, "Bo", "here")
    hand.menu((3, 5), "Walk the party here")
    hand.menu((3, 6), "Bo")  # Under Search.
    app.roll(15)
    assert "Bo finds a secret door." in encounter.log_text(app)
    hand.click(TO_VAULT)
    hand.menu((2, 10), "Walk the party here")
    hand.click((2, 10), "Share out")
    screen.seek(table)
    assert "Longsword" in table.caption.accessibleDescription()
    assert {x.name: x.purse - coin[x.name] for x in app.campaign.party} == {"Bo": 20, "Zoë": 20}


def place(app):
    return canvas.panel(app).view.fight.encounter


def combatant(app, name):
    fight = canvas.panel(app).view.fight
    return next(each for each in fight.combatants if fight.name(each) == name)


def seen(table):
    return sorted(each.name for each in table.encounter_view.tokens)


def type_the_players_dice(app):
    if not app.campaign.settings.players_type_dice:
        app.click("Dice")
        app.menu("Players type")


def fell(app, *names):
    for name in names:
        app.pick("Turn order", name)
        app.fill("Amount", 500)


def mark(app, name, attendance):
    campaign.open_tab(app, "Overview")
    (row,) = (cells[0] for cells in app.rows("Party") if cells[0].startswith(name))
    app.pick("Party", row)
    QTest.keyClick(app.find("Party"), " ")
    assert app.entity(name).absent == (attendance == "absent")
    app.go("Encounter")


def test_an_encounter_that_release_1_ended_has_another_fight(app, tmp_path):
    """Release 1 made `ended.tdgs` from `campaign.tdgs`, by killing Goblin 2 and ending the scene."""
    open_from_release_1(app, "ended.tdgs", tmp_path)
    assert "Exploring" in app.text()
    encounter.add(app, "wolf")
    app.click("Begin")
    app.click("End scene")
    assert [cells[0] for cells in app.rows("XP awards")[:-2]] == ["Goblin\n0 down", "Wolf\n0 down"]
    app.click("End the scene")
