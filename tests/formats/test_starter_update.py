"""A campaign made with release 1 keeps its starter library until its GM takes the update."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtWidgets import QPushButton

from tdgs_desktop.exchange.importing.plan import ApplyImport, plan_import
from tdgs_desktop.exchange.importing.proposal import Choices, ImportChoice, Status
from tdgs_desktop.exchange.importing.sources import read_starter
from tdgs_desktop.exchange.pack import starter_records
from tdgs_desktop.exchange.starter_versions import SUPERSEDED, outdated
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.rules.model.entries import Ability, Condition
from tdgs_desktop.rules.views.checking import campaign_problems
from tdgs_desktop.ui.campaign.starter_offer import StarterOffer
from tdgs_desktop.ui.files.import_dialog import ImportDialog
from tests.files import stored
from tests.formats.superseded import superseded_text

FORMAT_1 = Path(__file__).parent / "1"


@pytest.fixture
def campaign_path(tmp_path):
    return shutil.copy(FORMAT_1 / "campaign.tdgs", tmp_path / "campaign.tdgs")


def update(table):
    """Takes it with all that was deleted, as the saved fights keep only the entries that they use."""
    bundle = read_starter(table.campaign)
    gone = (x.key for x in plan_import(table.campaign, bundle).proposals if x.status is Status.DELETED)
    plan = plan_import(table.campaign, bundle, Choices(dict.fromkeys(gone, ImportChoice.RESTORE)))
    table.do(ApplyImport(plan))
    return plan


def test_the_list_of_superseded_records_is_current():
    assert SUPERSEDED.read_text(encoding="utf-8") == superseded_text(), "python -m tests.formats.superseded"


@pytest.mark.parametrize("name", ["campaign.tdgs", "fights.tdgs"])
def test_an_untouched_library_becomes_this_releases(table, tmp_path, name):
    table.campaign = before = stored(shutil.copy(FORMAT_1 / name, tmp_path / name))
    assert Status.CLASH not in {each.status for each in update(table).proposals}
    assert [each.name for each in starter_records() if table.campaign.find(each.id) != each] == []
    assert campaign_problems(table.campaign) == campaign_problems(before)
    assert table.campaign.roster(Roster.CHARACTER) == before.roster(Roster.CHARACTER)
    assert (list(outdated(table.campaign)), update(table).records) == ([], [])


def test_what_the_gm_changed_or_made_is_kept(table, campaign_path):
    table.campaign = stored(campaign_path)
    wolf, bear = (named(table.campaign.entities.values(), name) for name in ("Wolf", "Brown Bear"))
    own = [
        replace(table.entry(Ability, "Haggle"), description="Ours."),
        replace(table.entry(Condition, "Charmed"), name="Smitten"),
        replace(wolf, stats=wolf.stats | {"STR": 12}),
        Ability(id="own", name="Thorns"),
    ]
    table.put(*own, replace(bear, notes="Lives by the mill."))
    update(table)
    assert [table.campaign.find(each.id) for each in own] == own
    assert (table.entity(bear.id).tags, table.entity(bear.id).notes) == (("animal",), "Lives by the mill.")
    assert campaign_problems(table.campaign) == []


def test_what_the_gm_deleted_stays_out_unless_it_is_needed_or_asked_for(app):
    gone = [named(app.campaign.records(), name).id for name in ("Inferno", "Kraken", "Tentacle", "Wolf")]
    app.arrange(lambda draft: draft.remove(*map(draft.campaign.find, gone)))
    app.click("See what changes…")
    rows = app.rows("What is imported")
    assert ["Inferno", "Ability", "Deleted: leave it out"] in rows
    assert ["Tentacle", "Ability", "Deleted: leave it out"] in rows
    assert ["Wolf", "Creature", "Deleted: add it again"] in rows  # For Summon Wolves.
    app.pick("What is imported", "Kraken")
    app.click("Add it again")
    app.click("Import", app.visible(ImportDialog)[0])
    assert [bool(app.campaign.find(id)) for id in gone] == [False, True, True, True]


def test_the_window_offers_it_and_it_is_one_step(app):
    before = app.campaign
    assert "Thorns" not in [each.name for each in before.entries(Ability)]
    app.click("See what changes…")
    rows = app.rows("What is imported")
    assert ["Turn Undead", "Ability", "Update"] in rows
    assert ["Barrow King", "Creature", "New"] in rows
    assert app.campaign is before
    app.click("Import", app.visible(ImportDialog)[0])
    after = app.campaign
    assert (list(outdated(after)), app.visible(StarterOffer)) == ([], [])
    app.undo()
    assert app.campaign.differences(before) == []
    assert app.visible(StarterOffer)
    app.redo()
    app.reopen()
    assert (app.campaign.differences(after), app.visible(StarterOffer)) == ([], [])


def test_once_declined_it_waits_in_the_menu(app):
    app.click("Not now")
    app.reopen()
    assert not app.visible(StarterOffer)
    app.menu("Update the Starter Library")
    assert app.find("Import", QPushButton, app.visible(ImportDialog)[0]).isEnabled()
