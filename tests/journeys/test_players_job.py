"""A player's whole job, from the GM's pack to the sheet that the GM imports."""

import shutil
from pathlib import Path

import pytest

from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.ui.files.actions import export_pack, import_files
from tdgs_desktop.ui.files.import_dialog import ImportDialog
from tests.drivers.characters import export_pdf, find_to_learn, open_tab
from tests.printing.reading import Pdf

pytestmark = pytest.mark.styled

FORMAT_1 = Path(__file__).parents[1] / "formats" / "1"


def make_from(app, pack, role, name):
    app.window.close_campaign()
    app.settle()
    app.next_file(pack)
    app.click("Make a character")
    app.menu("With the GM’s pack")
    app.click(role)
    assert "Type" not in app.text().split("\n")
    app.fill("Name", name)
    app.click("Create character")


def preview_for_the_gm(app, campaign, sheet):
    app.window.open_campaign(campaign)
    import_files(app.session, [sheet])
    app.settle()
    return app.visible(ImportDialog)[0]


def test_an_honest_archer_shops_plans_plays_and_is_imported_without_remark(app, tmp_path):
    campaign, pack, sheet = app.session.workspace.path, tmp_path / "pack.json", tmp_path / "Ash.pdf"
    app.next_file(pack)
    export_pack(app.session)
    app.click("Export…")
    make_from(app, pack, "Archer: Ranger", "Ash")

    open_tab(app, "Equipment")
    app.pick("Shop", "Crossbow")
    app.click("Compare…")
    assert "Any distance\nCarried" in app.text(app.find("Compare weapons"))
    app.press("Esc")
    app.click("Buy for 40")
    app.click("Equip in place of Longbow")
    app.pick("Equipment", "Longbow")
    app.click("Sell for 25")
    find_to_learn(app, "Sniper")
    app.click("Plan this")
    app.press("Esc")

    open_tab(app, "Play")
    assert "Range: Any distance, −2 past 10 squares." in app.text()
    app.click("Condition")
    app.pick("Conditions", "Bleeding")
    assert "Damage a round" in app.text()
    app.click("Add")
    app.click("Next round")
    hp = app.entity("Ash").hp
    export_pdf(app, sheet)
    front = Pdf(sheet).pages[0]
    assert "Crossbow DEX" in front and "Goal Sniper, for 450 XP in all. Next: Learn Shooter." in front

    dialog = preview_for_the_gm(app, campaign, sheet)
    assert app.rows("What is imported") == [["Ash", "Character", "New"]]
    shown = app.text(dialog)
    assert "Not paid for" not in shown and "0 XP, 25 coin" in shown and f"{hp} HP, Bleeding" in shown
    app.click("Import", dialog)
    assert "Added Ash." in app.refusal
    assert app.campaign.entry(Ability, app.entity("Ash").goal_id).name == "Sniper"


def test_a_mage_from_a_pack_of_release_1_leaves_its_campaigns_library_alone(app, tmp_path):
    campaign = shutil.copy(FORMAT_1 / "campaign.tdgs", tmp_path / "old.tdgs")
    make_from(app, FORMAT_1 / "pack.json", "Spellcaster: Mage", "Bel")
    assert app.find("Attacks and powers").current.cells[0] == "Fire Bolt"
    export_pdf(app, tmp_path / "Bel.pdf")
    dialog = preview_for_the_gm(app, campaign, tmp_path / "Bel.pdf")
    assert [row for row in app.rows("What is imported") if row[2] != "New"] == []
    assert "Differs" not in app.text(dialog)
