"""JSON in which every value knows its line."""

import json
import re
from collections.abc import Iterator
from itertools import repeat
from typing import Any

from tdgs_desktop.exchange.reading.limits import MAX_NESTING, MAX_VALUES
from tdgs_desktop.exchange.reading.source_value import ImportMessages, Place, SourceValue, Unreadable

# A closing quote is optional in these, or text that lacks one would be scanned again from every quote in it.
_QUOTED = r'"(?:[^"\\]++|\\.?)*+"?'
_STRING = re.compile(rf"{_QUOTED}(\s*+:)?")
_TYPOGRAPHY = re.compile(rf'{_QUOTED}|[“”„]((?:(?![“”"]\s*+[:,\]}}]).)*+)[“”"]?|[−–\u00a0]')
_TOO_DEEP = f"It is nested more than {MAX_NESTING} deep."


class _Pairs(list[tuple[str, Any]]):
    """An object with its keys in the file's order, repeated ones included."""


def read_json(text: str, place: Place, messages: ImportMessages) -> SourceValue:
    if _STRING.sub("", text).count(",") > MAX_VALUES:
        raise Unreadable(place, f"It holds more than {MAX_VALUES:,} values. Split it into smaller files.")
    try:
        text, tree = _parsed(text)
    except json.JSONDecodeError as error:
        error = _at_trailing_comma(error)
        raise Unreadable(place._replace(line=_line(place, error.lineno)), _cause(error)) from None
    except RecursionError:
        raise Unreadable(place, _TOO_DEEP) from None
    except ValueError:
        raise Unreadable(place, "It holds a number that is far too long.") from None
    return _as_source(tree, place._replace(line=place.line or 1), messages, _key_lines(text, place), 0)


def as_source_value(tree: Any, place: Place, messages: ImportMessages) -> SourceValue:
    """Wraps JSON that is already in memory, and so has no line numbers."""
    return _as_source(tree, place, messages, repeat(place.line), 0)


def _parsed(text: str) -> tuple[str, Any]:
    """The text and its JSON, after undoing a word processor's quotes and minus signs if need be."""
    try:
        return text, json.loads(text, object_pairs_hook=_Pairs, strict=False)
    except json.JSONDecodeError:
        curled = _TYPOGRAPHY.sub(_plain_quotes, text)
        return curled, json.loads(curled, object_pairs_hook=_Pairs, strict=False)


def _plain_quotes(found: re.Match[str]) -> str:
    if found[1] is not None:
        return f'"{found[1]}"'
    return {"−": "-", "–": "-", "\u00a0": " "}.get(found[0], found[0])


def _at_trailing_comma(error: json.JSONDecodeError) -> json.JSONDecodeError:
    """The error, moved to the comma that caused it. Before 3.13, Python points at the bracket after that."""
    before = error.doc[: error.pos].rstrip()
    if before.endswith(",") and error.doc.startswith(("]", "}"), error.pos):
        return json.JSONDecodeError(error.msg, error.doc, len(before) - 1)
    return error


def _cause(error: json.JSONDecodeError) -> str:
    after = error.doc[error.pos :].strip()
    if not after or error.msg.startswith("Unterminated"):
        return "The JSON stops before its end. The file may have been cut short."
    if comma := re.match(r",\s*([\]}])", after):
        return f"JSON allows no comma before {comma[1]}. Remove it."
    if after.startswith(("//", "/*", "#")):
        return "JSON allows no comments. Remove this one."
    if re.match(r"\+\d", after):
        return "In JSON a number has no plus sign. Remove it, or put the number in quotes."
    return f"This is not valid JSON at column {error.colno}: {error.msg[0].lower()}{error.msg[1:]}."


def _line(place: Place, number: int) -> int:
    """The line to report. JSON inside a cell or a template has the line of that."""
    return place.line or number


def _key_lines(text: str, place: Place) -> Iterator[int]:
    line, position = 1, 0
    for found in _STRING.finditer(text):
        if found[1]:
            line, position = line + text.count("\n", position, found.start()), found.start()
            yield _line(place, line)


def _as_source(
    tree: Any, place: Place, messages: ImportMessages, lines: Iterator[int | None], depth: int
) -> SourceValue:
    if depth > MAX_NESTING:
        raise Unreadable(place._replace(field=""), _TOO_DEEP)
    file, line, path, sheet = place
    if isinstance(tree, _Pairs | dict):
        members: dict[str, SourceValue] = {}
        for name, value in tree.items() if isinstance(tree, dict) else tree:
            name = name[:200].encode(errors="replace").decode()
            inner = Place(file, next(lines), f"{path}.{name}" if path else name, sheet)
            if name in members:
                messages.problem(inner, "This is given twice.")
            members[name] = _as_source(value, inner, messages, lines, depth + 1)
        if members and path.endswith("]"):
            place = place._replace(line=next(iter(members.values())).place.line)
        return SourceValue(members, place, messages)
    if isinstance(tree, list):
        places = (Place(file, line, f"{path}[{number}]", sheet) for number in range(len(tree)))
        tree = [_as_source(*pair, messages, lines, depth + 1) for pair in zip(tree, places, strict=True)]
    return SourceValue(tree, place, messages)
