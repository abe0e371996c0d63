"""Where the program's own files and the user's files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel carries the folder inside the package; a checkout has it alongside.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"


def user_folder() -> Path:
    """Preferences, the error log and the user's copy of the sample. TDGS_DESKTOP_HOME moves it."""
    chosen = os.environ.get("TDGS_DESKTOP_HOME")
    folder = Path(chosen) if chosen else platformdirs.user_data_path("tdgs-desktop", appauthor=False)
    folder.mkdir(parents=True, exist_ok=True)
    return folder
