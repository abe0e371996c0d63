"""The import and export actions of menus and pages. Each loads the file formats only when it is used."""

from collections.abc import Sequence
from pathlib import Path

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.file_dialogs import ask_open_many

TABLE_KINDS = ("abilities", "creatures", "items")
_LONGEST_TITLE = 40  # It also names the undo step.
_KINDS = (
    "All that can be imported (*.json *.txt *.md *.csv *.tsv *.xlsx *.png *.jpg *.jpeg *.webp "
    "*.dd2vtt *.df2vtt *.uvtt);;All files (*)"
)


def import_files(session: Session, paths: Sequence[Path]) -> None:
    from tdgs_desktop.exchange.importing.sources import read_files
    from tdgs_desktop.ui.files.import_dialog import ImportDialog

    session.saving.emit()
    title = shortened(paths[0].name, _LONGEST_TITLE) if len(paths) == 1 else f"{len(paths)} files"
    ImportDialog(session, title, lambda: read_files(paths)).open()


def choose_and_import(session: Session) -> None:
    if paths := ask_open_many(session.window, "Import", _KINDS):
        import_files(session, paths)


def paste_abilities(session: Session) -> None:
    from tdgs_desktop.ui.files.paste_dialog import PasteDialog

    session.saving.emit()
    PasteDialog(session).open()


def update_starter(session: Session) -> None:
    """Previews this release's starter library against the campaign's."""
    from tdgs_desktop.exchange.importing.sources import read_starter
    from tdgs_desktop.ui.files.import_dialog import ImportDialog

    session.saving.emit()
    ImportDialog(session, "the starter library", read_starter).open()


def export_character(session: Session, entity_id: Id) -> None:
    from tdgs_desktop.ui.files import exporting

    exporting.export_character(session, entity_id)


def export_party(session: Session) -> None:
    from tdgs_desktop.ui.files import exporting

    exporting.export_party(session)


def export_pack(session: Session) -> None:
    from tdgs_desktop.ui.files.pack_dialog import PackDialog

    session.saving.emit()
    PackDialog(session).open()


def export_abilities_text(session: Session, ids: Sequence[Id] = ()) -> None:
    """Exports these abilities, or with no ids all of them."""
    from tdgs_desktop.ui.files import exporting

    exporting.export_abilities_text(session, ids)


def export_table(session: Session, kind: str) -> None:
    """Exports a CSV file. `kind` is one of `TABLE_KINDS`."""
    from tdgs_desktop.ui.files import exporting

    exporting.export_table(session, kind)
