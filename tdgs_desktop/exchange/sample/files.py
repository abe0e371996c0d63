"""Reading the sample's files."""

import tomllib
from typing import Any

from tdgs_desktop.exchange.pack import id_for
from tdgs_desktop.locations import RESOURCES
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Square

FOLDER = RESOURCES / "sample"
PICTURES = FOLDER / "pictures"
PIXELS_PER_SQUARE = 80
Toml = dict[str, Any]


def read_toml(name: str) -> Toml:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def marked(plan: Toml, mark: str) -> list[Square]:
    """The squares that bear this letter in a map's rows."""
    return [(x, y) for y, row in enumerate(plan["rows"]) for x, each in enumerate(row) if each == mark]


def by_id(noun: str, numbers: dict[str, int]) -> dict[Id, int]:
    return {id_for(noun, name): number for name, number in numbers.items()}
