import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QGraphicsView

from tdgs_desktop.rules.model.battle_map import Cover, Ground, Terrain
from tdgs_desktop.ui.canvas.thumbnail import thumbnail
from tests.drivers import canvas, encounter
from tests.map_files import picture, universal_vtt

MAPS = "Map in use"


def test_ground_walls_doors_ruler_and_pins_survive_a_restart(app, arena):
    app.click("Paint ground")
    canvas.drag(app, (1, 1), (3, 1))
    app.choose("Ground", "High ground")
    app.fill("Height in squares", 3)
    canvas.drag(app, (3, 1), (4, 2), canvas.SHIFT)
    app.choose("Ground", "Hazardous")
    app.fill("Hazard damage", "2x6")
    canvas.click_square(app, (9, 9))
    assert "is not dice" in app.refusal
    app.fill("Hazard damage", "2d6")
    app.fill("Hazard damage type", "Acid")
    canvas.click_square(app, (9, 9))
    app.choose("Ground", "Low cover, half")
    canvas.press(app, "Right", "Return")
    grounds = canvas.board(app).grounds
    assert (len(grounds), grounds[3, 1]) == (8, Ground(Terrain.DIFFICULT, height=3))
    assert (grounds[9, 9], grounds[10, 9]) == (
        Ground(Terrain.HAZARDOUS, "2d6", "Acid"),
        Ground(cover=Cover.HALF),
    )

    app.click("Draw walls")
    app.choose("What to draw", "Room")
    canvas.drag(app, (10.1, 3.1), (14.9, 7.9))
    app.choose("What to draw", "Door")
    canvas.hover(app, (10.2, 4.2))
    canvas.press(app, "Down", "Return", "Down", "Return")
    app.choose("What to draw", "Erase")
    canvas.click_square(app, (15.0, 5.0))
    assert [wall.kind for wall in canvas.board(app).map.walls] == ["Wall"] * 4 + ["Door"]

    app.click("Ruler")
    canvas.drag(app, (5, 5), (12, 5))
    assert canvas.legend(app) == ["7 squares, Far", "35 ft", "No line of sight"]
    canvas.press(app, "Esc")
    canvas.click_square(app, (10.0, 5.5))
    app.click("Ruler")
    canvas.drag(app, (5, 5), (12, 5))
    assert canvas.legend(app)[-1] == "In sight"
    canvas.click_square(app, (10.0, 5.5), button=canvas.RIGHT)
    canvas.choose(app, "Window")

    app.click("Pin an area")
    app.choose("Shape", "Cone")
    app.fill("Label", "<b>Gas</b>")
    canvas.drag(app, (18, 10), (18, 13))
    before = app.campaign
    app.reopen()
    app.go("Encounter")
    assert (app.campaign, canvas.board(app).map.walls[-1].kind) == (before, "Window")
    assert canvas.panel(app).view.map_scene.markers.labels == {(18, 11): "<b>Gas</b> (GM)"}
    canvas.click_square(app, (20, 14), button=canvas.RIGHT)
    canvas.choose(app, "Unpin")
    assert not canvas.panel(app).view.map_scene.markers.labels


@pytest.mark.styled
def test_maps_are_made_named_sized_chosen_and_deleted(app, arena):
    first = canvas.board(app).map.name
    canvas.choose(app, "New blank map", MAPS)
    app.fill("Map name", first.upper())
    assert "already called" in app.refusal
    app.fill("Map name", "R&D " * 40)
    app.fill("Map width", 200)
    app.fill("Map height", 5)
    app.click("Done")
    assert (canvas.board(app).width, canvas.board(app).height, arena("Mira")[1] < 5) == (200, 5, True)
    assert app.window.minimumSizeHint().width() <= 1366
    canvas.choose(app, "Duplicate", MAPS)
    canvas.choose(app, "Delete", MAPS)
    assert (len(app.campaign.maps), app.visible(QGraphicsView)) == (2, [])
    canvas.choose(app, first, MAPS)
    canvas.choose(app, "No map", MAPS)
    app.undo()
    assert canvas.board(app).map.name == first


@pytest.mark.styled
def test_files_are_imported_lined_up_and_exported(app, qtbot, tmp_path):
    encounter.new_encounter(app)

    def bring(name, data, item="Import"):
        (tmp_path / name).write_bytes(data)
        app.next_file(tmp_path / name)
        canvas.choose(app, item, MAPS)
        canvas.finish_work(app, qtbot)

    def exported(item):
        app.next_file(tmp_path / "out.png")
        canvas.choose(app, item, MAPS)
        canvas.finish_work(app, qtbot)
        return QImage(str(tmp_path / "out.png"))

    before = app.campaign
    bring("broken.png", picture(50, 50)[:-20])
    assert (app.refusal, app.campaign) == ("broken.png: The PNG picture is cut short.", before)

    bring("Crypt.jpg", picture(1000, 600, "jpeg"))
    canvas.drag(app, (2.5, 2.5), (4.0, 4.0))
    assert (canvas.board(app).width, round(canvas.board(app).map.pixels_per_square)) == (20, 50)
    app.fill("Squares across", 25)
    app.fill("Shift east", 20)
    assert (canvas.board(app).width, canvas.board(app).height, canvas.board(app).map.picture_origin) == (
        26,
        15,
        (-20, 0),
    )

    bring("Tower.dd2vtt", universal_vtt())
    bring("red.webp", picture(100, 80, "webp", "#ff0000", 100), "Change the picture")
    app.undo()
    app.reopen()
    app.go("Encounter")
    canvas.finish_work(app, qtbot)
    app.click("Fog of war")
    canvas.click_square(app, (2, 5))
    gms, players = exported("The GM’s view"), exported("The players’ view")
    assert gms.size() == players.size() == QSize(400, 320)
    assert gms.pixelColor(100, 220).name() == players.pixelColor(100, 220).name() == "#208040"
    assert (gms.pixelColor(300, 220).green() > 50, players.pixelColor(300, 220).name()) == (True, "#0b0e14")
    app.next_file(tmp_path / "missing" / "out.png")
    canvas.choose(app, "The GM’s view", MAPS)
    canvas.finish_work(app, qtbot)
    assert "could not be written: No such file" in app.refusal

    small = []
    thumbnail(app.window, app.session, canvas.board(app).map, QSize(50, 40), small.append)
    qtbot.waitUntil(lambda: small[-1].toImage().pixelColor(37, 22).name() == "#208040")
