"""The `new` command."""

from argparse import Namespace

from tdgs_desktop.workspace.creating import create_campaign


def run(options: Namespace) -> int:
    with create_campaign(options.campaign, demo=options.demo) as workspace:
        print(f"Made {workspace.path}")
    return 0
