"""Lists the starter records of earlier releases, with the hashes of those changed since. Run it to write."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tdgs_desktop.exchange.pack import starter_records
from tdgs_desktop.exchange.starter_versions import SUPERSEDED, UNCHANGED, version_of
from tests.files import stored


def superseded_text():
    """Each release's saved campaign holds its starter library untouched."""
    lines = set()
    for saved in Path(__file__).parent.glob("*/campaign.tdgs"):
        with TemporaryDirectory() as folder:
            then = stored(shutil.copy(saved, Path(folder) / saved.name))
        pairs = ((then.find(each.id), each) for each in starter_records())
        lines |= {
            f"{old.id} {UNCHANGED if version_of(old) == version_of(new) else version_of(old)} {old.name}\n"
            for old, new in pairs
            if old
        }
    return "".join(sorted(lines))


if __name__ == "__main__":
    SUPERSEDED.write_text(superseded_text(), encoding="utf-8")
