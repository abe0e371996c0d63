"""Items, prerequisites and new base actions, from the editor to the sheet and the fight."""

from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Cooldown
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tests.drivers import campaign, characters, encounter, library

WAND = "Wand of Sparks"


def gear(app):
    characters.open_sheet(app, "Bo")
    characters.open_tab(app, "Equipment")
    return {name: charges for name, _, _, charges, _ in app.rows("Equipment")}


def test_the_editor_gives_an_item_charges_a_curse_and_a_plain_name(app):
    library.open_entry(app, "Items", "Dagger")
    app.fill("Charges", 3)
    assert "3 charges, never regained." in library.card_text(app)
    app.choose("Recharge", "Scene")
    app.click("Cursed")
    app.fill("Name until identified", "Rusty Knife")
    app.reopen()
    item = named(app.campaign.entries(Item), "Dagger")
    assert (item.charges, item.recharge, item.cursed, item.plain_name) == (
        3,
        Cooldown.SCENE,
        True,
        "Rusty Knife",
    )


def test_a_wands_charges_in_a_fight_on_the_sheet_and_in_the_stash(app):
    app.add("Bo", items=[WAND], REF=30)
    encounter.new_encounter(app, "Bo", "ogre", on_grid=False)
    app.click("Begin")
    app.click(WAND)
    app.pick("Turn order", "Ogre")
    assert gear(app) == {WAND: "4/5"}
    app.edit_cell("Equipment", WAND, "Charges", 1)
    assert gear(app) == {WAND: "1/5"}
    app.undo()
    app.click("Give to…")
    app.click("Hand over")
    app.reopen()
    campaign.open_tab(app, "Stash")
    app.fill("Item to add", "Ring of Weakness")
    characters.right_click(app, "Stash", "Silver Ring", "Identify")
    assert {cells[0] for cells in app.rows("Stash")} == {f"{WAND} · 4/5 charges", "Ring of Weakness"}


def test_a_cursed_ring_stays_on_and_is_identified(app):
    app.add("Bo")
    characters.open_sheet(app, "Bo")
    characters.add_item(app, "Ring of Weakness")
    app.tick_cell("Equipment", "Silver Ring", "Equipped")
    assert "will not come off" in app.refusal
    app.click("Do it anyway")
    assert sheet_of(app.campaign, app.entity("Bo")).apparent(Stat.STR).total == 10
    characters.right_click(app, "Equipment", "Silver Ring", "Identify")
    app.undo()
    assert list(gear(app)) == ["Silver Ring"]
    app.redo()
    app.reopen()
    assert list(gear(app)) == ["Ring of Weakness"]


def test_a_race_a_class_level_and_a_trait_as_prerequisites(app):
    app.add("Bo")
    library.open_entry(app, "Abilities", "Shooter")
    for kind, field, name in (
        ("A race", "Race", "Elf"),
        ("A trait", "Trait", "Darkvision"),
        ("A class level", "Class", "Thief"),
    ):
        part = library.add_part(app, "Add prerequisite", kind)
        library.type_in(app, field, name, part)
    app.fill("At level", 20, part)
    app.reopen()
    characters.open_sheet(app, "Bo")
    assert characters.learn(app, "Shooter").splitlines()[-3:] == [
        "Needs Elf (race); has no race.",
        "Needs Darkvision (trait); does not have it.",
        "Needs Thief at class level 20; has no level in that class.",
    ]
    app.click("Do it anyway")
    app.reopen()
    assert len(app.entity("Bo").learned[0].waived) == 3


def test_a_new_base_action_is_on_every_sheet_and_under_more(app):
    library.new_ability(app, "Base action", "Trip")
    library.write_skill(app, "Tripper", 1, "STR", "Trip")
    app.add("Bo", {"Tripper": 8}, REF=30)
    app.reopen()
    characters.open_sheet(app, "Bo")
    assert characters.explain_action(app, "Trip")[0] == "Trip STR 14"
    app.click("Roll")
    assert "Trip, needed 7+." in app.text()
    assert characters.explain_action(app, "Shove")[0] == "Shove STR 10"
    library.shelf(app, "Prerequisite map")
    app.choose("Character", "Bo")
    library.click_on_map(app, named(app.campaign.library.values(), "Trip").id)
    assert "Anyone can use it" in library.card_text(app)
    encounter.new_encounter(app, "Bo", "ogre", on_grid=False)
    app.click("Begin")
    encounter.more(app, "Trip")
    app.pick("Turn order", "Ogre")
    assert "Bo, Trip at Ogre" in encounter.log_text(app)
