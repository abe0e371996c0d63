"""Reads the arguments and runs one command. Each command imports what it needs, to start quickly."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from tdgs_desktop import __version__

KINDS = (
    "characters",
    "creatures",
    "abilities",
    "items",
    "races",
    "classes",
    "conditions",
    "maps",
    "encounters",
)
_MODULES = {"new": "new", "list": "listing", "sheet": "sheet"}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if arguments and (arguments[0] in _MODULES or arguments[0] in ("-h", "--help")):
        options = _command_parser().parse_args(arguments)
        module = _MODULES[options.command]
    else:
        options, module = _window_parser().parse_args(arguments), "window"
    from tdgs_desktop.rules.refusal import Refusal
    from tdgs_desktop.workspace import StorageError

    try:
        return int(import_module(f"tdgs_desktop.cli.{module}").run(options))
    except (Refusal, StorageError) as error:
        print(error, file=sys.stderr)
        return 1


def _window_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tdgs-desktop", epilog="See --help for the other commands.")
    parser.add_argument("--version", action="version", version=f"tdgs-desktop {__version__}")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("campaign", nargs="?", type=Path, metavar="CAMPAIGN")
    what.add_argument("--demo", action="store_true")
    return parser


def _command_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tdgs-desktop",
        usage="%(prog)s [CAMPAIGN | --demo | --version]\n       %(prog)s COMMAND CAMPAIGN ...",
        description="Opens the window on CAMPAIGN, the sample (--demo) or the last campaign. "
        "The commands need no screen.",
    )
    commands = parser.add_subparsers(dest="command", title="commands", prog="tdgs-desktop", required=True)

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        each = commands.add_parser(name, help=summary, description=summary)
        each.add_argument("campaign", type=Path, metavar="CAMPAIGN")
        return each

    new = command("new", "make a campaign with the starter library")
    new.add_argument("--demo", action="store_true", help="make the whole sample campaign")

    listing = command("list", "list one kind of record")
    listing.add_argument("kind", type=str.lower, choices=KINDS, metavar="KIND", help=", ".join(KINDS))
    listing.add_argument("--json", action="store_true")

    sheet = command("sheet", "print a character's or creature's sheet")
    whose = sheet.add_mutually_exclusive_group(required=True)
    whose.add_argument("name", nargs="?", metavar="NAME")
    whose.add_argument("--party", action="store_true")
    form = sheet.add_mutually_exclusive_group()
    form.add_argument("--pdf", type=Path, metavar="FILE")
    form.add_argument("--json", action="store_true")
    return parser
