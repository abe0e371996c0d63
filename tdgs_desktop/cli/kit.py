"""The `print` command."""

import sys
from argparse import Namespace

from tdgs_desktop.cli.naming import encounter_named
from tdgs_desktop.cli.sheet import prepare_pdf
from tdgs_desktop.workspace.workspace import Workspace


def run(options: Namespace) -> int:
    with Workspace.open_without_log(options.campaign) as workspace:
        encounter = encounter_named(workspace.campaign, options.encounter)
        prepare_pdf(workspace, options.pdf)
        from tdgs_desktop.printing.export import save_pdf
        from tdgs_desktop.printing.paper import Paper, usual_paper
        from tdgs_desktop.ui.printing.paper_map import kit_of

        paper = Paper(options.paper or usual_paper())
        kit = kit_of(workspace.campaign, encounter.id, paper, workspace.picture)
        save_pdf(kit, options.pdf)
    for warning in kit.warnings:
        print(warning, file=sys.stderr)
    return 0
