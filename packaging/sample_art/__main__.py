import os
import sys

from PySide6.QtGui import QGuiApplication

from sample_art import bridge, chapel, crypt, foes, heroes, letter, mill
from sample_art.easel import Easel
from tdgs_desktop.exchange.sample.files import PICTURES, PIXELS_PER_SQUARE, read_toml

MAPS = {"bridge": bridge.draw, "mill": mill.draw, "chapel": chapel.draw, "crypt": crypt.draw}
PORTRAITS = heroes.PORTRAITS | foes.PORTRAITS
NAMES = [*MAPS, *PORTRAITS, "letter"]


def drawn(name: str) -> Easel:
    if name in MAPS:
        plan = read_toml(name)["map"]
        easel = Easel(len(plan["rows"][0]), len(plan["rows"]), PIXELS_PER_SQUARE, name)
        MAPS[name](easel, plan)
    elif name == "letter":
        easel = Easel(*letter.SIZE, 64, name)
        letter.draw(easel)
    else:
        easel = Easel(10, 10, 40, name, line=0.09)
        PORTRAITS[name](easel)
    easel.painter.end()
    return easel


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in NAMES]:
        sys.exit(f"No picture is called {unknown[0]}. There are: {', '.join(NAMES)}.")
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QGuiApplication([])
    for name in names or NAMES:
        path = PICTURES / f"{name}.webp"
        if not drawn(name).image.save(str(path), quality=84):
            sys.exit(f"{path} could not be written.")
    application.shutdown()


main(sys.argv[1:])
