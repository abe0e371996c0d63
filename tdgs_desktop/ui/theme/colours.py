"""The two palettes. Widgets that paint for themselves take their colours from `colours()`."""

from dataclasses import dataclass

from PySide6.QtGui import QGuiApplication


@dataclass(frozen=True)
class Colours:
    window: str
    card: str
    field: str
    hover: str
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    selected: str
    good: str
    warning: str
    bad: str
    bad_tint: str
    bar: str = "#1b2230"  # The page bar is dark in both themes.
    on_bar: str = "#aab4c6"
    bar_accent: str = "#e9b65c"


LIGHT = Colours(
    window="#f2eee5", card="#fffdf8", field="#ffffff", hover="#ece6d8", border="#d9d1bf",
    text="#22262e", muted="#686a6e", accent="#1d6670", on_accent="#ffffff", selected="#d9eae8",
    good="#2c7339", warning="#94590a", bad="#b0322c", bad_tint="#fbe9e5",
)  # fmt: skip
DARK = Colours(
    window="#141922", card="#1e2531", field="#161c26", hover="#2a3343", border="#343f52",
    text="#e6e9ef", muted="#9aa5b8", accent="#e9b65c", on_accent="#21190a", selected="#3a3a35",
    good="#72c585", warning="#f0a954", bad="#f28b80", bad_tint="#3a2529", bar="#0e1219",
)  # fmt: skip

# By the stored value of `Side`, because the theme is loaded before the rules are.


def colours() -> Colours:
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def health_tone(hp: int, max_hp: int) -> str:
    return "good" if 2 * hp > max_hp else "warning" if 4 * hp > max_hp else "bad"


def health_colour(hp: int, max_hp: int) -> str:
    return str(getattr(colours(), health_tone(hp, max_hp)))
