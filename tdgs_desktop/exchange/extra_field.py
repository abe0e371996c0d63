"""The Extra field: as JSON, whatever of an entry a template or a table has no field for."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass
from itertools import combinations
from typing import Any, TypeVar

from tdgs_desktop.exchange.bundle import FileEntry
from tdgs_desktop.exchange.reading.json_tree import as_source_value, read_json
from tdgs_desktop.exchange.reading.records import ADDED_TO, as_json, extended
from tdgs_desktop.exchange.reading.source_value import ImportMessages, Place, SourceValue, Unreadable
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import Entry
from tdgs_desktop.rules.validation.references import repointed

E = TypeVar("E", bound=Entry)
_WRITTEN_ELSEWHERE = ("id", "origin", "name", "description", "effect_text", "unlocks", "removed_when")


class _NotAnAdditionError(Exception):
    """Raised when the plain fields say something that the entry does not have."""


def with_extra(entry: E, source: SourceValue) -> E:
    if source.blank:
        return entry
    try:
        return extended(entry, read_json(str(source.value), source.place, source.messages))
    except Unreadable as error:
        source.messages.problems.append(error.message)
        return entry


def by_names(campaign: Campaign, entry: E) -> E:
    return repointed(entry, lambda _, id: found.name if (found := campaign.find(id)) else id)


def filled_out(
    entry: Entry,
    always: dict[str, str],
    optional: list[dict[str, str]],
    read: Callable[[SourceValue], FileEntry],
) -> dict[str, str]:
    """The fields that read back as `entry`. An optional group that would be misread goes into Extra."""
    for count in range(len(optional), -1, -1):
        for groups in combinations(optional, count):
            written = {name: str(text) for group in (always, *groups) for name, text in group.items() if text}
            messages = ImportMessages()
            read_back = read(as_source_value(written, Place(entry.name), messages))
            with suppress(_NotAnAdditionError):
                if not (groups and (messages.problems or read_back.unresolved)):
                    extra = {
                        x: value
                        for x, value in _missing_fields(entry, read_back.entry).items()
                        if x not in _WRITTEN_ELSEWHERE
                    }
                    return written | {"Extra": json.dumps(extra, ensure_ascii=False) if extra else ""}
    raise Refusal(f"{entry.name} cannot be written in this form. Export it in a content pack.")


def _missing_fields(wanted: Any, have: Any) -> dict[str, Any]:
    extra = {}
    for name in (each.name for each in fields(wanted)):
        value, old = getattr(wanted, name), getattr(have, name)
        if value == old:
            continue
        if name in ADDED_TO:
            if value[: len(old)] != old:
                raise _NotAnAdditionError
            extra[name] = as_json(value[len(old) :])
        else:
            extra[name] = (
                _missing_fields(value, old) if is_dataclass(value) and is_dataclass(old) else as_json(value)
            )
    return extra
