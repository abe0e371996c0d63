"""The campaign's name and house rules."""

from dataclasses import replace
from typing import Any

from tdgs_desktop.rules.core.refusal import Refusal, whole_number
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.validation.limits import MAX_CLASS_LEVEL

LIMITS = {
    "initiative_die": (2, 100), "short_rests": (0, 99), "xp_percent": (0, 1000),
    "starting_level": (1, MAX_CLASS_LEVEL), "starting_xp": (0, 1_000_000), "starting_coin": (0, 1_000_000),
}  # fmt: skip
SQUARE_SIZES = (0.01, 10_000.0)


def change_settings(draft: Draft, **fields: Any) -> None:
    settings = replace(draft.campaign.settings, **fields)
    for name in LIMITS.keys() & fields.keys():
        whole_number(name.replace("_", " ").capitalize(), fields[name], *LIMITS[name])
    if not settings.name.strip():
        raise Refusal("A campaign needs a name.")
    if not settings.square_unit.strip():
        raise Refusal("A unit is needed, such as ft or m.")
    if not SQUARE_SIZES[0] <= settings.square_size <= SQUARE_SIZES[1]:
        raise Refusal(f"The size of a square must be {SQUARE_SIZES[0]:g} to {SQUARE_SIZES[1]:,g}.")
    draft.put(replace(settings, name=settings.name.strip(), square_unit=settings.square_unit.strip()))
