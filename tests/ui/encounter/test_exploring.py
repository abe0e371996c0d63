"""Groups, waves and play between fights, through the window."""

import json

import pytest

from tdgs_desktop.cli.main import main
from tdgs_desktop.rules.commands.combatants import SetGroup
from tests.drivers import encounter
from tests.table import place


def name_group(app, member, name):
    encounter.rule(app, member, "Group…")
    app.fill("Group name", name, enter=False)


def prepare(app):
    app.add("Mira", {"Flame Burst": 1}, REF=30)
    encounter.new_encounter(app, "party", "goblin", "wolf", "skeleton", on_grid=False)
    for member, name in (("Goblin", "Guards"), ("Skeleton", "Crypt")):
        name_group(app, member, name)
        app.click("Save")
    name_group(app, "Wolf", "Pack")
    app.choose("Joins", "As a wave, in a fight with Guards")
    app.fill("In round", "2", enter=False)
    app.click("Save")


def fighting(app):
    return [
        app.campaign.combatants[id].name for each in app.campaign.encounters.values() for id in each.order
    ]


def test_two_fights_with_a_wave_and_a_rest_over_two_evenings(app):
    prepare(app)
    app.click("Explore")
    app.click("Guards")
    app.click("Begin")
    assert fighting(app) == ["Mira", "Goblin"]
    app.click("End turn")
    app.click("End turn")
    assert set(fighting(app)) == {"Mira", "Goblin", "Wolf"}
    app.pick("Turn order", "Mira")
    app.fill("Amount", "20")
    app.click("End scene")
    app.click("End the scene")
    app.reopen()
    app.go("Encounter")
    assert "Exploring" in app.text()
    app.click("Party")
    app.menu("Short rest")
    assert app.entity("Mira").hp == 42
    app.pick("Turn order", "Mira")
    app.click("Act")
    assert app.find("Flame Burst")
    app.click("Back to the turn")
    app.click("Crypt")
    app.click("Begin")
    assert fighting(app) == ["Mira", "Skeleton"]
    encounter.rule(app, "Goblin", "Bring Guards into the fight")
    assert "Goblin" in fighting(app)
    app.undo()
    assert fighting(app) == ["Mira", "Skeleton"]


def test_the_command_line_lists_the_groups(app, campaign_path, capsys):
    prepare(app)
    assert main(["list", str(campaign_path), "encounters", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["groups"] == ["Guards", "Pack", "Crypt"]


def test_the_gm_is_asked_about_a_group_that_comes_into_sight(app):
    app.add("Mira", REF=30)
    encounter.new_encounter(app, "party", "goblin", "wolf")
    name_group(app, "Wolf", "Pack")
    app.click("Save")
    app.arrange(place, encounter.combatant(app, "Wolf").id, None)
    app.click("Begin")
    app.arrange(place, encounter.combatant(app, "Wolf").id, (1, 1))
    app.click("Pack join")
    assert ("Wolf" in fighting(app), "Pack wait" in app.text()) == (True, False)


@pytest.mark.styled
def test_the_order_returns_to_the_party_after_a_fight(app):
    app.add("Mira", REF=30)
    encounter.new_encounter(app, "party", "goblin x6", "wolf x6", on_grid=False)
    app.window.resize(1280, 640)
    wolves = tuple(encounter.combatant(app, f"Wolf {number}").id for number in range(1, 7))
    app.session.perform(SetGroup(*app.campaign.encounters, wolves, "Pack"))
    app.click("Begin")
    app.click("End turn")
    bar = app.find("Turn order").verticalScrollBar()
    bar.setValue(bar.maximum())
    app.click("End scene")
    app.click("End the scene")
    assert bar.value() == 0 < bar.maximum()
