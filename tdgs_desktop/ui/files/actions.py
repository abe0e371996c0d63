"""What menus and pages call. Each imports what it needs, so that none of it slows the launch."""

from collections.abc import Sequence
from pathlib import Path

from tdgs_desktop.rules.records import Id
from tdgs_desktop.ui.session import Session

TABLE_KINDS = ("abilities", "creatures", "items")


def import_files(session: Session, paths: Sequence[Path]) -> None:
    raise NotImplementedError


def choose_and_import(session: Session) -> None:
    raise NotImplementedError


def paste_abilities(session: Session) -> None:
    raise NotImplementedError


def update_starter(session: Session) -> None:
    raise NotImplementedError


def export_character(session: Session, entity_id: Id) -> None:
    raise NotImplementedError


def export_party(session: Session) -> None:
    raise NotImplementedError


def export_pack(session: Session) -> None:
    raise NotImplementedError


def export_abilities_text(session: Session, ids: Sequence[Id] = ()) -> None:
    """With no ids, every ability."""
    raise NotImplementedError


def export_table(session: Session, kind: str) -> None:
    """`kind` is one of `TABLE_KINDS`."""
    raise NotImplementedError
