#!/usr/bin/env python3
"""Sets up TDGS Desktop in .venv with pinned versions, and runs or tests it.

python3 packaging/bootstrap.py run [ARGUMENTS]    the sample campaign, or tdgs-desktop ARGUMENTS
python3 packaging/bootstrap.py test [ARGUMENTS]   the tests, with no screen
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def install(*pin_files: str) -> None:
    """Does nothing, and so needs no network, when these pins are already installed."""
    if not PYTHON.exists():
        try:
            venv.create(VENV, with_pip=True)
        except (subprocess.CalledProcessError, SystemExit):
            PYTHON.unlink(missing_ok=True)
            sys.exit(
                "Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv."
            )
    for name in pin_files:
        pins, stamp = ROOT / "packaging" / name, VENV / f"{name}.installed"
        digest = hashlib.sha256(pins.read_bytes()).hexdigest()
        if not stamp.exists() or stamp.read_text() != digest:
            print(f"Installing the packages in packaging/{name} ...", file=sys.stderr)
            pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
            if subprocess.call([*pip, "-r", str(pins)], stdout=sys.stderr):
                sys.exit("The packages could not be installed. The first run needs the internet.")
            stamp.write_text(digest)


def install_system_libraries(*, screen: bool) -> None:
    """If this fails or is declined, the program itself says what it still lacks."""
    sys.path.insert(0, str(ROOT))
    from tdgs_desktop.cli.qt_check import install_command, missing_libraries

    missing = missing_libraries(screen=screen)
    command = install_command(missing) if missing else None
    if command is None or sys.platform != "linux":
        return
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    print(f"Qt needs some system libraries:\n    {' '.join(sudo + command)}", file=sys.stderr)
    if sudo and not (
        sys.stdin.isatty() and input("Run that now? [Y/n] ").strip().lower() in ("", "y", "yes")
    ):
        return
    if command[0] == "apt-get":
        subprocess.call([*sudo, "apt-get", "update", "-qq"], stdout=sys.stderr)
    subprocess.call(sudo + command, stdout=sys.stderr)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is what tells an older Python so)
        sys.exit("TDGS Desktop needs Python 3.11 or later.")
    if not arguments or arguments[0] not in ("run", "test"):
        print(__doc__, file=sys.stderr)
        return 2
    command, *rest = arguments
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    install_system_libraries(screen=command == "run")
    if command == "run":
        install("pins.txt")
        return subprocess.call(
            [str(PYTHON), "-P", "-m", "tdgs_desktop", *(rest or ["--demo"])], env=environment
        )
    install("pins.txt", "pins-dev.txt")
    return subprocess.call(
        [str(PYTHON), "-m", "pytest", *(rest or ["-q", "-n", "auto"])], cwd=ROOT, env=environment
    )


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
