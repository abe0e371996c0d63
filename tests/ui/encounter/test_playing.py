"""A fight through the real widgets."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QInputDialog

from tdgs_desktop.rules.commands.combat import Ready
from tdgs_desktop.ui.map_editor.editor import COMBATANTS
from tests.drivers import encounter
from tests.drivers.encounter import active, log_text, order


def begin(app, *names, structure=None):
    encounter.new_encounter(app, *names, on_grid=False, structure=structure)
    encounter.type_all_dice(app)
    app.click("Begin")


def test_a_whole_round_from_the_keyboard(app):
    app.add("Ada", items=["Longsword"], STR=14, REF=15)
    app.add("Bo", {"Parry": 1, "Heal": 1}, ["Dagger"], REF=14)
    begin(app, "party", "Thug 10")
    for key in ("1", "T"):
        app.press(key)
    assert app.find("Odds").text() == "Thug: 75% (needs 6+), 18 damage"
    app.press("Return")
    app.roll(6)
    assert app.entity("Thug").hp == 32
    for key in ("E", "E", "1", "T", "T", "Return"):
        app.press(key)
    app.press("1")  # A die typed too soon takes up no offer.
    assert (app.find("Bo: Parry").text(), app.session.due) == ("Bo: Parry\nQ · Free · hit 30% → 15%", {})
    app.press("E")
    app.roll(15)
    assert app.entity("Bo").hp == 40
    app.undo()  # The attack, the offer and the dice are one step.
    assert (app.entity("Bo").hp, app.find("Left this turn").text()) == (50, "● Action   ● Step")
    app.press("E")
    assert (active(app), "Round 2" in app.text()) == (["Ada"], True)


def test_an_offer_survives_a_restart(app):
    app.add("Bo", {"Parry": 1}, ["Dagger"])
    begin(app, "Bo", "Thug 12")
    app.click("Unarmed")
    app.pick("Combatants", "Bo")
    app.reopen()
    app.go("Encounter")
    app.click("Bo: Parry")
    app.roll(19)
    assert "Thug’s Unarmed comes to nothing." in log_text(app)


def test_without_a_map_range_flanking_and_cover_are_one_click_each(app):
    app.add("Ada", items=["Shortbow"], REF=15)
    begin(app, "Ada", "Thug 10")
    app.click("Shortbow")
    app.press("T")
    needed = []
    for click in ("Distant", "Half cover", "Half cover"):
        app.click(click)
        needed.append(app.find("Odds").text().split("needs ")[1][:2])
    assert needed == ["12", "16", "12"]
    app.fill("Modifier", 3, enter=False)
    app.press("Tab")
    assert "needs 9+" in app.find("Odds").text()
    app.click("Stop aiming")
    app.click("Unarmed")
    app.click("Flanking")
    app.pick("Turn order", "Thug")
    app.roll(9)
    assert "Flanking +2" in log_text(app)


def test_without_a_map_the_gm_ticks_who_is_caught(app):
    app.add("Ada", {"Fireball": 1}, REF=15)
    begin(app, "Ada", "Thug 10 x3")
    app.click("Fireball")
    app.pick("Combatants", "Thug 1")
    app.pick("Combatants", "Thug 3")
    app.click("Go")
    app.roll(19, 2, 20)
    assert [app.entity(f"Thug {n}").hp for n in (1, 2, 3)] == [20, 50, 35]


def test_a_round_of_five_players_and_twelve_goblins_takes_few_gestures(app):
    players = [app.add(f"Player {n}", items=["Longsword"], REF=16 - n) for n in range(5)]
    encounter.new_encounter(app, "party", "goblin x12", on_grid=False)
    encounter.type_all_dice(app)
    app.click("Dice")
    app.menu("End each turn")
    app.click("Begin")
    for number, player in enumerate(players, 1):  # Three gestures each.
        assert active(app) == [player]
        app.click("Longsword")
        app.pick("Turn order", f"Goblin {number}")
        app.roll(15)
    assert len(active(app)) == 12
    app.click("Rusty Dagger")  # And three for all the goblins.
    app.click("Each attacks the nearest")
    app.roll(*[19] * 12)
    assert active(app) == [players[0]]
    assert sorted(50 - app.entity(each).hp for each in players) == [18, 18, 18, 27, 27]


def test_a_refusal_stands_beside_the_action_and_can_be_overruled(app):
    app.add("Ada", REF=15)
    begin(app, "Ada", "Thug 10")
    encounter.rule(app, "Thug", "Act now")
    app.click("Unarmed")
    app.pick("Turn order", "Ada")
    assert app.refusal == "It is not Thug’s turn."
    app.click("Do it anyway")
    app.roll(25)
    assert "1d20 gives 1 to 20, not 25" in app.text()
    app.fill("Thug rolls 1d20 for Unarmed at Ada, needs 16+", 16)
    assert "The GM allows it anyway." in log_text(app)
    assert app.entity("Ada").hp == 40


def test_instants_ready_and_delay(app):
    app.add("Ada", {"Arcane Shield": 1}, REF=15)
    app.add("Bo", REF=14)
    begin(app, "party", "Thug 10")
    app.click("Ada: Arcane Shield")
    app.click("Resolve Instants")
    assert "Ada is Shielded" in log_text(app)
    encounter.more(app, "Ready Unarmed")
    app.visible(QInputDialog)[0].setTextValue("he moves")
    app.click("OK")
    app.click("End turn")
    encounter.more(app, "Until after Thug")
    assert order(app) == ["Ada", "Thug", "Bo"]
    app.click("Ada: Unarmed")
    app.pick("Turn order", "Thug")
    app.roll(11)
    assert (app.entity("Thug").hp, active(app)) == (40, ["Thug"])


def test_dicemob_shows_the_tiers_and_which_one_pays(app):
    app.add("Ada")
    begin(app, "Ada", "Thug 10", structure="DiceMob")
    app.roll(18, 3)
    encounter.more(app, "Move")
    assert app.find("Left this turn").text() == "● Combat   ○ Non-combat   ● Defensive   ● Passive"
    assert app.find("Move").accessibleDescription() == "Non-combat, paid with Combat"
    encounter.more(app, "Defer")
    app.click("Unarmed")
    app.pick("Turn order", "Ada")
    app.click("Ada: Dodge")
    app.roll(12)
    app.click("End turn")
    assert (active(app), app.entity("Ada").hp) == (["Ada"], 50)


def test_classic_opens_through_the_four_steps(app):
    app.add("Ada")
    encounter.new_encounter(app, "Thug 10", on_grid=False, structure="Classic")
    app.click("Add the party")
    encounter.type_all_dice(app)
    app.click("Opening steps")
    app.menu("All of the Foes")
    app.click("Opening steps")
    app.menu("2. Positions")
    assert "Without a map" in app.refusal
    app.click("Opening steps")
    app.menu("3. Order")
    app.roll(20, 1)
    assert order(app) == ["Thug", "Ada"]
    app.click("Opening steps")
    app.menu("4. First round")
    assert active(app) == ["Ada"]
    assert (
        app.find("Left this turn").text()
        == "10 squares   ● Action   ● Bonus Action   ● Other Activity   ● Reaction"
    )


@pytest.mark.parametrize("by", ["menu", "drop"])
def test_the_gm_reorders(app, by):
    begin(app, "Hare 12", "Tortoise 5")
    if by == "menu":
        encounter.rule(app, "Tortoise", "Move up")
    else:
        data = QMimeData()
        data.setData(COMBATANTS, encounter.combatant(app, "Tortoise").id.encode())
        drop = QDropEvent(
            QPointF(9, 2), Qt.DropAction.MoveAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0)
        )
        app.find("Turn order").dropEvent(drop)
    assert (order(app), active(app)) == (["Tortoise", "Hare"], ["Hare"])


def test_a_struggle_and_a_contest_show_their_odds_first(app):
    app.add("Ada", REF=15, STR=12)
    begin(app, "Ada", "Thug 10")
    app.press("C")
    app.fill("Find a condition", "entrap")
    app.click("Struggle (Entrapped)")
    app.fill("Modifier", 2, enter=False)
    app.press("Tab")
    assert app.find("Odds").text() == "70%"
    app.click("Go")
    app.roll(7)
    assert not app.entity("Ada").conditions
    encounter.more(app, "Chase")
    app.press("T")
    assert app.find("Odds").text() == "53%"  # Even, but her REF takes the ties.
    assert "52.5%" in app.find("Odds").parentWidget().toolTip()


def test_typed_dice_outlast_a_look_elsewhere_a_refusal_and_an_unrelated_change(app):
    app.add("Ada", REF=15)
    begin(app, "Ada", "Thug 10")
    app.click("Unarmed")
    app.pick("Turn order", "Thug")
    app.roll(20)
    assert "20 on 1d20" in app.text()
    app.go("Characters")
    app.go("Encounter")
    app.fill("Amount", "lots")
    app.fill("Encounter name", "Ford")
    app.find("Turn order").setFocus()
    app.press("2")
    app.press("Return")
    assert app.entity("Thug").hp == 35
    app.click("End turn")
    app.click("Unarmed")
    app.pick("Turn order", "Ada")
    app.fill("Amount", 999)
    assert not app.session.due
    assert "Unarmed was called off" in app.refusal


def test_a_crowd_stops_when_its_target_falls_and_the_rest_keep_their_action(app):
    app.add("Ada", CON=4, REF=1)
    begin(app, "Ada", "Thug 10 x4")
    app.click("Unarmed")
    app.pick("Turn order", "Ada")
    app.roll(15, 15, 20, 15)
    assert app.entity("Ada").dead
    assert "Thug 3 holds back" in log_text(app)
    assert [bool(encounter.combatant(app, f"Thug {n}").used["Action"]) for n in (1, 2, 3, 4)] == [
        True,
        True,
        False,
        False,
    ]


def test_the_boxes_give_the_keyboard_back(app):
    begin(app, "Hare 12", "Tortoise 5")
    for key in ("A", "Esc", "E", "Ctrl+D", "Esc", "1", "T", "Return"):
        app.press(key)
    assert (active(app), len(app.session.due)) == (["Tortoise"], 1)
    app.press("Ctrl+Z")
    assert (active(app), app.session.due) == (["Tortoise"], {})


def test_of_a_group_only_those_who_can_attack_do(app):
    app.add("Ada", REF=1)
    begin(app, "Ada", "goblin x3")
    app.arrange(lambda draft: draft.change_entity(app.entity("Goblin 2").id, possessions=()))
    app.click("Rusty Dagger")
    app.pick("Turn order", "Ada")
    assert [request.roller for request in app.session.due.values()] == ["Goblin 1", "Goblin 3"]


def test_only_what_the_menu_offers_can_be_readied(app):
    app.add("Ada", REF=15)
    begin(app, "Ada", "Thug 10")
    assert not app.session.perform(Ready(encounter.combatant(app, "Ada").id, "Interact", "now"))
    assert app.refusal == "That action cannot be readied."
