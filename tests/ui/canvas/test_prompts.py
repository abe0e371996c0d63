"""What is shown between the click and the dice is what is rolled and spent."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor, QTextCursor

from tdgs_desktop.rules.combat.turns.order import set_order
from tdgs_desktop.rules.core.time import Pool
from tdgs_desktop.rules.engine.encounters import change_combatant
from tests.drivers import canvas, encounter
from tests.drivers.encounter import combatant, log_text
from tests.drivers.screen import mirrored, shown


def begin(app, structure, first="Mira"):
    app.choose("Turn structure", structure)
    for each in app.campaign.combatants.values():
        leads = app.campaign.entities[each.entity_id].name.startswith(first)
        app.arrange(change_combatant, each.id, initiative=10 + leads)
    app.arrange(set_order, combatant(app, "Mira").encounter_id)
    app.click("Begin")


def due(app):
    return [each.purpose for each in app.session.due.values()]


def log_menu(app, words):
    log, whole = app.find("Log"), log_text(app)
    log.moveCursor(QTextCursor.MoveOperation.Start)
    assert log.find(words), whole
    log.customContextMenuRequested.emit(log.cursorRect().center() - QPoint(4, 0))


@pytest.mark.styled
def test_the_aim_holds_while_dice_are_due_and_a_new_modifier_reaches_the_roll(app, arena):
    encounter.type_all_dice(app)
    app.click("Begin")
    order = app.find("Turn order")
    row = order.visualRect(order.model().index(encounter.order(app).index("Goblin 2"), 0))
    QCursor.setPos(order.viewport().mapToGlobal(row.center()))
    order.viewport().setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    app.press("1")
    assert app.find("Odds").text().startswith("Goblin 2: 45% (needs 12+)")
    QCursor.setPos(0, 0)
    canvas.click_square(app, (12, 5))
    canvas.hover(app, (7, 5))
    for name in ("Modifier", "Odds"):  # The dice strip covers neither.
        widget = app.find(name)
        assert app.window.childAt(widget.mapTo(app.window, widget.rect().center())) in (
            widget,
            *widget.children(),
        )
    app.fill("Modifier", 1)
    assert app.find("Odds").text().startswith("Goblin 2: 50% (needs 11+)")
    assert due(app)[0] == "Scattergun at Goblin 2, needs 11+"
    app.roll(11, 5, 5, 5)
    assert "at Goblin 2: rolls 11 and hits" in log_text(app)


def test_a_dodge_shows_its_odds_the_ring_stays_and_the_blast_does_not_wait_for_initiative(app, arena):
    begin(app, "DiceMob")
    encounter.type_all_dice(app)
    app.click("Timed Grenade")
    canvas.click_square(app, (12, 5))
    assert app.find("Goblin 2: Dodge").accessibleDescription() == "Defensive · hit 36% → 26%"
    app.click("Goblin 2: Dodge")
    assert (due(app)[0], canvas.aim_labels(app)[12, 5]) == ("Timed Grenade at Goblin 2, needs 16+", "26%")
    assert "the direction of the miss, if needed" in due(app)
    assert canvas.aim_labels(app)[11, 4] == "2"
    app.roll(19)
    assert not canvas.aim_labels(app)
    while "damage" not in "".join(due(app)):
        app.roll(*[None] * len(due(app))) if due(app) else app.click("End turn")
    app.roll(10)
    assert (app.entity("Goblin 2").hp < 40, set(due(app))) == (True, {"initiative"})
    app.roll(*[None] * len(due(app)))
    assert "Round 3" in app.text()
    app.undo()
    assert ("Round 2" in app.text(), app.entity("Goblin 2").hp) == (True, 40)


def test_a_bonus_for_a_throw_that_has_scattered_says_that_only_the_log_changes(app, arena):
    encounter.type_all_dice(app)
    app.click("Begin")
    app.click("Timed Grenade")
    canvas.click_square(app, (12, 5))
    app.roll(next(iter(app.session.due.values())).needs - 1, 3, 1)
    log_menu(app, "and misses")
    app.menu("+1: hits, but only the log changes")
    assert "Corrected by +1" in log_text(app)


def test_a_move_asks_before_it_spends_the_action_and_a_dragged_goblin_stays_with_its_group(app, arena):
    begin(app, "Classic", first="Goblin")
    canvas.drag(app, (12, 5), (14, 5))
    assert "and 1 more" in app.text()
    canvas.hold(app, (14, 5), (14, 15))
    assert "Costs 10, and spends the Action" in canvas.legend(app)
    canvas.let_go(app, (14, 15))
    assert app.refusal == "That costs 10, and Goblin 2 has 8 squares left, so it spends the Action."
    assert arena("Goblin 2") == (14, 5)
    app.click("Move anyway")
    assert (arena("Goblin 2"), combatant(app, "Goblin 2").used[Pool.ACTION]) == ((14, 15), 1)
    app.undo()
    app.press("1")
    app.click("Each attacks the nearest")
    assert arena("Goblin 2")[0] == 8
    assert [combatant(app, f"Goblin {n}").used[Pool.ACTION] for n in (1, 2)] == [1, 1]


def test_the_players_are_told_that_a_move_spends_the_action(app, arena):
    begin(app, "Classic")
    screen = shown(app)
    canvas.hold(app, (5, 5), (17, 8))
    assert mirrored(screen).startswith("Move, spends the Action, 12 of ")
    canvas.let_go(app, (5, 5))


def test_a_forgotten_bonus_lands_an_old_miss_and_taking_the_blow_back_offers_the_concentration(app):
    app.add("Cy", {"Invisibility": 1}, REF=20)
    app.add("Ada", items=["Longsword"], REF=15)
    app.add("Bo")
    encounter.new_encounter(app, "Cy", "Ada", "Bo", on_grid=False)
    encounter.type_all_dice(app)
    app.click("Begin")
    app.click("Invisibility")
    app.pick("Combatants", "Bo")
    app.click("End turn")
    app.click("Longsword")
    app.pick("Combatants", "Cy")
    app.roll(18)
    app.reopen()
    app.go("Encounter")
    log_menu(app, "rolls 18 and misses")
    app.menu("+2: hits")
    app.roll(2)
    assert "Corrected by +2: Ada, Longsword at Cy: rolls 18 and hits" in log_text(app)
    assert (app.entity("Cy").hp, app.entity("Bo").conditions) == (36, ())
    app.undo()
    assert (app.entity("Cy").hp, len(app.entity("Bo").conditions)) == (50, 1)
    app.redo()
    app.reopen()
    app.go("Encounter")
    log_menu(app, "Cy takes 14")
    app.menu("Take this result back")
    assert app.refusal == "That broke Cy’s concentration on Invisibility."
    app.click("Restore it")
    cy = app.entity("Cy")
    assert (cy.hp, app.entity("Bo").conditions[0].concentration_id) == (50, cy.concentrations[0].id)
    app.undo()
    app.undo()
    log_menu(app, "Concentration: Cy")
    app.menu("+13: succeeds")
    app.click("Restore it")
    assert (app.entity("Cy").hp, len(app.entity("Bo").conditions)) == (36, 1)
