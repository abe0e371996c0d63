"""The import and export actions of menus and pages. Each loads the file formats only when it is used."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tdgs_desktop.exchange.saving import file_names, json_text, save_text
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.words import counted, shortened
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.file_dialogs import ask_folder, ask_open_many, ask_save

TABLE_KINDS = ("abilities", "creatures", "items")
_LONGEST_TITLE = 40  # It also names the undo step.
_EXPORT_KINDS = {".json": "JSON (*.json)", ".txt": "Text (*.txt)", ".csv": "CSV (*.csv)"}
_IMPORT_KINDS = (
    "All that can be imported (*.json *.pdf *.txt *.md *.csv *.tsv *.xlsx *.png *.jpg *.jpeg *.webp "
    "*.dd2vtt *.df2vtt *.uvtt);;All files (*)"
)


def title_of(paths: Sequence[Path]) -> str:
    return shortened(paths[0].name, _LONGEST_TITLE) if len(paths) == 1 else f"{len(paths)} files"


def import_files(session: Session, paths: Sequence[Path]) -> None:
    from tdgs_desktop.exchange.importing.sources import read_files
    from tdgs_desktop.ui.files.import_dialog import ImportDialog

    session.saving.emit()
    ImportDialog(session, title_of(paths), lambda encoding: read_files(paths, encoding)).preview()


def choose_and_import(session: Session) -> None:
    if paths := ask_open_many(session.window, "Import", _IMPORT_KINDS):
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
    ImportDialog(session, "the starter library", lambda _: read_starter(session.campaign)).preview()


def export_pack(session: Session) -> None:
    from tdgs_desktop.ui.files.pack_dialog import PackDialog

    session.saving.emit()
    PackDialog(session).open()


def export(
    session: Session, what: str, name: str, ending: str, text: Callable[[], str], near: QWidget | None = None
) -> bool:
    """Asks where an export goes, writes it, and says how that went."""
    path = ask_save(
        near or session.window, f"Export {what}", file_names([name], ending)[0], _EXPORT_KINDS[ending]
    )
    if path is None:
        return False
    with session.showing_refusal(near):
        # Without the mark, Excel reads a CSV file in the system's old code page.
        save_text(path, text(), "utf-8-sig" if ending == ".csv" else "utf-8")
        session.tell(None, f"Exported {what} to {path.name}.")
        return True
    return False


def export_character(session: Session, entity_id: Id) -> None:
    session.saving.emit()
    entity = session.campaign.entities[entity_id]
    export(session, entity.name, entity.name, ".json", lambda: _character_text(session, entity))


def export_party(session: Session) -> None:
    session.saving.emit()
    if not session.campaign.party:
        session.refuse(None, "This campaign has no player characters yet.")
    elif folder := ask_folder(session.window, "Export the party, a file for each character"):
        files = _party_files(session, folder)
        if there := [path.name for path in files if path.exists()]:
            offer = ("Replace", lambda: _save_party(session, folder))
            session.refuse(None, f"{folder.name} already has {', '.join(there)}.", offer=offer)
        else:
            _save_party(session, folder)


def export_abilities_text(session: Session, ids: Sequence[Id] = ()) -> None:
    """Exports these abilities, or with no ids all of them."""
    from tdgs_desktop.exchange.abilities.text import abilities_as_text

    session.saving.emit()
    campaign = session.campaign
    abilities = [each for each in campaign.entries(Ability) if not ids or each.id in ids]
    if not abilities:
        session.refuse(None, "Only abilities can be exported as text. Choose one or more.")
        return
    one = abilities[0].name if len(abilities) == 1 else ""
    what = one or f"{len(abilities)} abilities"
    export(session, what, one or "Abilities", ".txt", lambda: abilities_as_text(campaign, abilities))


def export_table(session: Session, kind: str) -> None:
    """Exports a CSV file. `kind` is one of `TABLE_KINDS`."""
    from tdgs_desktop.exchange.tables.table import table_csv

    session.saving.emit()
    export(session, f"the {kind}", kind.title(), ".csv", lambda: table_csv(session.campaign, kind))


def _character_text(session: Session, entity: Entity) -> str:
    from tdgs_desktop.exchange.characters.character_file import character_json

    return json_text(character_json(session.campaign, entity, session.workspace.picture))


def _party_files(session: Session, folder: Path) -> dict[Path, Entity]:
    party = session.campaign.party
    names = file_names((each.name for each in party), ".json")
    return {folder / name: entity for name, entity in zip(names, party, strict=True)}


def _save_party(session: Session, folder: Path) -> None:
    files = _party_files(session, folder)
    with session.showing_refusal(None):
        for path, entity in files.items():
            save_text(path, _character_text(session, entity))
        count = counted(len(files), "character")
        session.tell(None, f"Exported {count} to {folder.name}. Send each player theirs.")
