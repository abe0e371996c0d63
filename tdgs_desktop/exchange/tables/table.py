"""Finds a table's header, tells what it lists, and reads or writes its rows."""

from collections.abc import Iterable, Sequence
from typing import Any

from tdgs_desktop.exchange.abilities import writing
from tdgs_desktop.exchange.abilities.fields import FIELDS, read_ability
from tdgs_desktop.exchange.bundle import Bundle
from tdgs_desktop.exchange.characters.layout import STAT_NAMES
from tdgs_desktop.exchange.item_figures import FIGURE_NAMES
from tdgs_desktop.exchange.reading import words
from tdgs_desktop.exchange.reading.limits import MAX_COLUMNS, MAX_ROWS, TOO_MANY_COLUMNS, TOO_MANY_ROWS
from tdgs_desktop.exchange.reading.source_value import (
    UNKNOWN_FIELD,
    ImportMessage,
    ImportMessages,
    Place,
    SourceValue,
    Unreadable,
)
from tdgs_desktop.exchange.tables import creatures, items
from tdgs_desktop.exchange.tables.delimited import csv_text
from tdgs_desktop.exchange.tables.workbook import BadCell
from tdgs_desktop.progress import tracked
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Item, ItemCategory

Row = tuple[int, Sequence[Any]]
_COLUMNS = {
    "abilities": FIELDS,
    "creatures": (*creatures.COLUMNS, *(name for names in STAT_NAMES.values() for name in names)),
    "items": (
        *items.COLUMNS,
        "Type",
        "Notes",
        "Slot",
        "Price",
        "Cost",
        *(x for names in FIGURE_NAMES for x in names),
    ),
}
_KEYS = {kind: {words.key(name) for name in names} for kind, names in _COLUMNS.items()}
_ANY = set().union(*_KEYS.values())
_NO_HEADING = "This column has no heading, so it was left out."
_TOTALS = ("total", "totals", "grandtotal", "sum", "average")
_NAMES = {"name", "abilityname", "creaturename", "itemname"}


def is_header(cells: Sequence[Any]) -> bool:
    keys = {words.key(str(cell)[:100]) for cell in cells}
    return bool(keys & _NAMES and keys & _ANY - _NAMES) or len(keys & _ANY) > 3


def table_csv(campaign: Campaign, kind: str) -> str:
    if kind == "abilities":
        return csv_text(
            writing.COLUMNS, (writing.ability_fields(campaign, x) for x in campaign.entries(Ability))
        )
    if kind == "items":
        return csv_text(items.COLUMNS, (items.item_fields(campaign, x) for x in campaign.entries(Item)))
    bestiary = campaign.roster(Roster.BESTIARY)
    return csv_text(creatures.COLUMNS, (creatures.creature_fields(campaign, x) for x in bestiary))


def read_table(rows: Iterable[Row], place: Place, bundle: Bundle) -> None:
    messages, filled = bundle.messages, _filled(rows, place)
    at = next(at for at, (_, cells) in enumerate(filled) if is_header(cells))
    for line, cells in filled[:at]:
        title = " ".join(str(cell) for cell in cells if cell)
        messages.note(
            place._replace(line=line), f"{words.quoted(title)} is above the header, and was passed over."
        )
    top, header = place._replace(line=filled[at][0]), _header(filled[at][1])
    body = [row for row in filled[at + 1 :] if _header(row[1]) != header]
    kind = _kind(header, body, top)
    if body and words.key(str(next(cell for cell in body[-1][1] if cell not in (None, "")))) in _TOTALS:
        messages.note(place._replace(line=body.pop()[0]), "This row of totals was passed over.")
    before = len(messages.notes), len(messages.problems)
    for line, cells in tracked("Reading rows", body):
        source = _as_source(header, cells, place._replace(line=line), messages)
        if kind == "creatures":
            bundle.entities.append(creatures.read_creature(source))
        else:
            bundle.entries.append((read_ability if kind == "abilities" else items.read_item)(source))
    for found, start in zip((messages.notes, messages.problems), before, strict=True):
        found[start:] = _once_for_each_column(found[start:], header, top)


def _filled(rows: Iterable[Row], place: Place) -> list[Row]:
    filled: list[Row] = []
    for line, cells in rows:
        used = [number for number, cell in enumerate(cells) if cell is not None and str(cell).strip()]
        if used:
            filled.append((line, cells[: used[-1] + 1]))
        if used and used[-1] >= MAX_COLUMNS:
            raise Unreadable(place._replace(line=line), TOO_MANY_COLUMNS)
        if len(filled) > MAX_ROWS + 1:
            raise Unreadable(place, TOO_MANY_ROWS)
    if not any(is_header(cells) for _, cells in filled):
        raise Unreadable(place, "No header was found. It needs a Name column and at least one more.")
    return filled


def _header(cells: Sequence[Any]) -> list[str]:
    names = [" ".join(str(cell or "").split())[:100] for cell in cells]
    return ["Name" if words.key(name) in _NAMES else name for name in names]


def _kind(header: list[str], body: list[Row], place: Place) -> str:
    keys = [words.key(name) for name in header]
    if twice := next(
        (name for name, key in zip(header, keys, strict=True) if key and keys.count(key) > 1), None
    ):
        raise Unreadable(place._replace(field=twice), "Two columns have this name. Keep one of them.")
    if "name" not in keys:
        raise Unreadable(place, "A Name column is needed.")
    scores = {kind: float(len(known.intersection(keys))) for kind, known in _KEYS.items()}
    if "type" in keys:
        types = [str(cells[keys.index("type")]) for _, cells in body if len(cells) > keys.index("type")]
        scores["abilities"] += 2.5 * any(words.find_member(AbilityType, each) for each in types)
        scores["items"] += 2.5 * any(words.find_member(ItemCategory, each) for each in types)
    elif scores["items"] > 2 and not {"tier", "timing", "cooldown"} & set(keys):
        scores["abilities"] -= 1
    first, second, _ = sorted(scores, key=scores.__getitem__, reverse=True)
    if scores[first] == scores[second]:
        advice = "Add Type for abilities, the stats for creatures, or Category for items."
        raise Unreadable(place, f"These columns do not tell what the table lists. {advice}")
    return first


def _as_source(
    header: list[str], cells: Sequence[Any], place: Place, messages: ImportMessages
) -> SourceValue:
    values = {}
    for number, cell in enumerate([*cells, *[None] * (len(header) - len(cells))]):
        name = header[number] if number < len(header) else ""
        source = SourceValue(cell, place._replace(field=name or f"column {number + 1}"), messages)
        if isinstance(cell, BadCell):
            (source.problem if words.key(name) in _ANY else source.note)(cell)
            source.value = None
        if name:
            values[name] = source
        elif not source.blank and number >= len(header) and not place.sheet:
            source.problem(
                f"{words.quoted(cell)} lies beyond the last column. Does a cell need quotes around it?"
            )
        elif not source.blank:
            source.note(_NO_HEADING)
    return SourceValue(values, place, messages)


def _once_for_each_column(found: list[ImportMessage], header: list[str], top: Place) -> list[ImportMessage]:
    """Moves messages about an unknown or absent column from every row to the header."""

    def moved(each: ImportMessage) -> ImportMessage:
        column = each.place.field
        unknown = each.text.startswith(UNKNOWN_FIELD) and column in header
        absent = column and column not in header and (words.key(column) in _ANY or each.text == _NO_HEADING)
        return ImportMessage(top._replace(field=column), each.text) if unknown or absent else each

    return list(dict.fromkeys(map(moved, found)))
