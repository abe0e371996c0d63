"""CSV and TSV as rows of cells, and back."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from tdgs_desktop.exchange.reading.limits import MAX_COLUMNS, MAX_TEXT, TOO_MANY_COLUMNS
from tdgs_desktop.exchange.reading.source_value import Place, Unreadable

Rows = Iterator[tuple[int, Sequence[Any]]]  # Each with its line number.
HEADER_WITHIN = 50
_MOST_PADDING = 50_000  # Characters. A spreadsheet may write all of its 16,384 columns, each as two quotes.
_FORMULA = re.compile(r"'*\s*[=+@-]")


def delimiter_of(text: str, is_header: Callable[[Sequence[Any]], bool]) -> str | None:
    """The delimiter that makes a header of an early line, if any does."""
    for line in islice(filter(str.strip, io.StringIO(text)), HEADER_WITHIN):
        for delimiter in sorted(",;\t|", key=line[:10_000].count, reverse=True):
            if is_header(line[:10_000].split(delimiter)):
                return delimiter
    return None


def csv_rows(text: str, delimiter: str, place: Place) -> Rows:
    _check_width(text, delimiter, place)
    csv.field_size_limit(MAX_TEXT)
    # Word processors curl the quotes around a cell as well.
    edge = re.escape(delimiter)
    cell = rf'"(?:[^"]++|"")*+"?|(?<![^{edge}\n])“([^“”"\n]*+)”(?![^{edge}\n])'
    text = re.sub(cell, lambda x: f'"{x[1]}"' if delimiter in (x[1] or "") else x[0], text)
    lines = io.StringIO(text).readlines()
    reader, start = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            if any("\n" in each for each in cells):
                # Either a cell has several lines, or a stray quote has swallowed the next rows.
                row = (line.rstrip(" \n") + "\n" for line in lines[start - 1 : reader.line_num])
                list(csv.reader(row, delimiter=delimiter, skipinitialspace=True, strict=True))
            yield start, [each[1:] if each[:1] == "'" and _FORMULA.match(each) else each for each in cells]
            start = reader.line_num + 1
    except csv.Error:
        cause = "A quote opens in this row and never closes, or a cell is far too long."
        raise Unreadable(place._replace(line=start), cause) from None


def _check_width(text: str, delimiter: str, place: Place) -> None:
    """Refuses a row of too many cells before the csv module makes a list of them all."""
    edge = re.escape(delimiter)
    cell = rf'(?: *+"(?:[^"]++|"")*+"?|“[^“”"\n]*+”(?![^{edge}\n]))?+[^{edge}\n]*+'
    padding = rf"""{edge}(?:[{edge}"]|[^\S\n]){{0,{_MOST_PADDING}}}+"""
    row = re.compile(rf"{cell}(?:{edge}{cell}){{0,{MAX_COLUMNS - 1}}}+(?:{padding})?(?:\n|\Z)")
    at = 0
    while at < len(text):
        if not (found := row.match(text, at)):
            here = place._replace(line=text.count("\n", 0, at) + 1)
            raise Unreadable(here, TOO_MANY_COLUMNS)
        at = found.end()


def csv_text(columns: Sequence[str], rows: Iterable[dict[str, str]]) -> str:
    """The rows as CSV. An apostrophe, which importing removes, keeps text from being taken for a formula."""

    def guarded(cell: str) -> str:
        return f"'{cell}" if _FORMULA.match(cell) and not re.fullmatch(r"-\d+(\.\d+)?", cell) else cell

    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(columns)
    writer.writerows([guarded(row.get(column, "")) for column in columns] for row in rows)
    return output.getvalue()
