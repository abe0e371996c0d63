from argparse import Namespace

from tdgs_desktop.cli.qt_check import require_qt


def run(options: Namespace) -> int:
    require_qt(screen=True)
    from tdgs_desktop.ui.application import run_window

    return run_window(options.campaign, demo=options.demo)
