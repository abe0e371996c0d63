"""Library entries in plain words. The library, the sheet, the PDF and the encounter all show these."""

from tdgs_desktop.rules.views.wording.cards import CardText, card_of, icon_of, subtitle_of, summary_of
from tdgs_desktop.rules.views.wording.parts import effect_text, outcome_text
from tdgs_desktop.rules.views.wording.uses import (
    ability_use_lines,
    range_text,
    recipient,
    use_facts,
    use_lines,
)

__all__ = [
    "CardText",
    "ability_use_lines",
    "card_of",
    "effect_text",
    "icon_of",
    "outcome_text",
    "range_text",
    "recipient",
    "subtitle_of",
    "summary_of",
    "use_facts",
    "use_lines",
]  # fmt: skip
