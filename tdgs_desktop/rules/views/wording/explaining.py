"""What the names in a piece of text stand for."""

import re

from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import Ability, Condition, Entry
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.wording.cards import card_of, summary_of

MOST_EXPLAINED = 6


def explanation(campaign: Campaign, text: str, sheet: Sheet | None = None) -> list[str]:
    """A line for each ability and condition that `text` names, and for the conditions that those name.

    A skill has the figures of its level on `sheet`.
    """
    lines: dict[str, str] = {}
    found = _named(campaign, text)
    for entry in found:
        if entry.id not in lines and len(lines) < MOST_EXPLAINED:
            held = sheet.held.get(entry.id) if sheet else None
            card = card_of(campaign, entry, held.level if held else None)
            does = " ".join(card.lines) or card.description or summary_of(campaign, entry)
            lines[entry.id] = f"{entry.name} ({card.subtitle}): {does}"
            found += (each for each in _named(campaign, does) if isinstance(each, Condition))
    return list(lines.values())


def _named(campaign: Campaign, text: str) -> list[Entry]:
    """The longest name wins, so that a Round Shield is not taken for the spell Shield."""
    present = [each for each in campaign.library.values() if each.name and each.name in text]
    names = "|".join(re.escape(x.name) for x in sorted(present, key=lambda each: -len(each.name)))
    return [
        each
        for name in re.findall(rf"(?<!\w)(?:{names})(?!\w)", text)
        for each in present
        if each.name == name and isinstance(each, Ability | Condition)
    ]
