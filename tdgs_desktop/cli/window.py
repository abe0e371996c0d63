import gc
from argparse import Namespace
from threading import Thread

from tdgs_desktop.cli.qt_check import require_qt


def run(options: Namespace) -> int:
    require_qt(screen=True)
    # Nearly all that the launch makes is kept for good, so looking for garbage in it only wastes time.
    gc.disable()
    from tdgs_desktop.ui.application import run_window

    return run_window(options.campaign, demo=options.demo, launched=Thread(target=_finish_loading).start)


def _finish_loading() -> None:
    """Behind a window that is already in use. A change made meanwhile waits for this."""
    from tdgs_desktop.workspace.workspace import prepare_to_write

    try:
        prepare_to_write()
    finally:
        # Not before: a collection in this thread could destroy a widget outside the window's own.
        gc.freeze()
        gc.enable()
