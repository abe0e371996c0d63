#!/usr/bin/env python3
"""Sets up TDGS Desktop in .venv with pinned versions, and runs, tests or packages it.

python3 packaging/bootstrap.py run [ARGUMENTS]      the sample campaign, or tdgs-desktop ARGUMENTS
python3 packaging/bootstrap.py test [ARGUMENTS]     the tests, with no screen
python3 packaging/bootstrap.py bundle [ARGUMENTS]   a program that needs no Python, in dist/
python3 packaging/bootstrap.py desktop [--remove]   on Linux, a menu entry and the .tdgs file type
"""

# So that an older Python gets as far as being told that it is too old.
from __future__ import annotations

import os
import platform
import subprocess
import sys
import venv
from importlib.metadata import distributions
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def install(folder: Path, *pin_files: str) -> str:
    """The environment's Python. Does nothing, and so needs no network, when the pins are installed."""
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not python.exists():
        try:
            # Some builds of Python cannot find their library from a copy. Windows restricts links.
            venv.create(folder, with_pip=True, symlinks=sys.platform != "win32")
        except (subprocess.CalledProcessError, SystemExit):
            python.unlink(missing_ok=True)
            sys.exit(
                "Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv."
            )
    places = [folder / "Lib/site-packages", *folder.glob("lib/*/site-packages")]
    installed = {f"{each.name}=={each.version}" for each in distributions(path=list(map(str, places)))}
    for name in pin_files:
        pins = ROOT / "packaging" / name
        if not installed.issuperset(pins.read_text().split()):
            print(f"Installing the packages in packaging/{name} ...", file=sys.stderr)
            if not any(folder.glob("*/pip*")):  # uv makes its environments without pip.
                subprocess.call([str(python), "-m", "ensurepip"], stdout=sys.stderr)
            pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
            if subprocess.call([*pip, "-r", str(pins)], stdout=sys.stderr):
                sys.exit("The packages could not be installed. The first run needs the internet.")
    return str(python)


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


def run(arguments: list[str]) -> int:
    install_system_libraries(screen=True)
    return subprocess.call([*_program(), *(arguments or ["--demo"])], env=_environment())


def test(arguments: list[str]) -> int:
    install_system_libraries(screen=False)
    python = install(ROOT / ".venv", "pins.txt", "pins-dev.txt")
    command = [python, "-m", "pytest", *(arguments or ["-q", "-n", "auto"])]
    return subprocess.call(command, cwd=ROOT, env=_environment())


def bundle(arguments: list[str]) -> int:
    install_system_libraries(screen=True)  # The bundle takes its copies of them from this machine.
    # An environment of its own, or PyInstaller would sweep up the test tools too.
    python = install(ROOT / "build" / "venv", "pins.txt", "pins-bundle.txt")
    spec = str(ROOT / "packaging" / "tdgs-desktop.spec")
    return subprocess.call([python, "-m", "PyInstaller", "--noconfirm", *arguments, spec], cwd=ROOT)


def desktop(arguments: list[str]) -> int:
    if sys.platform != "linux":
        sys.exit("The menu entry is for Linux. Here, `bundle` makes a program with an icon.")
    if arguments not in ([], ["--remove"]):
        return _usage()
    script = ["sh", str(ROOT / "packaging" / "linux" / "install.sh")]
    if arguments:
        return subprocess.call([*script, *arguments])
    install_system_libraries(screen=True)
    return subprocess.call([*script, "env", f"PYTHONPATH={ROOT}", *_program()])


def _program() -> list[str]:
    return [install(ROOT / ".venv", "pins.txt"), "-P", "-m", "tdgs_desktop"]


def _environment() -> dict[str, str]:
    return os.environ | {"PYTHONPATH": str(ROOT)}


def _usage() -> int:
    print(__doc__, file=sys.stderr)
    return 2


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is what tells an older Python so)
        sys.exit("TDGS Desktop needs Python 3.11 or later.")
    # A Python built for an old macOS is told that every newer one is 10.16.
    if (mac := platform.mac_ver()[0]) and mac != "10.16" and int(mac.split(".")[0]) < 14:
        sys.exit(f"TDGS Desktop needs macOS 14 or later, as Qt does. This is macOS {mac}.")
    commands = {"run": run, "test": test, "bundle": bundle, "desktop": desktop}
    return commands[arguments[0]](arguments[1:]) if arguments and arguments[0] in commands else _usage()


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
