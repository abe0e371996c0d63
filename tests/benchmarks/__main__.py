"""python -m tests.benchmarks [NAME...] measures all, or only what is named."""

import compileall
import os
import sys
import tempfile
from pathlib import Path

os.environ["QT_LOGGING_RULES"] = "default.warning=false"


def main(wanted):
    from tests.benchmarks import duels, gestures, old_campaign, player_screen, processes, rounds, verdicts
    from tests.benchmarks.campaigns import Campaigns

    benchmarks = {
        "launch": processes.launch,
        "pdf": processes.pdf,
        "forecast": processes.forecast,
        "rounds": rounds.rounds,
        "verdict": verdicts.verdict,
        "sample-verdicts": verdicts.sample_verdicts,
        "tactics": duels.duels,
        "memory": processes.memory,
        "pictures": processes.pictures,
        "action": gestures.action,
        "light": gestures.light,
        "screen": player_screen.player_screen,
        "map": gestures.map_gestures,
        "search": gestures.search,
        "files": old_campaign.files,
        "lists": old_campaign.lists,
        "stalls": old_campaign.stalls,
    }
    if not set(wanted) <= set(benchmarks):
        sys.exit(f"{__doc__} The names are {', '.join(benchmarks)}.")
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        sys.exit("A frame that reaches no screen costs nothing, and is no floor. Run this under xvfb-run.")
    # As an install does; otherwise each launch might compile the whole program again.
    for package in ("tdgs_desktop", "tests/benchmarks"):
        compileall.compile_dir(package, quiet=1)
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TDGS_DESKTOP_HOME"] = folder
        campaigns = Campaigns(Path(folder))
        print("| Work | Measured | Floor | Ratio | Target | Met |\n|---|---|---|---|---|---|")
        for name in wanted or benchmarks:
            for figure in benchmarks[name](campaigns):
                print(figure, flush=True)
                missed += not figure.met
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
