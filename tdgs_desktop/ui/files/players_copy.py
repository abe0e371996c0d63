"""The campaign that a player's characters are kept in, which the program names and finds by itself."""

from pathlib import Path
from typing import TYPE_CHECKING

from tdgs_desktop.exchange.saving import file_names
from tdgs_desktop.locations import user_folder
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.ui.preferences import recent_campaigns

if TYPE_CHECKING:
    from tdgs_desktop.exchange.bundle import Bundle

_MOST_PROBLEMS = 5


def read_for_player(paths: list[Path]) -> "Bundle":
    """Reads packs and characters. It refuses anything else, before a campaign is made for it."""
    from tdgs_desktop.exchange.importing.sources import read_files  # Slow to load.

    bundle = read_files(paths)
    if problems := bundle.messages.problems:
        raise Refusal(*map(str, problems[:_MOST_PROBLEMS]))
    if not (bundle.packs or any(each.roster is Roster.CHARACTER for each in bundle.entities)):
        raise Refusal("This is no pack or character. Start or open a campaign first, and import it there.")
    return bundle


def players_copy_path(bundle: "Bundle | None" = None) -> Path:
    """Each pack has a campaign of its own. A character goes to the one that was used last."""
    folder = user_folder().resolve() / "Characters"
    folder.mkdir(parents=True, exist_ok=True)
    if bundle and bundle.packs:
        file, name = next(iter(bundle.packs.items()))
        return folder / file_names([name or Path(file).stem], ".tdgs")[0]
    used = [each for each in recent_campaigns() if each.parent == folder] if bundle else []
    return used[0] if used else folder / "My characters.tdgs"
