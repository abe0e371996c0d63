"""CSV and TSV as rows of cells, and back."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from tdgs_desktop.exchange.reading.given import Place, Unreadable
from tdgs_desktop.exchange.reading.limits import MAX_TEXT

Rows = Iterator[tuple[int, Sequence[Any]]]  # Each with its line number.
HEADER_WITHIN = 50
_FORMULA = re.compile(r"'*\s*[=+@-]")


def delimiter_of(text: str, is_header: Callable[[Sequence[Any]], bool]) -> str | None:
    """The one that makes a header of an early line."""
    for line in islice(filter(str.strip, io.StringIO(text)), HEADER_WITHIN):
        for delimiter in sorted(",;\t|", key=line.count, reverse=True):
            if is_header(line[:10_000].split(delimiter)):
                return delimiter
    return None


def csv_rows(text: str, delimiter: str, place: Place) -> Rows:
    csv.field_size_limit(MAX_TEXT)
    # Word processors curl the quotes around a cell as well.
    edge = re.escape(delimiter)
    text = re.sub(
        rf'"(?:[^"]|"")*+"|(?<![^{edge}\n])“([^“”"]*{edge}[^“”"]*)”(?![^{edge}\n])', _requoted, text
    )
    reader, start = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            if (
                cells
                and "\n" in cells[-1]
                and not text.rstrip().endswith('"')
                and _is_last(reader.line_num, text)
            ):
                raise Unreadable(place._replace(line=start), "A quote opens in this row and never closes.")
            yield start, [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in cells]
            start = reader.line_num + 1
    except csv.Error:
        raise Unreadable(
            place._replace(line=start), "A cell is far too long. Is a closing quote missing?"
        ) from None


def _is_last(line: int, text: str) -> bool:
    return line > text.rstrip("\n").count("\n")


def _requoted(found: re.Match[str]) -> str:
    return found[0] if found[1] is None else f'"{found[1]}"'


def csv_text(columns: Sequence[str], rows: Iterable[dict[str, str]]) -> str:
    """An apostrophe keeps a spreadsheet from taking text for a formula. Importing removes it again."""

    def guarded(cell: str) -> str:
        return f"'{cell}" if _FORMULA.match(cell) and not re.fullmatch(r"-\d+(\.\d+)?", cell) else cell

    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(columns)
    writer.writerows([guarded(row.get(column, "")) for column in columns] for row in rows)
    return output.getvalue()
