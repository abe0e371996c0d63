import os
import sys

from PySide6.QtGui import QGuiApplication

from sample_art import bridge, chapel, foes, heroes, mill
from sample_art.easel import Easel
from tdgs_desktop.exchange.sample import PICTURES, PIXELS_PER_SQUARE, read_toml

MAPS = {"bridge": bridge.draw, "mill": mill.draw, "chapel": chapel.draw}
PORTRAITS = heroes.PORTRAITS | foes.PORTRAITS


def drawn(name: str) -> Easel:
    if name in MAPS:
        plan = read_toml(name)["map"]
        easel = Easel(len(plan["rows"][0]), len(plan["rows"]), PIXELS_PER_SQUARE, name)
        MAPS[name](easel, plan)
    else:
        easel = Easel(10, 10, 40, name, line=0.09)
        PORTRAITS[name](easel)
    easel.painter.end()
    return easel


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in MAPS and name not in PORTRAITS]:
        sys.exit(f"No picture is called {unknown[0]}. There are: {', '.join([*MAPS, *PORTRAITS])}.")
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QGuiApplication([])
    for name in names or [*MAPS, *PORTRAITS]:
        path = PICTURES / f"{name}.webp"
        if not drawn(name).image.save(str(path), quality=84):
            sys.exit(f"{path} could not be written.")
    application.shutdown()


main(sys.argv[1:])
