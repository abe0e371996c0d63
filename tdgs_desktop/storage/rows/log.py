"""Reads and writes the log."""

from collections.abc import Sequence
from functools import cache

from pydantic import TypeAdapter
from sqlmodel import Session, col, delete, select

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.events import EVENT_TYPES, Event, LogLine, TextEvent
from tdgs_desktop.storage.rows.mapping import Tree, checked_tree
from tdgs_desktop.storage.rows.sessions import upsert
from tdgs_desktop.storage.rows.tables import LogRow

_KIND_OF = {event_type: kind for kind, event_type in EVENT_TYPES.items()}
_COMMON = {"encounter_id": None, "round": 0, "secret": False}  # The fields of every event have columns.


def read_log(
    session: Session, encounter_id: Id | None, limit: int | None, before: int | None, *, secrets: bool
) -> list[LogLine]:
    query = select(LogRow).where(LogRow.encounter_id == encounter_id).order_by(col(LogRow.id).desc())
    if not secrets:
        query = query.where(~col(LogRow.secret))
    if before is not None:
        query = query.where(LogRow.id < before)
    return [_line(row) for row in reversed(session.exec(query.limit(limit)).all())]


def read_recent_log(
    session: Session, encounter_id: Id | None, limit: int, before: int | None
) -> list[LogLine]:
    """The last lines that have a time, of one encounter or with None of all the logs; newest first."""
    query = select(LogRow).where(col(LogRow.time).is_not(None)).order_by(col(LogRow.id).desc())
    if encounter_id is not None:
        query = query.where(LogRow.encounter_id == encounter_id)
    if before is not None:
        query = query.where(LogRow.id < before)
    return [_line(row) for row in session.exec(query.limit(limit))]


def write_log(session: Session, added: Sequence[LogLine], removed: Sequence[LogLine]) -> None:
    if removed:
        session.exec(delete(LogRow).where(col(LogRow.id).in_([line.id for line in removed])))
    rows = [
        log_columns(line.id, _KIND_OF[type(line.event)], event_tree(line.event), line.time) for line in added
    ]
    upsert(session, LogRow, rows)


def event_tree(event: Event) -> Tree:
    return checked_tree(_adapter(_KIND_OF[type(event)]), event, "A line of the log")


def log_columns(id: int, kind: str, tree: Tree, time: int | None = None) -> Tree:
    common = {name: tree.get(name, default) for name, default in _COMMON.items()}
    data = {x: tree[x] for x in tree if x not in _COMMON}
    return {"id": id, "kind": kind, "time": time, **common, "data": data}


def event_from(row: LogRow) -> Event | None:
    """The row's event, or None if it cannot be read."""
    try:
        tree = dict(**row.data, **{name: getattr(row, name) for name in _COMMON})
        return _adapter(row.kind).validate_python(tree, extra="forbid")
    except (KeyError, TypeError, ValueError):
        return None


def _line(row: LogRow) -> LogLine:
    # One bad line must not keep the rest from being read.
    event = event_from(row) or TextEvent(
        "This line of the log is damaged.", encounter_id=row.encounter_id, secret=True
    )
    return LogLine(row.id, event, row.time if isinstance(row.time, int) and 0 <= row.time < 2**33 else None)


@cache
def _adapter(kind: str) -> TypeAdapter[Event]:
    """The validator of one kind of event. It is built on first use, as most runs meet few of the kinds."""
    return TypeAdapter(EVENT_TYPES[kind])
