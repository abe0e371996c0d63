import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest

from tdgs_desktop.rules.core.stats import POWER_STATS
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.rules.model.entries import Race
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.ui.characters.builder.planner import PlanView
from tdgs_desktop.ui.widgets.controls import Elided
from tests.drivers import characters
from tests.drivers.characters import figure


def start(app, race):
    app.go("Characters")
    app.click("New character")
    app.click("Next")
    app.pick("Races", race)


@pytest.mark.styled
def test_garrett_from_real_dice(app, tmp_path):
    start(app, "Human")
    app.click("Next")
    assert "damage; carrying" in next(x for x in app.visible(Elided) if "Melee hits" in x.text()).toolTip()
    app.fill("STR dice", "19")
    assert "STR dice: This roll gives 3 to 18, not 19." in app.text()
    for stat, roll in zip(POWER_STATS, ["6 5 3 1", 11, 15, 9, 12, 10, 13, 8], strict=True):
        app.fill(f"{stat} dice", roll)
    app.fill("Heroic dice", "2 5")
    app.fill("Heroic points on STR", 3)
    app.fill("Heroic points on CON", 2)
    assert (figure(app, "Planned STR"), figure(app, "HP")) == ("15", "75")
    app.click("Step: Class")
    app.pick("Classes", "Mage")
    assert "Mage is easier with INT 10 or more; this character has 7." in app.text()
    app.pick("Classes", "Fighter")
    assert "Power Strike" in app.text().split("\n")
    app.click("HP")
    assert "5% of 75 HP, rounded down" in app.text()
    app.press("Esc")
    app.click("Next")
    assert app.window.focusWidget() is app.find("Name")
    app.fill("Name", "Garrett Cole")
    app.fill("Story", "Once a town guard.", enter=False)
    app.click("Add item…")
    assert ["Longsword", "3 WU", "15 coin"] in app.rows("Library item")
    app.fill("Find an item", "longsword")
    app.press("Esc")
    app.click("Suggest gear")
    picture = QImage(3000, 1500, QImage.Format.Format_RGB32)
    picture.fill(QColor("teal"))
    picture.save(str(tmp_path / "face.jpg"))
    app.next_file(tmp_path / "face.jpg")
    app.click("Choose a portrait")
    app.click("Create character")
    assert app.refusal == "Roll Luck."
    app.click("Step: Stats")
    app.fill("Luck die", 21)
    assert "Luck die: This roll gives 1 to 20, not 21." in app.text()
    app.fill("Luck die", 7)
    app.click("Create character")

    garrett = app.entity("Garrett Cole")
    sheet = sheet_of(app.campaign, garrett)
    assert list(garrett.stats.values()) == [15, 9, 15, 7, 10, 8, 11, 8, 0]
    assert (figure(app, "Hit points"), sheet.knockout.total, figure(app, "Power tier")) == (
        "75 / 75",
        3,
        "10",
    )
    assert (sheet.title, garrett.story) == ("Human Fighter 1", "Once a town guard.")
    assert [item.category for each, item in sheet.gear if each.equipped] == ["Weapon", "Armour", "Armour"]
    assert QImage.fromData(app.session.workspace.picture(garrett.portrait_id)).size().toTuple() == (768, 384)
    app.undo()
    assert "Who is coming to the table?" in app.text()


def test_point_buy_two_classes_and_a_plan_that_outlasts_a_restart(app):
    start(app, "Human")
    app.click("Step: Stats")
    app.click("Point buy")
    app.fill("DEX bought", 14)
    assert "4 base points too many." in app.text()
    app.fill("CHA bought", 6)
    app.fill("Racial points on DEX", 1)
    app.click("Type in")
    assert figure(app, "Planned DEX") == "10"
    app.click("Point buy")
    app.click("Step: Class")
    app.pick("Classes", "Thief")
    app.fill("Starting level", 10)
    app.fill("Starting XP", 120)
    app.click("More than one class")
    app.pick("Classes", "Mage")
    app.fill("Starting level", 2)
    app.click("Start over")
    app.click("Restore")

    app.reopen()
    app.go("Characters")
    app.click("New character")
    assert figure(app, "Planned DEX") == "16"
    app.click("Step: Stats")
    app.click("Roll Luck")
    app.click("Step: Finishing touches")
    app.click("Invent a name")
    app.click("Create character")
    (made,) = app.campaign.party
    assert (sheet_of(app.campaign, made).title, made.xp) == ("Human Thief 10 / Mage 2", 120)
    app.click("New character")
    assert "Choose a race." in app.text()


def test_typing_replaces_the_name_that_the_quick_start_invented(app):
    app.go("Characters")
    for tile, name in (("Archer: Ranger", "Ash"), ("Healer: Cleric", "Bo")):
        app.click("New character")
        app.click(tile)
        QTest.keyClicks(app.window.focusWidget(), name)
        app.fill("Player", "Sam")
        app.click("Create character")
    assert [each.name for each in app.campaign.party] == ["Ash", "Bo"]


def test_a_race_deleted_under_an_open_plan(app):
    app.arrange(lambda draft: draft.put(Race(id="gull", name="Gull")))
    start(app, "Gull")
    app.click("Next")
    app.click("Roll for me")
    assert not any(each in app.text() for each in ("Roll the stats.", "Roll Luck.", "Choose a race."))
    app.undo()
    assert "Choose a race." in app.text()


def test_paper_and_random_characters(app):
    characters.open_paper_page(app)
    app.fill("Name", "Kira")
    app.choose("Race", "Human")
    app.fill("Constitution", 14)
    app.fill("Current HP", 31)
    for noun, search, name, number in (
        ("class", "Find a class", "Fighter", ("Class level", 20)),
        ("ability", "Find an ability", "Sniper", ("Ability level", 3)),
        ("item", "Find an item", "Healing Potion", ("Item quantity", 3)),
    ):
        app.click(f"Add {noun}…")
        app.fill(search, name)
        app.press("Esc")
        app.fill(*number)
    app.click("Create character")
    kira = app.entity("Kira")
    assert (figure(app, "Constitution"), figure(app, "Hit points")) == ("14", "31 / 70")
    assert (kira.learned[0].level, kira.possessions[0].quantity) == (3, 3)

    app.click("Random character")
    app.click("Other ways to add one")
    app.menu("Random NPC")
    assert sorted(each.type for each in app.campaign.roster(Roster.CHARACTER)) == ["NPC", "Player", "Player"]
    assert len(app.rows("Characters")) == 3


def test_an_unfinished_characters_portrait_outlasts_a_restart(app, tmp_path):
    picture = QImage(40, 30, QImage.Format.Format_RGB32)
    picture.fill(QColor("teal"))
    picture.save(str(tmp_path / "face.png"))
    start(app, "Human")
    app.click("Step: Finishing touches")
    app.next_file(tmp_path / "face.png")
    app.click("Choose a portrait")
    app.reopen()
    app.go("Characters")
    app.click("New character")
    portrait_id = app.visible(PlanView)[0].planner.plan.portrait_id
    assert QImage.fromData(app.session.workspace.picture(portrait_id)).size().toTuple() == (40, 30)


def test_the_arrow_keys_in_a_search_box_move_through_what_it_found(app):
    characters.open_paper_page(app)
    app.click("Add item…")
    app.fill("Find an item", "sword", enter=False)
    found = [row[0] for row in app.rows("Library item")]
    for key in ("Down", "Down", "Up", "Return", "Esc"):
        app.press(key)
    app.fill("Name", "Kira")
    app.click("Create character")
    assert [app.campaign.library[x.item_id].name for x in app.entity("Kira").possessions] == [found[1]]


def test_what_is_being_typed_gives_way_to_buttons_that_take_no_focus(app):
    characters.open_paper_page(app)
    app.fill("Name", "Kira", enter=False)
    app.click("Invent a name")
    name = app.find("Name").text()
    app.click("Add item…")
    for item in ("Dagger", "Longbow"):
        app.fill("Find an item", item)
    app.press("Esc")
    app.fill("Item quantity", 5, enter=False)
    app.click("Remove item")
    app.click("Create character")
    assert name != "Kira" and [each.quantity for each in app.entity(name).possessions] == [1]
