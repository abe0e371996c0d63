"""A dungeon of five rooms, prepared and played through the window."""

import shutil
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tdgs_desktop.rules.commands.things import SearchAround
from tests.drivers import canvas, encounter

ROOMS = {
    "Gate": ((1, 1), (7, 7)),
    "Guardroom": ((7, 1), (15, 7)),
    "Kennel": ((15, 1), (22, 7)),
    "Crypt": ((7, 7), (15, 14)),
    "Vault": ((1, 7), (7, 12)),
}
GROUPS = {
    "Guards": ((12, 3), "goblin x3"),
    "Pack": ((19, 3), "2 wolves"),
    "Risen": ((11, 11), "skeleton x2"),
}
DOORS = (((7, 3), (7, 4)), ((15, 4), (15, 5)), ((10, 7), (11, 7)), ((3, 7), (4, 7)))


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
        QTest.keyClicks(field, text)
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


def prepare(app):
    hand = Hand(app)
    hand.click("Encounter", "New encounter", "Draw walls")
    for corners in ROOMS.values():
        hand.drag(*corners)
    hand.choose("What to draw", "Door")
    for ends in DOORS:
        hand.drag(*ends)
    hand.click("Rooms, traps and containers")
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
        hand.type(name)
    hand.menu((5, 3), "Add a trap")
    hand.fill("What it uses", "Flame Burst")
    hand.menu((3.5, 7.0), "Secret")
    hand.menu((2, 10), "Add a container")
    hand.fill("Put an item in", "Longsword")
    hand.fill("Coin inside", "40")
    hand.click("Campaign", "New entry")
    hand.type("Turn back while you can.")
    return hand.gestures


def test_it_is_prepared_in_few_gestures_and_played(app):
    app.add("Bran")
    app.add("Mira")
    assert prepare(app) == 66  # The target is under 90.
    app.go("Encounter")
    (place,) = app.campaign.encounters.values()
    assert [each.name for each in place.rooms] == list(ROOMS)
    assert [each.text.strip() for each in app.campaign.notes.values()] == ["Turn back while you can."]

    hand, bran = Hand(app), encounter.combatant(app, "Bran").id
    hand.click("Explore")
    hand.menu((6, 3), "Walk the party here")
    assert encounter.combatant(app, "Bran").square == (5, 3)
    encounter.type_all_dice(app)
    app.session.perform(SearchAround(place.id, (bran,)))
    app.roll(15)
    encounter.type_all_dice(app)
    log = encounter.log_text(app)
    assert ("Bran springs a trap." in log, "Bran finds a secret door." in log) == (True, True)

    hand.click((7.0, 3.5))
    hand.menu((9, 3), "Walk the party here")
    hand.click("Begin")
    for name in ("Goblin 1", "Goblin 2"):
        app.pick("Turn order", name)
        app.fill("Amount", 500)
    hand.click("End scene")
    rows = app.find("XP awards").model().rows
    assert [x.cells[0] for x in rows[:-2]] == ["Goblin ×3\n2 down"]
    assert not rows[0].editable[0].value  # The third is still there to be fought.
    hand.click("End the scene")

    app.reopen()
    hand.click((3.5, 7.0))
    hand.menu((3, 10), "Walk the party here")
    assert encounter.combatant(app, "Mira").square != (2, 10)
    hand.menu((2, 10), "Walk the party here")
    hand.click((2, 10), "Share out")
    assert (app.entity("Mira").purse, len(app.campaign.stash.possessions)) == (20, 1)


def test_an_encounter_that_release_1_ended_has_another_fight(app, tmp_path):
    """Release 1 made `ended.tdgs` from `campaign.tdgs`, by killing Goblin 2 and ending the scene."""
    app.window.close_campaign()
    app.window.open_campaign(Path(shutil.copy(Path(__file__).parents[1] / "formats/1/ended.tdgs", tmp_path)))
    app.settle()
    app.go("Encounter")
    assert "Exploring" in app.text()
    encounter.add(app, "wolf")
    app.click("Begin")
    app.click("End scene")
    assert [cells[0] for cells in app.rows("XP awards")[:-2]] == ["Goblin\n0 down", "Wolf\n0 down"]
    app.click("End the scene")
