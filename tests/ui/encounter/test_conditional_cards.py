"""Tick boxes, triggers that ask, zones and summons, through the window."""

from dataclasses import replace

import pytest
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QCheckBox

from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.model import requirements as need
from tdgs_desktop.rules.model.effects import DamageBonus, RollBonus, StatBonus
from tdgs_desktop.rules.model.entries import Item, humanoid_slots
from tdgs_desktop.rules.model.outcomes import Damage, Heal, Summon
from tdgs_desktop.rules.model.parts import Aura, LeaveZone, Moment, Whenever
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.ui.canvas.drawing import CELL
from tdgs_desktop.ui.canvas.overlay import Overlay
from tdgs_desktop.ui.canvas.palette import FIRE
from tests.cards import spell, trait
from tests.drivers import canvas, characters, encounter
from tests.table import place

CARDS = (
    trait("Grudge", DamageBonus("5", only_when=(need.GmSays("it wronged you"),))),
    trait(
        "Bargain", RollBonus(3, actions=(BaseAction.PERSUADE,), only_when=(need.GmSays("it is a bargain"),))
    ),
    trait("Sting", Whenever(Moment.DAMAGED, (Heal(10, on_self=True),), asks=True)),
    trait("Courage", Aura(2, effects=(StatBonus(Stat.WIS, 2),))),
    spell("Blaze", LeaveZone(radius=1, outcomes=(Damage("6", "Fire"),))),
)


def begin(app, on_grid=True):
    goblin = app.entity("Goblin").id
    app.arrange(lambda draft: draft.put(*CARDS, spell("Call", Summon(goblin))))
    app.add("Mira", {each.name: 1 for each in CARDS} | {"Call": 1}, REF=20)
    app.add("Bran", REF=15)
    app.add("Thug", type="NPC")
    encounter.new_encounter(app, "party", "Thug", on_grid=on_grid)
    for name, square in {"Mira": (5, 5), "Bran": (7, 5), "Thug": (6, 4)}.items() if on_grid else ():
        app.arrange(place, encounter.combatant(app, name).id, square)
    encounter.type_all_dice(app)
    app.click("Begin")


def drawn(app):
    return canvas.panel(app).view.map_scene.markers


def test_a_tick_beside_the_odds_changes_them_and_the_blow(app):
    begin(app)
    app.click("Unarmed")
    app.click("It wronged you")
    canvas.hover(app, (6, 4))
    assert app.find("Odds").text().endswith("15 damage")
    assert "It is a bargain" not in app.text()
    canvas.click_square(app, (6, 4))
    app.roll(15)
    assert app.entity("Thug").hp == 35


def test_a_question_about_the_target_waits_in_a_menu_until_it_is_ticked(app):
    app.add("Ada", REF=20)
    encounter.new_encounter(app, "Ada", "goblin", on_grid=False)
    app.click("Begin")
    app.click("Unarmed")
    encounter.point_at(app, "Goblin")
    assert not app.visible(QCheckBox) and "Cowardly" not in app.text()
    assert "Not counted: Cowardly +2" in app.find("Odds").parent().toolTip()
    assert "needs 12+" in app.find("Odds").text()
    app.click("About the target")
    app.menu("For Goblin, the coward is running away")
    assert "needs 14+" in app.find("Odds").text()
    app.click("For Goblin, the coward is running away")
    assert "needs 12+" in app.find("Odds").text() and not app.visible(QCheckBox)


@pytest.mark.styled
def test_off_the_map_the_working_has_room_beside_a_tick_and_is_never_cut_through_a_line(app):
    begin(app, on_grid=False)
    app.window.resize(1280, 720)
    app.click("Unarmed")
    encounter.point_at(app, "Thug")
    working = app.find("Working")
    assert working.height() >= 2 * working.fontMetrics().height()
    assert working.shown.endswith("only when it wronged you")
    working.setText("many words " * 60)
    assert working.shown.endswith(("many…", "words…"))


def test_aiming_warns_of_the_concentration_that_it_would_end(app):
    app.add("Mira", {"Summon Wolves": 1}, REF=20)
    encounter.new_encounter(app, "party", "Thug 10", on_grid=False)
    for click in ("Begin", "Summon Wolves", "Go", "End turn", "End turn"):
        app.click(click)
    assert app.find("Unarmed").accessibleDescription() == "Action · ends concentration"
    app.click("Unarmed")
    assert app.find("Working").shown.startswith("This ends the concentration on Summon Wolves")


def test_a_zone_is_aimed_drawn_kept_ended_and_undone(app):
    begin(app)
    assert list(drawn(app).labels.values()) == ["Courage"]
    app.click("Blaze")
    canvas.hover(app, (7, 3))
    assert len(canvas.shaded(app, FIRE)) == 9
    assert app.find("Odds").text() == "No roll is needed"
    canvas.click_square(app, (7, 3))
    app.reopen()
    app.go("Encounter")
    assert (len(drawn(app).shaded[FIRE]), app.entity("Thug").hp) == (9, 44)
    canvas.click_square(app, (8, 2), button=canvas.RIGHT)
    canvas.choose(app, "End Blaze")
    assert FIRE not in drawn(app).shaded
    app.undo()
    assert FIRE in drawn(app).shaded


def test_the_names_of_neighbouring_auras_do_not_cover_each_other(themed):
    def inked(*names):
        overlay, image = Overlay(lambda: None), QImage(8 * CELL, 3 * CELL, QImage.Format.Format_Alpha8)
        image.fill(0)
        for number, name in enumerate(names):
            overlay.label((3 + number, 1), name, small=True, apart=True)
        with QPainter(image) as painter:
            overlay.draw_labels(painter)
        return sum(map(bool, image.constBits().tobytes()))

    assert inked("Dread Presence", "Aura of Courage") == inked("Dread Presence") + inked("Aura of Courage")


def test_a_summons_appears_where_it_is_clicked(app):
    begin(app)
    app.click("Call")
    canvas.click_square(app, (9, 8))
    assert encounter.order(app) == ["Mira", "Goblin", "Bran", "Thug"]
    assert encounter.combatant(app, "Goblin").square == (9, 8)
    app.undo()
    assert "Goblin" not in encounter.order(app)


def test_off_the_map_a_chip_says_who_is_inside(app):
    begin(app, on_grid=False)
    app.click("Blaze")
    app.click("Go")
    app.pick("Turn order", "Bran")
    app.click("In Courage?")
    app.click("In Blaze?")
    assert app.find("In Blaze").property("state") == "on"
    assert (sheet_of(app.campaign, app.entity("Bran")).apparent(Stat.WIS).total, app.entity("Bran").hp) == (
        12,
        44,
    )
    encounter.rule(app, "Mira", "End Blaze")
    assert "Blaze ends." in encounter.log_text(app)


def test_a_trigger_that_asks_is_a_button_in_the_fight_and_a_chip_on_the_sheet(app):
    begin(app)
    app.pick("Turn order", "Mira")
    app.fill("Amount", "20")
    app.reopen()
    app.go("Encounter")
    app.click("Mira: Sting")
    assert (app.entity("Mira").hp, app.entity("Mira").prompts) == (35, ())
    app.undo()
    characters.open_sheet(app, "Mira")
    app.click("Pass")
    assert (app.entity("Mira").hp, app.entity("Mira").prompts) == (30, ())


def test_an_area_round_its_user_is_drawn_before_the_pointer_reaches_the_map(app):
    app.add("Mira", {"Cleave": 1}, REF=20)
    encounter.new_encounter(app, "party", "Thug 10")
    app.arrange(place, encounter.combatant(app, "Mira").id, (5, 5))
    app.click("Begin")
    app.click("Cleave")
    assert {(4, 4), (6, 6)} <= canvas.shaded(app, FIRE)


def test_the_sheet_lists_damage_with_and_without_its_conditional_part(app):
    characters.open_sheet(app, app.add("Mira", {"Sneak Attack": 8}, ["Dagger"]))
    damage = {cells[0]: cells[3] for cells in app.rows("Attacks and powers")}
    assert (damage["Dagger"], damage["Sneak Attack"]) == ("12", "12 or 18")


def test_the_sheet_has_the_tick_too(app):
    begin(app)
    characters.open_sheet(app, "Mira")
    _, text = characters.explain_action(app, "Persuade")
    assert "Bargain: not counted, only when it is a bargain" in text
    app.click("It is a bargain")
    assert "needs 8+" in app.text()
    app.click("Roll")
    app.roll(8)
    assert app.session.events[0].result.success


def test_the_stat_block_beside_the_map_leads_with_triggers_and_words(app):
    thorns = Whenever(outcomes=(Damage("3"),))
    mail = Item(id="mail", name="Thorn Mail", slots=dict([*humanoid_slots().items()][:1]), effects=(thorns,))
    app.arrange(lambda draft: draft.put(mail, replace(trait("Shy"), effect_text="Flees <b>light</b>.")))
    app.add("Imp", {"Shy": 1}, ["Thorn Mail"])
    encounter.new_encounter(app, "party", "Thug 10")
    app.pick("Turn order", "Imp")
    lines = app.find("Stat block").toPlainText().split("\n")
    trigger, words, attack = lines[lines.index("Shy: Flees <b>light</b>.") - 1 :][:3]
    assert trigger.startswith("Thorn Mail: Whenever you are hit") and attack.startswith("Unarmed")
    app.pick("Turn order", "Thug")
    assert words not in app.find("Stat block").toPlainText()
