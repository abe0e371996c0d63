"""The `sheet` command."""

import gc
import json
import sys
from argparse import Namespace
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING

from tdgs_desktop.cli.qt_check import require_qt
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model.campaign import Campaign, named
from tdgs_desktop.rules.model.entity import Entity, Roster

if TYPE_CHECKING:
    from tdgs_desktop.workspace.workspace import Workspace

_ASCII_STAND_INS = dict(zip("−–—×·’‘“”\xa0", "---x|''\"\" ", strict=True))


def run(options: Namespace) -> int:
    # Most of the work is loading code, none of which is garbage: looking for some took a fifth of the time.
    gc.disable()
    try:
        from tdgs_desktop.workspace.workspace import Workspace

        with Workspace.open_without_log(options.campaign) as workspace:
            _write(workspace, options)
    finally:
        gc.freeze()
        gc.enable()
    return 0


def _write(workspace: "Workspace", options: Namespace) -> None:
    campaign = workspace.campaign
    entities = campaign.party if options.party else [_find(campaign, options.name)]
    if options.json:
        from tdgs_desktop.exchange.characters.character_file import character_json

        sheets = [character_json(campaign, entity, workspace.picture) for entity in entities]
        print(json.dumps(sheets if options.party else sheets[0], indent=2))
    elif not entities:
        raise Refusal("This campaign has no player characters yet.")
    elif options.pdf:
        _export(workspace, entities, options)
    else:
        from tdgs_desktop.printing.text_sheet import text_sheet

        print(_for_this_console("\n\n\n".join(text_sheet(campaign, entity) for entity in entities)))


def _find(campaign: Campaign, name: str) -> Entity:
    entities = campaign.roster(Roster.CHARACTER) + campaign.roster(Roster.BESTIARY)
    if entity := named(sorted(entities, key=lambda each: each.archived), name):
        return entity
    names, sought = {each.name.casefold(): each.name for each in entities}, name.strip().casefold()
    close = [each for each in names if sought in each.split()] or get_close_matches(sought, names, 1, 0.5)
    hint = f" Is it {names[close[0]]}?" if close else ""
    raise Refusal(f"No character or creature is called {name}.{hint}")


def _for_this_console(text: str) -> str:
    """The text with ASCII in place of any of our punctuation that the console lacks."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.translate(
        {ord(x): plain for x, plain in _ASCII_STAND_INS.items() if not x.encode(encoding, "ignore")}
    )


def prepare_pdf(workspace: "Workspace", path: Path) -> None:
    """Refuses to write over the campaign, and starts as much of Qt as printing needs."""
    if path.exists() and path.samefile(workspace.path):
        raise Refusal("That is the campaign itself. Choose another name for the PDF.")
    require_qt(screen=False)
    from PySide6.QtGui import QGuiApplication

    if QGuiApplication.instance() is None:
        # On Windows the screenless platform cannot see the system's fonts, and a desktop is always there.
        QGuiApplication(["tdgs-desktop", *([] if sys.platform == "win32" else ["-platform", "offscreen"])])


def _export(workspace: "Workspace", entities: list[Entity], options: Namespace) -> None:
    prepare_pdf(workspace, path := options.pdf)
    from tdgs_desktop.printing.documents import Layout, laid_out
    from tdgs_desktop.printing.export import character_files, save_pdf
    from tdgs_desktop.printing.paper import Paper, usual_paper

    campaign, layout = workspace.campaign, Layout(options.layout or Layout.SHEET)
    document = laid_out(campaign, entities, layout, Paper(options.paper or usual_paper()), workspace.picture)
    attached = character_files(campaign, entities, workspace.picture) if layout.is_sheet else None
    save_pdf(document, path, attached, fillable=options.fillable)
    for warning in document.warnings:
        print(warning, file=sys.stderr)
