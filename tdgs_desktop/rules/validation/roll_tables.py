"""The numbers and dice of a roll table, and what makes one unfit to save."""

import re
from collections.abc import Iterator

from tdgs_desktop.rules.core.dice import Expression, die, parse_dice
from tdgs_desktop.rules.model.entries import RollTable
from tdgs_desktop.rules.validation.limits import MAX_PARTS
from tdgs_desktop.rules.validation.problem import Problem

# Dice in running text. `parse_dice` can read all that this matches.
_TERM = r"(?:50|[1-4][0-9]|[1-9])?d(?:100|[1-9][0-9]|[2-9])"
DICE = rf"(?<!\w){_TERM}(?:\s?[+−-]\s?(?:{_TERM}|[0-9]{{1,3}}))?(?![0-9a-wyz])"
_USUAL_SIDES = (4, 6, 8, 10, 12, 20)


def stated_dice(heading: str) -> Expression | None:
    found = re.search(DICE, heading.lower().replace("d%", "d100"))
    return parse_dice(found[0]) if found else None


def spans_of(table: RollTable) -> list[tuple[int, int]]:
    """The lowest and highest roll of each row."""
    stated = stated_dice(table.heading)
    spans, after = [], stated.lowest if stated else 1
    for row in table.rows:
        low = after if row.low is None else row.low
        spans.append((low, low if row.high is None else row.high))
        after = spans[-1][1] + 1
    return spans


def dice_of(table: RollTable) -> Expression:
    """The dice that its heading names, or else those that its numbers call for: 2d6 for 2 to 12."""
    numbers = [each for span in spans_of(table) for each in span] or [1]
    low, high = min(numbers), max(numbers)
    several = 2 <= low <= 4 and high / low in _USUAL_SIDES
    fitting = die(high // low, low) if several else Expression((high - low + 1,), low - 1)
    return stated_dice(table.heading) or fitting


def span_text(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def table_problems(table: RollTable) -> Iterator[Problem]:
    if len(table.rows) > MAX_PARTS:
        return  # That is a problem already, and comparing so many rows would be slow.
    dice, spans = dice_of(table), spans_of(table)
    for index, (row, (low, high)) in enumerate(zip(table.rows, spans, strict=True)):
        path, shown = ("rows", index), span_text(low, high)
        if low > high:
            yield Problem(path, f"{shown} runs backwards.")
        elif low < dice.lowest or high > dice.highest:
            yield Problem(path, f"{dice} cannot roll {shown}. Change or remove the dice above the rows.")
        elif shared := [max(low, x) for x, y in spans[:index] if x <= high and low <= y]:
            yield Problem(path, f"Two rows have the number {shared[0]}.")
        if any(sum(map(bool, (x.item_id, x.creature_id, x.table_id))) > 1 for x in row.gives):
            yield Problem(path, "List each item, creature or table that a row gives by itself.")
