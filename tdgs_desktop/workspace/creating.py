"""New campaigns."""

from pathlib import Path

from tdgs_desktop.exchange.pack import starter_records
from tdgs_desktop.exchange.sample.building import sample_campaign
from tdgs_desktop.rules.model.campaign import Campaign, Settings
from tdgs_desktop.storage import opening
from tdgs_desktop.workspace.workspace import Workspace


def create_campaign(path: Path, *, demo: bool = False, players_copy: bool = False) -> Workspace:
    """Makes and opens a campaign with the starter library, or the whole sample. It never overwrites."""
    campaign = Campaign().changed([Settings(name=path.stem, players_copy=players_copy), *starter_records()])
    pictures: list[bytes] = []
    if demo:
        campaign, pictures = sample_campaign(campaign)
    opening.create(path, campaign, pictures)
    return Workspace(opening.open_to_write(path))
