from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QPoint, QRect
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QLabel, QToolTip

from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entity import ClassLevel, XpEntry
from tdgs_desktop.rules.model.entries import Ability, CharacterClass, StatRequired
from tdgs_desktop.ui.characters.sheet.roll_list import Die, RollList
from tdgs_desktop.ui.widgets.bubble import Bubble
from tests.drivers.characters import find_to_learn, open_sheet, open_tab, set_stat
from tests.drivers.library import open_entry


def test_a_goal_is_planned_kept_and_bought_towards(app):
    lift = Ability(id="lift", name="Lift", prerequisites=(StatRequired(Stat.STR, 12),))
    app.arrange(lambda draft: draft.put(lift))
    open_sheet(app, app.add("Bo", ledger=(XpEntry("x", 300),)))
    find_to_learn(app, "Lift")
    app.click("Plan this")
    assert "Raise STR from 10 to 12" in app.text() and "Learn Lift\nAsk the GM" in app.text()
    app.click("Buy for 200 XP")
    app.press("Esc")
    app.reopen()
    open_sheet(app, "Bo")
    app.click("Goal: Lift, 1 of 2 done")
    app.click("Drop this goal")
    assert (app.entity("Bo").goal_id, app.entity("Bo").xp) == (None, 100)
    app.undo()
    assert app.entity("Bo").goal_id == "lift"

    open_entry(app, "Abilities", "Lift")
    app.click("Delete")
    assert ("lift" in app.campaign.library, app.entity("Bo").goal_id) == (False, None)
    app.undo()
    app.reopen()
    assert app.entity("Bo").goal_id == "lift"


def test_a_purchase_is_previewed_compared_bought_and_sold(app):
    open_sheet(app, app.add("Bo", items=["Longbow"], purse=20, STR=14, ledger=(XpEntry("x", 200),)))
    open_tab(app, "Equipment")
    app.pick("Shop", "Longsword")
    assert "Longsword: to hit 10 → 15, damage 14 → 18" in app.text().replace("\xa0", " ")
    app.click("Compare…")
    app.fill("Their defence", 12)
    shown = app.text(app.find("Compare weapons"))
    assert "40% (needs 13+)\n14\n5.6" in shown and "65% (needs 8+)\n18\n11.7 (better)" in shown
    app.press("Esc")
    app.click("Buy for 15")
    assert (app.entity("Bo").purse, len(app.rows("Equipment"))) == (5, 2)
    app.click("Sell for 7")
    assert (app.entity("Bo").purse, len(app.rows("Equipment"))) == (12, 1)

    open_tab(app, "Advancement")
    app.pick("Stats to buy", "Dexterity")
    app.fill("Points to buy", 2)
    assert "Longbow: to hit 10 → 12, damage 14 → 16" in app.text().replace("\xa0", " ")
    app.click("Buy for 200 XP")
    assert app.entity("Bo").stats[Stat.DEX] == 12


@pytest.mark.styled
def test_playing_from_the_sheet(app):
    fighter = named(app.campaign.entries(CharacterClass), "Fighter")
    app.arrange(lambda draft: draft.put(replace(draft.campaign.settings, players_type_dice=True)))
    app.arrange(lambda draft: draft.put(Ability(id="odd", name="<b>Odd", effect_text="<i>Hums.")))
    open_sheet(app, app.add("<b>Odd", {"Shooter": 4}, ["Longbow"], classes=(ClassLevel(fighter.id, 10),)))
    set_stat(app, "STR", 15)
    app.click("Strength")
    assert "Base\n15" in app.text(app.find("Why: Strength"))
    app.press("Esc")

    for face in (3, 17):
        app.click("Roll")
        app.roll(face)
    rolls = app.visible(RollList)[0]
    assert [each.accessibleName() for each in app.visible(Die)] == ["Rolled 17", "Rolled 3"]
    tones = [(x.text(), x.property("tone")) for x in app.visible(QLabel, rolls) if x.property("tone")]
    assert tones == [("Hit for 16", "good"), ("Failure", "bad")]
    for gesture in (app.undo, lambda: app.click("Next round")):
        gesture()
        for kept in (app.find("Name"), app.find("Hit points"), app.find("Roll"), rolls):
            place = QRect(kept.mapTo(app.window, QPoint()), kept.size())
            assert not place.intersects(app.visible(Bubble)[0].geometry())
    assert "A round has passed." in app.refusal and len(app.visible(Die)) == 1

    app.click("Dexterity")
    for within in (app.window, app.find("Why: Dexterity")):
        line = next(x for x in app.visible(QLabel, within) if x.text().startswith("Shooter (level 4)"))
        assert "+2 DEX" in pointed_at(line)
    line.setText("<b>Odd")
    assert "&lt;b&gt;Odd" in pointed_at(line) and "&lt;i&gt;Hums." in pointed_at(line)
    QToolTip.hideText()


@pytest.mark.styled
def test_a_message_that_steps_aside_stays_near_its_button(app):
    open_sheet(app, app.add("Bo", {"Nimble Escape": 1}))
    app.pick("Attacks and powers", "Nimble Escape")
    app.click("Use")
    assert app.visible(Bubble)[0].geometry().right() > app.find("Use").mapTo(app.window, QPoint()).x()


def pointed_at(widget):
    at = widget.rect().center()
    QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, at, widget.mapToGlobal(at)))
    return QToolTip.text()
