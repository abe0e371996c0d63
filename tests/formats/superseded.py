"""Lists the first release's starter records, and the hash of each released one that has changed since."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tdgs_desktop.exchange.pack import starter_records
from tdgs_desktop.exchange.starter_versions import ORIGINAL, SUPERSEDED, version_of
from tests.files import stored


def superseded_text():
    """Each release's saved campaign holds its starter library untouched."""
    lines = set()
    for saved in Path(__file__).parent.glob("*/campaign.tdgs"):
        with TemporaryDirectory() as folder:
            then = stored(shutil.copy(saved, Path(folder) / saved.name))
        for new in starter_records():
            old = then.find(new.id)
            if old and saved.parent.name == "1":
                lines.add(f"{old.id} {ORIGINAL} {old.name}\n")
            if old and version_of(old) != version_of(new):
                lines.add(f"{old.id} {version_of(old)} {old.name}\n")
    return "".join(sorted(lines))


if __name__ == "__main__":
    SUPERSEDED.write_text(superseded_text(), encoding="utf-8")
