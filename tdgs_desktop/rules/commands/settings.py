"""The command that changes the campaign's name or a house rule."""

from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.party.settings import change_settings

# The label of each field of `Settings`.
SETTING_LABELS = {
    "name": "Campaign name",
    "structure": "Turn structure",
    "initiative_die": "Initiative die",
    "square_size": "Size of a square",
    "square_unit": "Unit of length",
    "players_type_dice": "Players type in real dice",
    "gm_types_dice": "The GM types in real dice",
    "short_rests": "Short rests",
    "xp_percent": "XP rate",
    "high_ground": "High ground",
    "stray_shots": "Stray shots",
    "technology": "Technology actions",
    "psionics": "Psionic actions",
    "minimum_through_pools": "A hit that a shield soaks up whole",
    "price_by_new_value": "A stat point is priced by",
    "stat_method": "Stats",
    "starting_level": "Starting level",
    "starting_xp": "Starting XP",
    "starting_coin": "Starting coin",
    "allowed_races": "Allowed races",
    "allowed_classes": "Allowed classes",
    "players_copy": "A player’s copy",
}


class ChangeSetting(Command):
    setting: str  # A key of `SETTING_LABELS`.
    value: str | float | bool | tuple[str, ...]

    def run(self, draft: Draft) -> None:
        change_settings(draft, **{self.setting: self.value})

    def undo_label(self, campaign: Campaign) -> str:
        return "Rename campaign" if self.setting == "name" else f"Change “{SETTING_LABELS[self.setting]}”"
