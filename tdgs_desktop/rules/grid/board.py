"""A map as it stands in one encounter, ready for questions about squares."""

from tdgs_desktop.rules.grid.battle_map import BattleMap
from tdgs_desktop.rules.grid.squares import Footprint, Square


class Board:
    def __init__(self, battle_map: BattleMap) -> None:
        self.width, self.height = battle_map.width, battle_map.height

    def contains(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def fits(self, footprint: Footprint) -> bool:
        return all(map(self.contains, footprint.squares))
