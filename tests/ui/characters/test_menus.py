"""The right-click menus, double clicks and lesser buttons of the sheet and the builders."""

from tdgs_desktop.rules.core.time import Lasts
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.rules.views.labels import label_of
from tests.drivers import characters, library
from tests.drivers.characters import open_sheet, open_tab, right_click
from tests.exchange.desk import png


def learned(app):
    return [app.campaign.library[each.ability_id].name for each in app.entity("Bo").learned]


def carried(app):
    return {app.campaign.library[x.item_id].name: x.equipped for x in app.entity("Bo").possessions}


def test_abilities_are_learned_forgotten_and_looked_up(app):
    app.add("Bo", DEX=14)
    open_sheet(app, "Bo")
    characters.find_to_learn(app, "Shooter")
    app.fill("Find an ability", "Shooter")
    assert app.find("Abilities to learn").hasFocus()
    right_click(app, "Abilities to learn", "Shooter", "Learn")
    assert learned(app) == ["Shooter"]
    app.click("Known")
    right_click(app, "Abilities", "Shooter", "Forget")
    assert learned(app) == []
    characters.find_to_learn(app, "Shooter")
    app.double_click("Abilities to learn", "Shooter")
    characters.pick_known(app, "Shooter")
    app.press("Del")
    assert learned(app) == []
    app.undo()
    right_click(app, "Abilities", "Shooter", "Show in the")
    assert library.editor(app).record.name == "Shooter"


def test_classes_and_stats_are_bought_from_their_menus(app):
    app.add("Bo")
    open_sheet(app, "Bo")
    open_tab(app, "Advancement")
    app.fill("XP to award", 500)
    app.click("Award")
    right_click(app, "Stats to buy", "Strength", "Buy")
    assert app.entity("Bo").stats["STR"] == 11
    app.edit_cell("Classes", "Fighter", "Level", 2)
    right_click(app, "Classes", "Fighter", "Preview the")
    assert app.find("Level to reach").value() == 10
    right_click(app, "Classes", "Fighter", "Remove")
    assert not app.entity("Bo").classes


def test_items_are_bought_equipped_and_sold_without_their_buttons(app):
    app.add("Bo", purse=100)
    open_sheet(app, "Bo")
    open_tab(app, "Equipment")
    assert "–" not in [price for *_, price in app.rows("Shop")]
    app.fill("Find an item", "Rusty Dagger", enter=False)
    assert app.rows("Shop")[0][-1] == "–"
    app.fill("Find an item", "Longsword")
    app.fill("Find an item", "Dagger", enter=False)
    app.double_click("Shop", "Dagger")
    assert carried(app) == {"Longsword": True, "Dagger": True}
    app.double_click("Equipment", "Dagger")
    assert not carried(app)["Dagger"]
    right_click(app, "Equipment", "Dagger", "Equip")
    assert carried(app)["Dagger"]
    purse = app.entity("Bo").purse
    right_click(app, "Equipment", "Longsword", "Sell")
    assert (list(carried(app)), app.entity("Bo").purse) == (["Dagger"], purse + 7)

    app.click("Compare…")
    app.choose("Second weapon", app.find("First weapon").currentText())
    assert app.text(app.find("First weapon").parent()).count("12") >= 2
    app.press("Esc")
    open_tab(app, "Play")
    app.double_click("Attacks and powers", "Dagger")
    assert app.window.focusWidget() is app.find("Difficulty")


def test_a_builder_goes_back_and_keeps_its_plan_for_later(app, qtbot):
    app.add("Bo")
    app.go("Characters")
    app.click("New character")
    app.click("Next")
    app.pick("Races", "Human")
    app.click("Next")
    app.click("Roll pool")
    rolled = app.find("Heroic dice").text()
    app.click("Back")
    assert app.find("Races")
    app.click("Finish later")
    app.click("New character")
    app.press("Alt+Right")
    qtbot.waitUntil(lambda: app.find("Heroic dice").isVisible())  # The key animates a click.
    assert rolled and app.find("Heroic dice").text() == rolled
    app.click("Finish later")

    characters.open_paper_page(app)
    app.click("Add item…")
    app.fill("Find an item", "Rope", enter=False)
    app.click("Add item")
    app.fill("Find an item", "Dagger", enter=False)
    app.double_click("Library item", "Dagger")
    app.press("Esc")
    right_click(app, "Chosen items", "Rope", "Remove")
    assert [cells[0] for cells in app.rows("Chosen items")] == ["Dagger"]
    app.click("Finish later")
    app.click("Other ways to add one")
    app.menu("Random character")
    assert len(app.campaign.roster(Roster.CHARACTER)) == 2


def test_a_waiver_is_ended_a_duration_is_chosen_and_a_portrait_is_removed(app):
    app.add("Bo", {"Shooter": 4, "Sniper": 1}, portrait_id=app.session.workspace.add_picture(png(8)))
    open_sheet(app, "Bo")
    characters.pick_known(app, "Sniper")
    app.click("Waive: DEX 15")
    app.click("End waiver: DEX 15")
    assert "Not met: DEX 15" in app.text()
    characters.find_to_learn(app, "Archery")
    app.choose("Source", "Effect")
    app.choose("Lasts", label_of(Lasts.ROUNDS))
    app.fill("Rounds", 3)
    app.click("Learn")
    characters.pick_known(app, "Archery")
    assert "3 rounds" in app.text()
    app.click("Portrait")
    app.menu("Remove the portrait")
    assert not app.entity("Bo").portrait_id
