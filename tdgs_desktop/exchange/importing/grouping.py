"""Shortens a list of problems or notes, so that one slip made in every row does not hide the others."""

import re
from collections.abc import Iterable

from tdgs_desktop.exchange.reading.source_value import ImportMessage

_MOST_LISTED = 3
_MOST_LINE_NUMBERS = 20
# What differs between messages of one kind: a leading name, quoted values, a suggestion, names and numbers.
_PARTICULARS = re.compile(r"^[^:“]*: |“[^”]*”| Is it .*\?$|\b[A-Z][\w’']* ?|\d+")


def grouped_messages(messages: Iterable[ImportMessage]) -> list[ImportMessage]:
    """The messages, with many of one kind, about one field of one file, made into one with their count."""
    pairs = [(_kind(each), each) for each in messages]
    kinds: dict[tuple[str, ...], list[ImportMessage]] = {}
    for kind, each in pairs:
        kinds.setdefault(kind, []).append(each)
    return [
        each if len(kinds[kind]) <= _MOST_LISTED else _counted(kinds[kind])
        for kind, each in pairs
        if len(kinds[kind]) <= _MOST_LISTED or each is kinds[kind][0]
    ]


def _kind(message: ImportMessage) -> tuple[str, ...]:
    place = message.place
    return place.file, place.sheet, re.sub(r"\d+", "", place.field), _PARTICULARS.sub("", message.text)


def _counted(alike: list[ImportMessage]) -> ImportMessage:
    place, text = alike[0]
    lines = list(dict.fromkeys(str(each.place.line) for each in alike if each.place.line))
    listed = ", ".join(lines[:_MOST_LINE_NUMBERS]) + "…" * (len(lines) > _MOST_LINE_NUMBERS)
    where = f", at {'rows' if place.sheet else 'lines'} {listed}" if len(lines) > 1 else ""
    return ImportMessage(place, f"{text} ({len(alike):,} like this{where})")
