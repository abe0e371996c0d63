"""What the user reads in place of a stored word that would read badly."""

from enum import Enum

from tdgs_desktop.rules.model.battle_map import Light
from tdgs_desktop.rules.model.encounter import Encounter, Flag, Phase
from tdgs_desktop.rules.model.entries import Ending

# Keyed by class too, because members of two string enums are equal when their words are.
_LABELS: dict[type[Enum], dict[object, str]] = {
    Ending: {Ending.SOURCE_FALLS: "The source going down"},
}


def stage_text(encounter: Encounter) -> str:
    if encounter.running:
        return f"Round {encounter.round}"
    return "Exploring" if encounter.phase is Phase.EXPLORING else "Preparing"


def label_of(value: object) -> str:
    """The label of an enum's member, or else the value's own text."""
    return _LABELS.get(type(value), {}).get(value, str(value)) if isinstance(value, Enum) else str(value)


FLAG_LABELS: dict[Flag, str] = {
    "hidden": "Hidden from the players",
    "hiding": "Hiding from its enemies",
    "surprised": "Surprised",
    "offer_reactions": "Offered Interrupts and Instants",
    "ambusher": "In ambush (may defer)",
}

LIGHT_WORDS = {
    Light.BRIGHT: "bright light",
    Light.DIM: "dim light",
    Light.DARK: "darkness",
    Light.MAGICAL_DARKNESS: "magical darkness",
}
