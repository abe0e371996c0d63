"""The GM's choices for the player screen, which are kept with the user's preferences."""

from dataclasses import asdict, dataclass

from tdgs_desktop.rules.views.players.mirror import Odds
from tdgs_desktop.ui.preferences import preferences


@dataclass(frozen=True)
class ScreenChoices:
    odds: Odds = Odds.FIGURES
    animated: bool = True
    follows: bool = True  # The camera.
    turns: int = 0  # Quarters, clockwise.
    names: bool = False  # Of the squares.

    @staticmethod
    def load() -> "ScreenChoices":
        stored = preferences()
        odds, animated, follows, turns, names = (
            str(stored.value(f"player_screen/{name}", "")) for name in asdict(ScreenChoices())
        )
        return ScreenChoices(
            next((each for each in Odds if each == odds), Odds.FIGURES),
            animated != "False",
            follows != "False",
            int(turns) if turns in ("1", "2", "3") else 0,
            names == "True",
        )

    def save(self) -> None:
        stored = preferences()
        for name, value in asdict(self).items():
            stored.setValue(f"player_screen/{name}", str(value))
