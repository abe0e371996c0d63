from dataclasses import replace

import pytest
from PySide6.QtWidgets import QAbstractButton

from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.rules.engine.encounters import change_combatant, change_encounter
from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.rules.views.handouts import text_handout
from tdgs_desktop.rules.views.log import text_of
from tdgs_desktop.ui.canvas.drawing import CELL
from tdgs_desktop.ui.player_screen.controller import ScreenController
from tests.drivers import canvas, encounter
from tests.drivers.screen import frame, seek, shown
from tests.map_files import picture
from tests.table import place

SCREEN = "Player screen"


@pytest.mark.styled
def test_no_pixel_of_it_depends_on_a_secret(app, arena):
    first, second = (encounter.combatant(app, f"Goblin {n}") for n in (1, 2))
    app.arrange(set_hp, first.entity_id, 20)
    app.click("Begin")
    app.click("Fog of war")
    canvas.drag(app, (0, 0), (9, 9), canvas.SHIFT)
    screen = shown(app)
    words = screen.order_panel.accessibleDescription()
    assert ("Mira: 50 of 50 HP" in words, "Goblin: wounded" in words, words.count("Goblin") > 1) == (
        True,
        True,
        False,
    )
    assert not screen.findChildren(QAbstractButton)

    before = frame(screen)
    app.arrange(set_hp, first.entity_id, 12)
    app.arrange(lambda draft: draft.put(replace(draft.campaign.encounters[first.encounter_id], notes="Trap")))
    app.arrange(place, second.id, (15, 9))
    app.arrange(change_combatant, second.id, hidden=True)
    app.arrange(place, second.id, (2, 2))
    assert frame(screen) == before
    app.arrange(change_combatant, second.id, hidden=False)
    assert frame(screen) != before

    app.click("Cover all")
    assert "Goblin" not in screen.order_panel.accessibleDescription()
    app.click("Follow sight")
    assert "Goblin 2" in screen.order_panel.accessibleDescription()


@pytest.mark.styled
def test_it_shows_only_what_is_sent(app, arena, qtbot, tmp_path):
    screen = shown(app)
    canvas.choose(app, "Send the whole map", SCREEN)
    seek(screen)
    whole = screen.view.cell
    canvas.press(app, "+", "+", "+")
    assert screen.view.cell == whole
    canvas.choose(app, "Send my view", SCREEN)
    seek(screen)
    assert screen.view.cell > whole
    canvas.choose(app, "Lock the scale", SCREEN)
    app.find(SCREEN).menu().popup(canvas.QPoint())
    app.fill("Pixels per square", 80, enter=True)
    app.find(SCREEN).menu().close()
    canvas.choose(app, "Full screen on display 1", SCREEN)
    seek(screen)
    assert (screen.isFullScreen(), screen.view.transform().m11() * CELL) == (True, 80)

    app.press("F9")
    assert (screen.view.isVisible(), screen.order_panel.isVisible()) == (False, False)
    assert "blank" in app.find(SCREEN).text()
    app.press("F9")
    canvas.choose(app, "Show only the order", SCREEN)
    assert (screen.view.isVisible(), screen.order_panel.width()) == (False, screen.width())

    app.click("New encounter")
    encounter.add(app, "Ogre")
    assert "Ogre" not in screen.order_panel.accessibleDescription()
    assert "elsewhere" in app.find(SCREEN).text()

    (tmp_path / "clue.png").write_bytes(picture(40, 30))
    app.next_file(tmp_path / "clue.png")
    canvas.choose(app, "Show a picture", SCREEN)
    canvas.finish_work(app, qtbot)
    assert frame(screen).pixelColor(screen.rect().center()).name() == "#208040"
    with qtbot.waitSignal(screen.destroyed):
        app.window.close_campaign()
        app.settle()


def test_newcomers_another_map_and_actions_under_fog_do_not_show_themselves(app, arena):
    app.click("Begin")
    screen = shown(app)
    encounter.add(app, "troll")
    assert "Troll" not in screen.order_panel.accessibleDescription()
    app.click("Reveal")
    assert "Troll" in screen.order_panel.accessibleDescription()

    troll = encounter.combatant(app, "Troll")
    app.arrange(change_encounter, troll.encounter_id, fog=True)
    app.pick("Turn order", "Troll")
    app.fill("Amount", 7)
    app.arrange(change_encounter, troll.encounter_id, fog=False)
    assert [
        x.event.secret for x in app.session.workspace.log(troll.encounter_id) if "takes 7" in text_of(x.event)
    ] == [True]

    app.arrange(lambda draft: draft.put(BattleMap(id="other", name="Other")))
    app.arrange(change_encounter, troll.encounter_id, map_id="other")
    assert ScreenController.of(app.session).content.blank


@pytest.mark.styled
def test_it_closes_when_its_display_is_unplugged(app, arena, qapp):
    screen = shown(app)
    qapp.screenRemoved.emit(screen.screen())
    assert screen.isVisible()  # An ordinary window covers nothing.
    ScreenController.of(app.session).move_to(screen.screen())
    qapp.screenRemoved.emit(screen.screen())
    assert not screen.isVisible()
    assert "unplugged" in app.refusal


@pytest.mark.styled
def test_a_handout_covers_the_encounter_until_it_is_taken_off(app, arena):
    screen, controller = shown(app), ScreenController.of(app.session)
    before, panel = frame(screen), screen.handout_panel
    controller.show_handout(text_handout("Crypt", "1. It is *cold*.\n<b>Very</b> cold."))
    assert panel.accessibleDescription() == "Crypt\n1. It is *cold*.\n<b>Very</b> cold."
    assert (panel.isVisible(), screen.view.isVisible(), panel.pages) == (True, False, 1)
    canvas.choose(app, "Take the handout off", SCREEN)
    assert frame(screen) == before

    app.press("F9")
    controller.show_handout(text_handout("Saga", "The hall runs on and on. " * 60))
    assert panel.document.defaultFont().pixelSize() >= screen.height() // 26
    first = frame(screen)
    canvas.choose(app, "Next page", SCREEN)
    assert (controller.page_text, frame(screen) == first) == ("Page 2 of 2", False)
    canvas.choose(app, "Take the handout off", SCREEN)
    assert (controller.content.blank, screen.view.isVisible()) == (True, False)


def test_a_handout_comes_off_when_a_fight_begins_and_not_during_one(app, arena):
    screen, controller = shown(app), ScreenController.of(app.session)
    controller.show_handout(text_handout("", "The shreds begin to move."))
    app.click("Begin")
    assert screen.view.isVisible()
    controller.show_handout(text_handout("", "The wig comes off."))
    app.click("End turn")
    assert screen.handout_panel.isVisible()


def test_it_closes_with_the_campaign_whose_portraits_it_reads(app, arena):
    screen = shown(app)
    assert app.window.controller.release()
    assert not screen.isVisible()
