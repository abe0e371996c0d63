import gc
from argparse import Namespace

from tdgs_desktop.cli.qt_check import require_qt


def run(options: Namespace) -> int:
    require_qt(screen=True)
    # Nearly all that the launch makes is kept for good, so looking for garbage in it only wastes time.
    gc.disable()
    from tdgs_desktop.ui.application import run_window

    return run_window(options.campaign, demo=options.demo, launched=_collect_from_now_on)


def _collect_from_now_on() -> None:
    gc.freeze()
    gc.enable()
