"""Plurals, lists and long names, worded alike on screen, on paper and in the log."""

import re
from collections.abc import Iterable, Sequence


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def shortened(text: str, most: int = 48) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def with_count(name: str, count: int) -> str:
    """`Arrow ×20`, or for one just the name."""
    return f"{name} ×{count}" if count > 1 else name


def first_few(texts: Sequence[str], most: int) -> list[str]:
    """No more than `most` of them, and then `and 3 more` if any are left out."""
    return [*texts[:most], f"and {len(texts) - most} more"] if len(texts) > most else [*texts]


def name_and_number(name: str) -> tuple[str, str]:
    """`Goblin` and `12` for `Goblin 12`. A name without a number has the empty string for one."""
    found = re.fullmatch(r"(.+) ([0-9]{1,6})", name)
    return (found[1], found[2]) if found else (name, "")
