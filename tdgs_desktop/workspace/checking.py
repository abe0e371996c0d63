"""Checking a campaign: the file first, then what it holds."""

from pathlib import Path

from tdgs_desktop.progress import report
from tdgs_desktop.rules.views.checking import CampaignProblem, campaign_problems
from tdgs_desktop.storage.errors import Damaged
from tdgs_desktop.workspace.workspace import Workspace


def check_file(path: Path) -> list[CampaignProblem]:
    """The problems of a campaign, read afresh from the disk even if it is open. It changes nothing."""
    try:
        with Workspace.open(path, read_only=True) as workspace:
            faults = workspace.file_faults()
            report("Checking characters and the library")
            found = campaign_problems(workspace.campaign)
    except Damaged as damage:
        faults, found = list(damage.faults), []
    return [
        CampaignProblem(" ".join(f"{path.name} is damaged: {fault}.".split())) for fault in faults
    ] + found
