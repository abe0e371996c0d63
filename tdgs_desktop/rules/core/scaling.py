"""How a skill's bonus grows with its level (Document 7)."""

from tdgs_desktop.rules.core.refusal import whole_number

MAX_LEVEL = 8
MAX_SKILL_BONUS = 4


def skill_bonus(level: int) -> int:
    """The default bonus of a skill at a level from 1 to 8."""
    return whole_number("A skill's level", level, 1, MAX_LEVEL) // 2


def scale_to(best: int) -> tuple[int, ...]:
    """An even scale that reaches `best` at level 8."""
    return tuple(level * best // MAX_LEVEL for level in range(1, MAX_LEVEL + 1))


DEFAULT_SCALE = tuple(skill_bonus(level) for level in range(1, MAX_LEVEL + 1))


def at_level(flat: int, by_level: tuple[int, ...], level: int) -> int:
    """A figure at a skill's level: from its scale if it has one, and otherwise the flat one."""
    return by_level[min(level, len(by_level)) - 1] if by_level else flat
