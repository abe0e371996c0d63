"""The `check` command."""

import sys
from argparse import Namespace

from tdgs_desktop.workspace.checking import check_file


def run(options: Namespace) -> int:
    found = check_file(options.campaign)
    for finding in found:
        print(finding.text)
    if not found:
        print(f"No problems found in {options.campaign.name}.", file=sys.stderr)
    return 1 if found else 0
