"""Reads the arguments and runs one command. Each command imports what it needs, to start quickly."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from tdgs_desktop import __version__
from tdgs_desktop.cli import window
from tdgs_desktop.cli.qt_check import QtUnavailable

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
_MODULES = {
    "new": "new",
    "import": "importing",
    "list": "listing",
    "sheet": "sheet",
    "print": "kit",
    "check": "check",
    "forecast": "forecast",
}


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # A name that the console's code page lacks is still worth printing.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        if sys.stdout:
            sys.stdout.flush()
    except QtUnavailable as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Whoever closed the pipe wants no more. Windows calls that an invalid argument.
        if error.filename or error.errno not in (errno.EPIPE, errno.EINVAL):
            print(f"{error.filename or 'The output'}: {error.strerror or error}.", file=sys.stderr)
        if not error.filename:
            _abandon_output()
        return 1
    return status


def _abandon_output() -> None:
    """Sends the output nowhere, as Python flushes again on exit and would complain a second time."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(arguments: list[str]) -> int:
    if not _is_command(arguments):
        return window.run(_window_parser().parse_args(arguments))
    options, module = _command_options(arguments), _MODULES[arguments[0]]
    from tdgs_desktop.rules.core.refusal import Refusal
    from tdgs_desktop.workspace import StorageError

    try:
        return int(import_module(f"tdgs_desktop.cli.{module}").run(options))
    except (Refusal, StorageError) as error:
        print(error, file=sys.stderr)
        return 1


def _is_command(arguments: list[str]) -> bool:
    """Whether the first word is a command, perhaps misspelt. The window takes one word at most."""
    words = [each for each in arguments if not each.startswith("-")]
    return len(words) > 1 or (bool(arguments) and arguments[0] in (*_MODULES, "-h", "--help"))


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number of 1 or more, not {text!r}")
    return int(text)


def _window_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tdgs-desktop", epilog="See --help for the other commands.")
    parser.add_argument("--version", action="version", version=f"tdgs-desktop {__version__}")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("campaign", nargs="?", type=Path, metavar="CAMPAIGN")
    what.add_argument("--demo", action="store_true")
    return parser


def _command_options(arguments: list[str]) -> argparse.Namespace:
    whole, commands = _command_parsers()
    if arguments[0] not in commands:
        whole.parse_args(arguments[:1])  # It gives the help, or says what is wrong.
        whole.error("the command comes first")
    # Intermixed, so that an option may stand before a name or between two files.
    parser = commands[arguments[0]]
    options = parser.parse_intermixed_args(arguments[1:])
    if arguments[0] == "sheet" and options.party == (options.name is not None):
        parser.error("give either NAME or --party")
    if arguments[0] == "sheet" and (options.layout or options.fillable) and not options.pdf:
        parser.error("--layout and --fillable need --pdf FILE")
    if arguments[0] == "sheet" and options.fillable and options.layout in ("cards", "overview"):
        parser.error("--fillable is for the sheet and phone layouts")
    return options


def _command_parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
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

    importing = command("import", "import characters, PDF sheets, packs, ability text, spreadsheets and maps")
    importing.add_argument("files", nargs="+", type=Path, metavar="FILE")
    importing.add_argument("--dry-run", action="store_true", help="report, and change nothing")
    importing.add_argument(
        "--encoding", type=_encoding, metavar="NAME", help="read text files as this, such as cp1250"
    )
    importing.add_argument(
        "--on-conflict",
        type=str.lower,
        choices=("keep", "replace", "both"),
        default="keep",
        help="when the campaign has another version: keep it (the default), replace it, or keep both",
    )

    listing = command("list", "list one kind of record")
    listing.add_argument("kind", type=str.lower, choices=KINDS, metavar="KIND", help=", ".join(KINDS))
    listing.add_argument("--json", action="store_true")

    sheet = command("sheet", "print a character's or creature's sheet")
    sheet.add_argument("name", nargs="?", metavar="NAME")
    sheet.add_argument("--party", action="store_true", help="every player character, in place of NAME")
    form = sheet.add_mutually_exclusive_group()
    form.add_argument("--pdf", type=Path, metavar="FILE")
    form.add_argument("--json", action="store_true")
    sheet.add_argument(
        "--paper",
        type=str.title,
        choices=("A4", "Letter"),
        help="for --pdf; your country's usual if not given",
    )
    sheet.add_argument(
        "--layout",
        type=str.lower,
        choices=("sheet", "phone", "cards", "overview"),
        help="for --pdf; sheet if not given",
    )
    sheet.add_argument(
        "--fillable", action="store_true", help="for a sheet or phone PDF: add fields to type in"
    )

    kit = command("print", "print an encounter's kit: the GM's pages, standees and the players' map")
    kit.add_argument("encounter", metavar="ENCOUNTER")
    kit.add_argument("--pdf", type=Path, metavar="FILE", required=True)
    kit.add_argument(
        "--paper", type=str.title, choices=("A4", "Letter"), help="your country's usual if not given"
    )

    command("check", "look for damage, broken references and unmet prerequisites")

    forecast = command("forecast", "play an encounter out many times")
    forecast.add_argument("encounter", metavar="ENCOUNTER")
    forecast.add_argument("--fights", type=_positive, metavar="N", help="1000 if not given; fewer with --fit")
    forecast.add_argument("--group", action="append", metavar="NAME", help="play this group; may be repeated")
    goals = ("easy", "fair", "hard", "deadly")
    forecast.add_argument(
        "--fit", type=str.lower, choices=goals, help="propose changes that give this verdict"
    )
    forecast.add_argument("--seed", type=int, metavar="S", help="the same seed gives the same result")
    forecast.add_argument("--json", action="store_true")
    return parser, commands.choices


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"{name} is no encoding; try utf-8, cp1252 or cp1250") from None
    return name
