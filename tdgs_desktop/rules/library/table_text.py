"""A roll table as text: typed, or pasted from a book, a spreadsheet or Markdown."""

import re
from dataclasses import replace
from itertools import pairwise

from tdgs_desktop.rules.library.table_finds import FindReader
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import RollTable, TableRow
from tdgs_desktop.rules.validation.roll_tables import DICE, span_text, stated_dice

_NUMBERED = re.compile(
    r"(?P<low>[0-9]{1,4})(?:\s*(?:[-\u2010-\u2014−]|to|\.\.)\s*(?P<high>[0-9]{1,4})(?!\w)|(?P<open>\+))?"
    r"(?:(?P<mark>\s*(?:[.,](?![0-9]+\b)|[):\t]|[-–—](?!\S))|$)|(?=\s))\s*(?P<text>.*)"
)
_BULLET = re.compile(r"[-*•·–]\s+")
_RULE = re.compile(r"[-=:|+\s]*")
_QUOTED = re.compile(r'(?:^|(?<=\t)|(?<=[0-9],))"((?:[^"]|"")*)"(?=\t|\r?$)', re.MULTILINE)
_NEXT_COLUMN = re.compile(r"\s(?=[0-9])")
_COUNT = re.compile(rf"[0-9]+|{DICE}", re.IGNORECASE)
_HEADING = re.compile(rf"(?:roll\s+)?(?:{DICE}|d%)(?:\s*[:\t].*)?|(?:roll|result|#)(?:\t.*)?", re.IGNORECASE)


def table_text(table: RollTable) -> str:
    def line(row: TableRow) -> str:
        if row.low is None:
            return f"- {row.text}"
        return f"{span_text(row.low, row.low if row.high is None else row.high)}: {row.text}"

    return "\n".join(filter(None, (table.heading, *map(line, table.rows))))


def with_text(campaign: Campaign, table: RollTable, text: str) -> RollTable:
    """The table with the heading and rows of this text. A row that is unchanged survives a renaming."""
    lines = [_with_tabs(each) for each in _QUOTED.sub(_cell, text).splitlines() if not _RULE.fullmatch(each)]
    lines = _in_one_column(_with_numbers_joined(lines))
    heading, rows = _numbered_rows(lines) or _listed_rows(lines)
    reader, before = FindReader(campaign), {each.text: each.gives for each in table.rows}
    rows = [replace(each, text=_joined(each.text)) for each in rows]
    rows = [replace(x, gives=max(before.get(x.text, ()), reader.finds(x.text), key=len)) for x in rows]
    return replace(table, heading=heading, rows=tuple(rows))


def _cell(quoted: re.Match[str]) -> str:
    """A spreadsheet quotes a cell that has a line break or a quote, and CSV one that has a comma."""
    text, before = quoted[1], quoted.string[: quoted.start()][-1:]
    is_cell = "\n" in text or '""' in text or (before == "," and "," in text)
    return " ".join(text.replace('""', '"').split()) if is_cell else quoted[0]


def _with_numbers_joined(lines: list[str]) -> list[str]:
    """Text copied from a PDF or a web page may have each number on a line of its own, above its row."""
    bare = [n for n, line in enumerate(lines) if (x := _NUMBERED.fullmatch(line)) and not x["text"]]
    spans = list(pairwise((*bare, len(lines))))
    if len(bare) < 2 or any(end - start < 2 for start, end in spans):
        return lines
    if any((x := _NUMBERED.fullmatch(line)) and x["text"] and x["mark"] for line in lines):
        return lines
    rows = [f"{lines[start]}\t{' '.join(lines[start + 1 : end])}" for start, end in spans]
    return [" ".join(lines[: bare[0]])] * bool(bare[0]) + rows


def _in_one_column(lines: list[str]) -> list[str]:
    """Puts the right half of a table under the left, if its heading is doubled as in `d6 Loot d6 Loot`."""
    doubled = re.fullmatch(r"(.+)\s\1", lines[0]) if lines else None
    matches = [_NUMBERED.fullmatch(each) for each in lines[1:]]
    found = [each for each in matches if each]
    if not (doubled and found and all(matches)):
        return lines
    after, left, right = _last_number(_row(found[-1], 0, opens=False)), [], []
    for match in found:
        line = match.string
        for gap in _NEXT_COLUMN.finditer(line, match.start("text")):
            other = _NUMBERED.fullmatch(line, gap.end())
            if other and other["text"] and (row := _row(other, 0, opens=False)).low == after + 1:
                line, after = line[: gap.start()], _last_number(row)
                right.append(other[0])
                break
        left.append(line)
    return [doubled[1], *left, *right]


def _with_tabs(line: str) -> str:
    return "\t".join(filter(None, (" ".join(cell.split()) for cell in re.split(r"[\t|]", line))))


def _listed_rows(lines: list[str]) -> tuple[str, list[TableRow]]:
    """A plain list. Its first line is a heading if it is only dice, or if it alone has no bullet."""
    bullets = [_BULLET.match(each) for each in lines]
    # `1d4`, a tab and `wolves` is a row if others are like it.
    counted = any(_COUNT.fullmatch(each.split("\t")[0]) for each in lines[1:])
    headed = (
        len(lines) > 1
        and not bullets[0]
        and (all(bullets[1:]) or bool(_HEADING.fullmatch(lines[0]) and not counted))
    )
    rows = [TableRow(each[x.end() if x else 0 :]) for each, x in zip(lines, bullets, strict=True)]
    return lines[0] if headed else "", rows[headed:]


def _numbered_rows(lines: list[str]) -> tuple[str, list[TableRow]] | None:
    """The heading and rows, unless the numbers that begin the lines are counts, as in `3 wolves`."""
    matches = [_NUMBERED.fullmatch(each) for each in lines]
    found = [each for each in matches if each]
    if not found:
        return None
    first = matches.index(found[0])
    heading = "\n".join(lines[:first])
    dice = stated_dice(heading)
    rows: list[TableRow] = []
    for line, match in zip(lines[first:], matches[first:], strict=True):
        if match:
            rows.append(_row(match, dice.highest if dice else 0, opens=not rows))
        elif line[0].islower() and not _COUNT.match(line):  # A book's line has wrapped.
            rows[-1] = replace(rows[-1], text=f"{rows[-1].text} {line}")
        else:
            number = _last_number(rows[-1]) + 1
            rows.append(TableRow(_BULLET.sub("", line, count=1) if _BULLET.match(line) else line, number))
    rows = _with_second_column(rows)
    marked = sum(bool(each["high"] or each["mark"] is not None) for each in found)
    counts_up = len(found) > 1 and _unbroken(rows) and (rows[0].low or 0) <= (dice.lowest if dice else 2)
    numbered = 2 * marked > len(found) or counts_up
    return (heading, rows) if numbered and 2 * len(found) >= len(rows) + max(0, first - 1) else None


def _row(match: re.Match[str], highest: int, *, opens: bool) -> TableRow:
    """`00` is 100 and `0` is 10, as on the dice, except at the start of a table."""
    low, high = (int(x) or 10 ** len(x) for x in (match["low"], match["high"] or match["low"]))
    if opens and not int(match["low"]):
        low, high = 0, int(match["high"] or 0)
    high = max(high, highest) if match["open"] else high
    return TableRow(match["text"], low, high if high != low else None)


def _with_second_column(rows: list[TableRow]) -> list[TableRow]:
    """Takes a spreadsheet's second column as the ends of the ranges, if they then follow each other."""
    cells = [re.fullmatch(r"([0-9]{1,4})\t(.*)", each.text) for each in rows]
    ranged = [TableRow(x[2], row.low, int(x[1])) for row, x in zip(rows, cells, strict=True) if x]
    if len(ranged) == len(rows) and _unbroken(ranged):
        return [replace(each, high=None) if each.high == each.low else each for each in ranged]
    return rows


def _last_number(row: TableRow) -> int:
    return row.high or row.low or 0


def _unbroken(rows: list[TableRow]) -> bool:
    return all(after.low == _last_number(before) + 1 for before, after in pairwise(rows))


def _joined(text: str) -> str:
    """A row's cells as one line. A cell that is only a count belongs to its neighbour."""
    first, *cells = text.split("\t")
    if cells and _COUNT.fullmatch(first):
        first = f"{first} {cells.pop(0)}"
    return first + "".join(f" ×{each}" if _COUNT.fullmatch(each) else f", {each}" for each in cells)
