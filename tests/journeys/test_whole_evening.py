"""An evening as a new user would spend it, by clicks and keys, with the program killed half-way through."""

import subprocess
import sys

from PySide6.QtWidgets import QDialog

from tdgs_desktop.rules.views.checking import campaign_problems
from tdgs_desktop.ui.player_screen.controller import ScreenController
from tests.drivers import canvas, characters, encounter, library
from tests.map_files import line, universal_vtt
from tests.printing.reading import Pdf

SQUARES = {"Ada": (2, 2), "Bram": (8, 4), "Bog Hag": (3, 2)}


def test_a_whole_evening(app, qtbot, tmp_path):
    app.next_file(tmp_path / "Fen.tdgs")
    app.menu("New Campaign")
    write_content(app)
    build_the_party(app)
    pass_through_a_file(app, tmp_path / "Ada.json")
    print_the_party(app, tmp_path / "party.pdf")

    encounter.new_encounter(app, "party", "bog hag")
    import_a_map(app, qtbot, tmp_path / "Hut.dd2vtt")
    for name, square in SQUARES.items():
        canvas.drag(app, encounter.combatant(app, name).square, square)
    encounter.type_all_dice(app)
    canvas.choose(app, "Show this encounter", "Player screen")
    for structure in ("DiceMob", "Classic", "TDGS"):
        app.choose("Turn structure", structure)
        fight_three_rounds(app)
        assert "Round 4" in ScreenController.of(app.session).window.order_panel.accessibleDescription()
        if structure != "TDGS":
            finish(app)
            app.click("Encounter options")
            app.menu("Reset creatures, positions, doors and fog")

    hp = app.entity("Ada").hp
    app.pick("Turn order", "Ada")
    app.fill("Amount", 999)
    assert app.entity("Ada").dead
    app.press("Ctrl+Z")
    assert app.entity("Ada").hp == hp

    be_killed_in_mid_turn(app)
    finish(app)
    characters.open_sheet(app, "Ada")
    characters.open_tab(app, "Advancement")
    xp = app.entity("Ada").xp
    app.click("Buy levels")
    assert (app.entity("Ada").xp, app.entity("Ada").classes[0].level) == (xp - 50, 2)
    assert campaign_problems(app.campaign) == []


def write_content(app):
    library.write_skill(app, "Eel Spearing", 1, "STR", "Melee Attack")
    library.write_skill(app, "Pike Spearing", 2, "STR", "Melee Attack", {"Eel Spearing": 2})
    library.shelf(app, "Creatures")
    app.click("New creature")
    for field, value in (("Name", "Bog Hag"), ("CON", 60), ("STR", 4), ("REF", 14)):
        app.fill(field, value)


def build_the_party(app):
    for name, race, trade, weapon in (
        ("Ada", "Human", "Fighter", "Longsword"),
        ("Bram", "Elf", "Ranger", "Longbow"),
    ):
        app.go("Characters")
        app.click("New character")
        app.click("Next")
        app.pick("Races", race)
        app.click("Step: Stats")
        app.click("Point buy")
        app.fill("Luck die", 7)
        app.click("Step: Class")
        app.pick("Classes", trade)
        app.click("Next")
        app.fill("Name", name)
        app.click("Create character")
        characters.add_item(app, weapon)
    characters.open_sheet(app, "Ada")
    assert "Needs Eel Spearing at level 2" in characters.learn(app, "Pike Spearing")
    characters.learn(app, "Eel Spearing")
    characters.set_level(app, "Eel Spearing", 4)
    assert not characters.learn(app, "Pike Spearing")


def pass_through_a_file(app, path):
    before = app.entity("Ada")
    app.next_file(path)
    characters.right_click(app, "Characters", "Ada", "Export")
    characters.right_click(app, "Characters", "Ada", "Delete")
    assert app.entity("Ada") is None
    app.menu("Import…")
    app.click("Import", app.visible(QDialog)[0])
    after = app.entity("Ada")
    assert (after.id, after.stats, after.learned, after.possessions) == (
        before.id, before.stats, before.learned, before.possessions,
    )  # fmt: skip


def print_the_party(app, path):
    app.next_file(path)
    app.menu("Print…")
    app.click("Save PDF")
    text = Pdf(path).text
    assert all(word in text for word in ("Ada", "Bram", "Pike Spearing", "Longbow"))


def import_a_map(app, qtbot, path):
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 24, "y": 16}, "pixels_per_grid": 10}
    path.write_bytes(
        universal_vtt(resolution=resolution, line_of_sight=[line((12, 0), (12, 5))], portals=[], image="")
    )
    app.next_file(path)
    canvas.choose(app, "Import", "Map in use")
    canvas.finish_work(app, qtbot)
    assert canvas.board(app).map.name == "Hut"


def type_twelves(app):
    """Or the nearest that the dice can show. Nobody answers with an Interrupt."""
    while app.session.due or current(app).pending:
        if due := list(app.session.due.values()):
            app.roll(*(min(12, each.expression.dice_only.highest) for each in due))
        else:
            app.click("No answer")


def current(app):
    return next(iter(app.campaign.encounters.values()))


def fight_three_rounds(app):
    app.click("Begin")
    type_twelves(app)
    while current(app).round <= 3:
        (name,) = encounter.active(app)
        app.click({"Ada": "Longsword", "Bram": "Longbow", "Bog Hag": "Unarmed"}[name])
        canvas.click_square(app, SQUARES["Ada" if name == "Bog Hag" else "Bog Hag"])
        assert not app.refusal
        type_twelves(app)
        app.click("End turn")
        type_twelves(app)
    assert app.entity("Bog Hag").hp < 300


def finish(app):
    app.click("End scene")
    app.tick_cell("XP awards", "Bog Hag\n0 down", "Overcome")  # She yields.
    app.click("End the scene")


def be_killed_in_mid_turn(app):
    path, hp = app.session.workspace.path, app.entity("Bog Hag").hp
    while encounter.active(app) != ["Bram"]:
        app.click("End turn")
    app.window.close_campaign()
    command = [sys.executable, "-m", "tests.journeys.shoot_and_hang", str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as program:
        shown = int(program.stdout.readline())
        program.kill()
    app.window.open_campaign(path)
    app.settle()
    app.go("Encounter")
    assert app.entity("Bog Hag").hp == shown < hp
    assert (encounter.active(app), app.find("Left this turn").text()) == (["Bram"], "○ Action   ● Step")
