"""XP, waves, light and the players' log in a dungeon, through the window."""

import pytest
from PySide6.QtWidgets import QAbstractButton

from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.rules.characters.possessions import add_item, possession_name
from tdgs_desktop.rules.maps.lights import light_of
from tdgs_desktop.rules.model.campaign import STASH_ID
from tdgs_desktop.rules.model.entries import Item
from tests.drivers import canvas, encounter, screen
from tests.journeys.test_two_evenings import open_from_release_1
from tests.table import place
from tests.ui.encounter.test_exploring import name_group, prepare


def fell(app, name):
    app.arrange(set_hp, app.entity(name).id, 0)


def can_end(app):
    return any(each.text() == "End scene" for each in app.visible(QAbstractButton))


def xp(app, name):
    return sum(each.amount for each in app.entity(name).ledger)


def test_foes_felled_while_exploring_give_their_xp_once(app):
    prepare(app)
    app.click("Explore")
    assert not can_end(app)
    fell(app, "Goblin")
    app.reopen()
    app.go("Encounter")
    app.click("End scene")
    assert [row[0] for row in app.rows("XP awards")] == ["Goblin\n1 down", "Bonus", "Total XP"]
    app.click("End the scene")
    first = xp(app, "Mira")
    assert first > 0
    assert not can_end(app)
    fell(app, "Wolf")
    encounter.rule(app, "Wolf", "Take out")
    app.click("Crypt")
    app.click("Begin")
    app.click("End scene")
    assert [row[0] for row in app.rows("XP awards")][:-2] == ["Skeleton\n0 down", "Wolf\n1 down"]
    app.click("End the scene")
    assert xp(app, "Mira") > first
    assert not can_end(app)


def test_a_sentry_felled_beforehand_calls_no_wave_to_another_fight(app):
    prepare(app)
    encounter.add(app, "ogre")
    name_group(app, "Ogre", "Guards")
    app.click("Save")
    app.click("Explore")
    app.click("Crypt")
    for sentry in ("Goblin", "Ogre"):  # A part of the group, and then the whole.
        fell(app, sentry)
        steps = ("Begin", "End turn", "End turn")
        for name in steps:
            app.click(name)
        assert "Round 2" in app.text()
        assert encounter.combatant(app, "Wolf").waiting
        for _ in steps:
            app.undo()


def test_the_end_of_a_scene_says_why_a_foe_gives_no_xp(app):
    for name in ("Mira", "Bo", "Cy", "Di"):
        app.add(name, STR=20)
    encounter.new_encounter(app, "party", "ogre", "kobold sapper x2", on_grid=False)
    app.click("Begin")
    fell(app, "Ogre")
    app.click("End scene")
    awards = app.find("XP awards")
    assert "Too easy: Ogre. XP goes by how hard a foe is to hit" in app.text(awards.window())
    assert awards.columnWidth(0) >= awards.sizeHintForColumn(0)
    app.edit_cell("XP awards", "Ogre\n1 down", "Mira", 25)
    app.click("End the scene")
    assert xp(app, "Mira") == 25


@pytest.mark.parametrize("hidden", [False, True])
def test_the_players_see_a_wave_when_it_arrives(app, hidden):
    prepare(app)
    if hidden:
        encounter.rule(app, "Wolf", "Hidden")
    window = screen.shown(app)
    app.click("Guards")
    app.click("Begin")
    assert "Wolf" not in [each.name for each in window.encounter_view.tokens]
    app.click("End turn")
    app.click("End turn")
    assert "Wolf" in [each.name for each in window.encounter_view.tokens]


def in_the_dark(app, *foes):
    encounter.new_encounter(app, "party", *foes)
    canvas.choose(app, "Dark all over", "Map in use")


def test_one_with_no_light_is_handed_a_spare_or_a_new_one(app):
    app.add("Mira")
    app.add("Bo")
    in_the_dark(app)
    torch = next(each for each in app.campaign.entries(Item) if each.name == "Torch")
    app.arrange(add_item, STASH_ID, torch.id)
    encounter.rule(app, "Mira", "Light the Torch from")
    encounter.rule(app, "Bo", "Light a new Torch")
    assert not app.campaign.stash.possessions
    for name in ("Mira", "Bo"):
        assert [(x.item_id, x.equipped) for x in app.entity(name).possessions] == [(torch.id, True)]
    app.undo()
    assert not app.entity("Bo").possessions


def test_one_whose_hands_are_full_is_told_what_the_torch_replaces(app):
    app.add("Mira", items=["Longsword", "Dagger"])
    in_the_dark(app)
    encounter.rule(app, "Mira", "Light a new Torch, in place of the Dagger")
    held = [possession_name(app.campaign, x) for x in app.entity("Mira").possessions if x.equipped]
    assert held == ["Longsword", "Torch"]


def test_a_campaign_of_release_1_is_led_to_a_torch_that_gives_light(app, tmp_path):
    open_from_release_1(app, "campaign.tdgs", tmp_path)
    in_the_dark(app)
    encounter.rule(app, "Bo", "Update the starter library for a torch")
    app.click("Import")
    encounter.rule(app, "Bo", "Light ")
    assert any(light_of(app.campaign, x) for x in app.entity("Bo").possessions if x.equipped)


def test_the_players_log_stays_as_they_saw_it(app):
    app.add("Mira", items=["Dagger", "Torch"], REF=30, STR=1, DEX=1)
    in_the_dark(app, "ogre")
    for name, square in (("Mira", (1, 1)), ("Ogre", (2, 1))):
        app.arrange(place, encounter.combatant(app, name).id, square)
    window = screen.shown(app)
    app.click("Begin")

    def strike():
        app.pick("Turn order", "Mira")
        app.click("Dagger")
        app.pick("Turn order", "Ogre")
        return window.encounter_view.log

    lit = strike()
    assert "Ogre" in lit[-1]
    encounter.rule(app, "Mira", "Put out the Torch")
    assert window.encounter_view.log == lit
    app.click("End turn")
    app.click("End turn")
    dark = strike()
    assert "someone unseen" in " ".join(dark).lower()
    encounter.rule(app, "Mira", "Light the Torch")
    app.reopen()
    app.go("Encounter")
    assert screen.shown(app).encounter_view.log == dark
