"""The bounds of every number in an entry. Validation enforces them, and the editors offer no more."""

from tdgs_desktop.rules.core.dice import MAX_FLAT
from tdgs_desktop.rules.core.scaling import MAX_LEVEL
from tdgs_desktop.rules.core.stats import MAX_LUCK, MAX_STAT
from tdgs_desktop.rules.grid.areas import MAX_EXTENT
from tdgs_desktop.rules.model import effects, entries, outcomes, parts
from tdgs_desktop.rules.model.battle_map import MAX_LIGHT_RADIUS
from tdgs_desktop.rules.model.entity import ClassLevel

MAX_NAME = 120
MAX_TEXT = 20_000
MAX_PARTS = 100  # In any one list.
MAX_TIER = 10
MAX_CLASS_LEVEL = 100
MAX_SUMMONED = 20  # By one outcome.
_BONUS = (-MAX_STAT, MAX_STAT)

# By field name, unless the field's class has a row of its own below.
_USUAL = {
    "value": _BONUS, "by_level": _BONUS, "evasion": _BONUS, "defence": _BONUS, "hit_bonus": _BONUS,
    "stats": _BONUS, "minimums": (-MAX_LUCK, MAX_STAT), "ranges": (-MAX_LUCK, MAX_STAT),
    "percent": (1, 100), "percent_per_level": (0, 100), "deflection": (0, 100), "critical_percent": (0, 1000),
    "pool": (0, MAX_FLAT), "amount": (0, MAX_FLAT), "strength": (0, MAX_FLAT), "weight": (0, MAX_FLAT),
    "level": (1, MAX_LEVEL), "tier": (1, MAX_TIER), "unlocks_tier": (1, MAX_TIER),
    "uses": (1, 99), "uses_by_level": (1, 99), "count": (-10, 10), "points": (1, 100),
    "stacks": (1, 99), "rounds": (1, 999), "slots": (1, 99), "equip_actions": (0, 999),
    "squares": (1, MAX_EXTENT), "max_squares": (1, 999), "splash": (0, 10), "fuse": (0, 10),
    "instant_ref": (0, MAX_STAT), "quantity": (1, MAX_FLAT), "radius": (0, MAX_EXTENT),
}  # fmt: skip
_OWN: dict[tuple[type, str], tuple[int, int]] = {
    (effects.Vulnerability, "percent"): (1, 1000),
    (effects.SetStat, "value"): (-MAX_LUCK, MAX_STAT),
    (effects.Capacity, "weight"): (-MAX_FLAT, MAX_FLAT),
    (effects.ShedLight, "bright"): (0, MAX_LIGHT_RADIUS),
    (effects.ShedLight, "dim"): (1, MAX_LIGHT_RADIUS),
    (outcomes.Guard, "percent"): (0, 100),
    (outcomes.Summon, "count"): (1, MAX_SUMMONED),
    (parts.Aura, "radius"): (1, MAX_EXTENT),
    (entries.StatRequired, "value"): (-MAX_LUCK, MAX_STAT),
    (entries.Item, "value"): (0, 999_999_999),
    (entries.Item, "charges"): (0, 999),
    (entries.TableRow, "low"): (0, 1000),
    (entries.TableRow, "high"): (0, 1000),
    (entries.Find, "times"): (1, 10_000),
    (ClassLevel, "level"): (1, MAX_CLASS_LEVEL),
    (entries.ClassRequired, "level"): (1, MAX_CLASS_LEVEL),
    (entries.LevelGain, "level"): (1, MAX_CLASS_LEVEL),
}


def limits(kind: type, field: str) -> tuple[int, int]:
    """The lowest and highest value of a number, or of each number in a list or table."""
    return _OWN.get((kind, field)) or _USUAL[field]
