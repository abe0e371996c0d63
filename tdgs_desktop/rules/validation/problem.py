"""A problem in a record, and where it is."""

from collections.abc import Iterator
from dataclasses import is_dataclass
from typing import Any

from tdgs_desktop.rules.core.records import Frozen

Path = tuple[str | int, ...]  # Field names and positions, from the record down: ("effects", 0, "percent").
Rule = tuple[str | Path, object, str]  # Where, whether it is wrong, and what to say if so.


class Problem(Frozen):
    path: Path
    message: str


def holders_of(record: Any, path: Path) -> list[Any]:
    """The dataclasses on the way from a record to one of its parts, without that part."""
    holders = []
    for step in path:
        if isinstance(step, str):
            holders.append(record)
        record = getattr(record, step) if isinstance(step, str) else record[step]
    return holders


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
