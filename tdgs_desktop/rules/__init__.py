"""The game: frozen records and functions over them, with no screen, disk, clock or global random.

The names below are public and keep working in every release. All else is internal.
"""

from tdgs_desktop.rules.combat.costs.initiative_dice import initiative_dice
from tdgs_desktop.rules.core.resolution import success_chance
from tdgs_desktop.rules.core.scaling import skill_bonus
from tdgs_desktop.rules.grid.areas import area_squares
from tdgs_desktop.rules.grid.scatter import scatter_offset

__all__ = ["area_squares", "initiative_dice", "scatter_offset", "skill_bonus", "success_chance"]
