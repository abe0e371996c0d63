import subprocess
import sys
from dataclasses import replace
from time import sleep

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader, QPixmapCache

from tdgs_desktop.exchange.maps.pictures import MOST_MEGAPIXELS
from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.ui.canvas.pictures import decode_picture
from tdgs_desktop.ui.canvas.thumbnail import thumbnail
from tests.drivers import canvas, encounter
from tests.map_files import line, picture, universal_vtt

RACE = """
from threading import Thread
from PySide6.QtGui import QGuiApplication, QImage
from tdgs_desktop.ui.canvas.pictures import decode_picture
from tests.map_files import picture

app, data, sizes = QGuiApplication([]), picture(8, 8, "webp"), []
sys.setswitchinterval(1e-5)
worker = Thread(target=lambda: sizes.extend(decode_picture(data).size for _ in range(200)))
worker.start()
while worker.is_alive():
    QImage.fromData(data)
print(len(sizes))
"""


def test_a_map_decodes_while_the_window_reads_portraits():
    """In a process of its own, because the fault that it guards against is a deadlock."""
    assert subprocess.check_output([sys.executable, "-c", "import sys" + RACE], timeout=90).strip() == b"200"


def test_the_largest_picture_can_be_decoded_at_16_bits():
    assert decode_picture(picture(4, 4)).size == (4, 4)
    assert QImageReader.allocationLimit() << 20 >= 8 * MOST_MEGAPIXELS * 10**6


def test_what_an_import_left_out_is_said(app, qtbot, tmp_path):
    encounter.new_encounter(app)
    (tmp_path / "a.uvtt").write_bytes(universal_vtt(line_of_sight=[[*line((3, 13)), {"x": 4}]]))
    app.next_file(tmp_path / "a.uvtt")
    canvas.choose(app, "Import", "Map in use")
    canvas.finish_work(app, qtbot)
    assert canvas.board(app).map.name == "a" and "1 wall segment" in app.refusal


@pytest.mark.styled
def test_thumbnails_are_made_once_and_one_at_a_time(app, qtbot, monkeypatch):
    workspace, colours, read = app.session.workspace, ("#ff0000", "#00ff00", "#0000ff"), []
    blank = BattleMap(id="map", name="Map", width=20, height=10, pixels_per_square=100)
    maps = [replace(blank, picture_id=workspace.add_picture(picture(2000, 1000, "png", x))) for x in colours]
    copy = workspace.copy_picture
    monkeypatch.setattr(workspace, "copy_picture", lambda id, path: read.append(id) or copy(id, path))
    for at_once in (1, 3):
        QPixmapCache.clear()
        drawn = []
        for each in maps:
            thumbnail(app.window, app.session, each, QSize(40, 20), drawn.append)
        sleep(0.05)  # Only the window's next event starts another.
        assert len(read) <= at_once
        qtbot.waitUntil(lambda drawn=drawn: len(drawn) == 6)
        corners = [each.toImage().pixelColor(38, 18) for each in drawn]
        assert all(any(x.getRgb()[n] > 200 > sum(x.getRgb()[:3]) - 255 for x in corners) for n in range(3))
    assert len(read) == 3
