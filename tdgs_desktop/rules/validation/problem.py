"""A problem in a record, and where it is."""

from collections.abc import Iterator
from dataclasses import dataclass, is_dataclass
from typing import Any

Path = tuple[str | int, ...]  # Field names and positions, from the record down: ("effects", 0, "percent").


@dataclass(frozen=True)
class Problem:
    path: Path
    message: str


def parts_of(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """A record and every dataclass inside it."""
    if isinstance(value, tuple):
        for index, part in enumerate(value):
            yield from parts_of(part, (*path, index))
    elif is_dataclass(value):
        yield path, value
        for name, part in vars(value).items():
            if part and not isinstance(part, str | int | dict):
                yield from parts_of(part, (*path, name))
