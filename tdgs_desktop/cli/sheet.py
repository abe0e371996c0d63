import json
import sys
from argparse import Namespace
from difflib import get_close_matches
from pathlib import Path

from tdgs_desktop.cli.qt_check import require_qt
from tdgs_desktop.exchange.character_json import character_json
from tdgs_desktop.printing.text_sheet import text_sheet
from tdgs_desktop.rules.campaign import Campaign, named
from tdgs_desktop.rules.characters.entity import Entity, Roster
from tdgs_desktop.rules.refusal import Refusal
from tdgs_desktop.workspace.workspace import Workspace


def run(options: Namespace) -> int:
    with Workspace.open(options.campaign) as workspace:
        campaign = workspace.campaign
        entities = campaign.party if options.party else [_find(campaign, options.name)]
        if not entities:
            raise Refusal("This campaign has no player characters yet.")
        if options.pdf:
            _export(workspace, entities, options.pdf)
        elif options.json:
            sheets = [character_json(campaign, entity) for entity in entities]
            print(json.dumps(sheets if options.party else sheets[0], indent=2))
        else:
            print("\n\n".join(text_sheet(campaign, entity) for entity in entities))
    return 0


def _find(campaign: Campaign, name: str) -> Entity:
    entities = campaign.roster(Roster.CHARACTER) + campaign.roster(Roster.BESTIARY)
    if entity := named(entities, name):
        return entity
    close = get_close_matches(name.title(), [each.name for each in entities], 1, 0.5)
    raise Refusal(f"No character or creature is called {name}." + (f" Is it {close[0]}?" if close else ""))


def _export(workspace: Workspace, entities: list[Entity], path: Path) -> None:
    if path.exists() and path.samefile(workspace.path):
        raise Refusal("That is the campaign itself. Choose another name for the PDF.")
    require_qt(screen=False)
    from PySide6.QtGui import QGuiApplication

    from tdgs_desktop.printing.export import export_sheets

    if QGuiApplication.instance() is None:
        # On Windows the screenless platform cannot see the system's fonts, and a desktop is always there.
        QGuiApplication(["tdgs-desktop", *([] if sys.platform == "win32" else ["-platform", "offscreen"])])
    for warning in export_sheets(workspace.campaign, entities, path, workspace.picture):
        print(warning, file=sys.stderr)
