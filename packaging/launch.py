"""Where the bundle starts."""

import multiprocessing

if __name__ == "__main__":
    # A worker process is this same program started again, and must not open a window of its own.
    multiprocessing.freeze_support()

    from tdgs_desktop.cli.main import main

    raise SystemExit(main())
