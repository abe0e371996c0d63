"""The sheets of an xlsx file as rows of cells."""

import datetime
import io
import re
import warnings
import zipfile
from typing import Any

from tdgs_desktop.exchange.reading.limits import (
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNPACKED,
    MEGABYTE,
    TOO_MANY_COLUMNS,
    TOO_MANY_ROWS,
)
from tdgs_desktop.exchange.reading.source_value import ImportMessages, Place, Unreadable
from tdgs_desktop.exchange.tables.delimited import HEADER_WITHIN
from tdgs_desktop.progress import report

Sheets = dict[str, list[tuple[int, list[Any]]]]


class BadCell(str):
    """Why a cell has no usable value. That is a problem only if its column is read."""


def workbook_sheets(data: bytes, place: Place, messages: ImportMessages) -> Sheets:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED:
                raise Unreadable(place, f"It unpacks to more than {MAX_UNPACKED // MEGABYTE} MB.")
            if not any(name.startswith("xl/") for name in archive.namelist()):
                raise Unreadable(place, "This is not an xlsx workbook. Save it as xlsx, CSV or plain text.")
        # openpyxl warns of the styles and extensions that it passes over, none of which hold a value.
        with warnings.catch_warnings(action="ignore"):
            return _sheets(data, place, messages)
    except Unreadable:
        raise
    except Exception as error:  # A damaged workbook can raise nearly anything.
        raise Unreadable(
            place, "This workbook is damaged. Open it in a spreadsheet and save it again."
        ) from error


def _sheets(data: bytes, place: Place, messages: ImportMessages) -> Sheets:
    from openpyxl import load_workbook  # It is slow to load.

    # One reading gives the results of formulas, and the other shows where a formula has none.
    results, formulas = (load_workbook(io.BytesIO(data), read_only=True, data_only=x) for x in (True, False))
    sheets: Sheets = {}
    for pair in zip(results.worksheets, formulas.worksheets, strict=True):
        here = place._replace(sheet=pair[0].title)
        if pair[0].sheet_state != "visible":
            messages.note(here, "This sheet is hidden, so it was passed over.")
        else:
            sheets[here.sheet] = _rows(*pair, here)
    return sheets


def _rows(results: Any, formulas: Any, place: Place) -> list[tuple[int, list[Any]]]:
    results.reset_dimensions()
    formulas.reset_dimensions()
    rows = []
    for number, (cells, written) in enumerate(zip(results.rows, formulas.values, strict=True), 1):
        report("Reading the workbook")
        if any(value is not None for value in written):
            values = [_value(*pair) for pair in zip(cells, written, strict=True)]
            if any(value is not None for value in values[MAX_COLUMNS:]):
                raise Unreadable(place._replace(line=number), TOO_MANY_COLUMNS)
            rows.append((number, values[:MAX_COLUMNS]))
        if len(rows) > MAX_ROWS + HEADER_WITHIN:
            raise Unreadable(place, TOO_MANY_ROWS)
    return rows


def _value(cell: Any, written: object) -> Any:
    value = cell.value
    if value is None:
        unworked = written is not None and cell.data_type != "str"
        return (
            BadCell("This formula has no saved result. Open the file in a spreadsheet and save it.")
            if unworked
            else None
        )
    if cell.data_type == "e":
        return BadCell(f"The spreadsheet shows the error {value} here.")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return BadCell(
            "The spreadsheet has turned this into a date. Format the cell as text and type it again."
        )
    if isinstance(value, str):
        from openpyxl.utils.escape import unescape  # Loaded by now.

        # Excel stores a carriage return as _x000D_.
        return re.sub("\r\n?", "\n", unescape(value))
    if isinstance(value, int | float) and "%" in cell.number_format:
        return f"{value * 100:.10g}%"
    return int(value) if isinstance(value, float) and value.is_integer() else value
