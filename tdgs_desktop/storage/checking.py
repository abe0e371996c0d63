"""Looks for damage in an open campaign file."""

import sqlite3
from collections.abc import Iterator
from hashlib import sha256

from sqlmodel import Session, SQLModel, func, select

from tdgs_desktop.progress import report, tracked
from tdgs_desktop.storage.pictures import SHARED, picture_in
from tdgs_desktop.storage.rows.log import event_from
from tdgs_desktop.storage.rows.tables import LogRow


def unknown_columns(session: Session) -> Iterator[str]:
    """The columns that would be passed over in reading, as faults."""
    for name, table in SQLModel.metadata.tables.items():
        for column in session.connection().exec_driver_sql(f'PRAGMA table_info("{name}")'):
            if column.name not in table.c:
                yield f"the table {name} has an unknown column, {column.name}"


def slow_checks(session: Session, file: sqlite3.Connection) -> Iterator[str]:
    """The faults that take too long to look for on every opening. `session` may be on a copy of `file`."""
    sql = session.connection().exec_driver_sql
    report("Checking the file")
    verdicts = file.execute("PRAGMA integrity_check(20)").fetchall()
    yield from (" ".join(each.split()) for (each,) in verdicts if each != "ok")
    for table, rowid, parent, _ in sql("PRAGMA foreign_key_check").all():
        if table not in SQLModel.metadata.tables:
            continue
        row = sql(f'SELECT * FROM "{table}" WHERE rowid = ?', (rowid,)).one()
        if parent == "picture":
            yield f"the picture of {row.name} is missing"
        elif parent in ("entity", "stash") and "owner_id" in row._fields:
            yield f"a row of {table} belongs to a missing {parent}"
    lines = session.exec(select(func.count()).select_from(LogRow)).one()
    for done, line in enumerate(session.exec(select(LogRow).execution_options(yield_per=1000))):
        report("Checking the log", done, lines)
        if event_from(line) is None:
            yield f"line {line.id} of the log cannot be read"
    for (id,) in tracked("Checking pictures", file.execute("SELECT id FROM picture").fetchall()):
        data = picture_in(file, id)
        if data == b"":
            for name in _names_with_picture(session, id):
                yield f"the picture of {name} was left in the folder “{SHARED}” beside the backups, or lost"
        elif not isinstance(data, bytes) or sha256(data).hexdigest() != id:
            names = [f"of {name}" for name in _names_with_picture(session, id)]
            yield from (f"the picture {which} is garbled" for which in names or [id[:8]])


def _names_with_picture(session: Session, id: str) -> list[str]:
    keys = (key for table in SQLModel.metadata.tables.values() for key in table.foreign_keys)
    columns = (key.parent for key in keys if key.column.table.name == "picture")
    return sorted({name for x in columns for name in session.exec(select(x.table.c.name).where(x == id))})
