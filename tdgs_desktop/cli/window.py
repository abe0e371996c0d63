"""The default command: opens the window."""

import gc
from argparse import Namespace

from tdgs_desktop.cli.qt_check import require_qt


def run(options: Namespace) -> int:
    require_qt(screen=True)
    # Nearly all that the launch makes is kept for good, so looking for garbage in it only wastes time.
    gc.disable()
    from tdgs_desktop.ui.application import run_window  # Only once Qt is known to load.

    return run_window(options.campaign, demo=options.demo)
