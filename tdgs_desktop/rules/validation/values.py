"""Problems in one value by itself: a name, a number out of bounds, dice or an area that cannot be read."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any
from unicodedata import category

from tdgs_desktop.rules.core.dice import parse_dice
from tdgs_desktop.rules.core.records import Id, Record
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.scaling import MAX_LEVEL
from tdgs_desktop.rules.grid.areas import parse_area
from tdgs_desktop.rules.model.campaign import Campaign, unused_name
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.entries import Entry
from tdgs_desktop.rules.validation.limits import MAX_NAME, MAX_PARTS, MAX_TEXT, limits
from tdgs_desktop.rules.validation.problem import Problem, parts_of

_LONG_TEXTS = ("description", "effect_text", "unlocks", "removed_when", "text", "heading", "words")
_FIELD_LABELS = {
    "by_level": "number at each level", "uses_by_level": "uses at each level", "max_squares": "maximum range",
    "instant_ref": "Instant REF", "equip_actions": "time to equip", "unlocks_tier": "tier unlocked",
    "slots": "count of a slot", "stats": "stat bonus", "minimums": "recommended stat", "ranges": "stat range",
    "critical_percent": "critical damage", "pool": "ablative pool", "strength": "amount each round",
    "squares": "distance", "low": "number of a row", "high": "number of a row", "times": "multiplier",
}  # fmt: skip


def name_problems(campaign: Campaign, record: Entry | Entity) -> Iterator[Problem]:
    name = record.name.strip()
    if not name:
        yield Problem(("name",), "A name is needed.")
    elif len(name) > MAX_NAME:
        yield Problem(("name",), f"A name has at most {MAX_NAME} characters, not {len(name):,}.")
    elif not _is_one_line(name):
        yield Problem(("name",), "A name is one line of ordinary text.")
    elif _namesakes(campaign, record, name.casefold()) - {record.id}:
        noun = record.roster if isinstance(record, Entity) else record.noun
        yield Problem(("name",), f"Another {noun} is already called {name}.")


def name_for_copy(name: str, others: Iterable[Record]) -> str:
    """A name that is free, and short enough even with its number."""
    return unused_name(name[: MAX_NAME - 6].strip(), others)


def _namesakes(campaign: Campaign, record: Entry | Entity, name: str) -> set[Id]:
    # Indexed, since an importer asks once for each of thousands of rows.
    memo = (campaign.entities if isinstance(record, Entity) else campaign.library).memo
    kind = record.roster if isinstance(record, Entity) else type(record)
    if (_namesakes, kind) not in memo:
        index = memo[_namesakes, kind] = dict[str, tuple[Id, ...]]()
        others = campaign.roster(kind) if isinstance(kind, Roster) else campaign.entries(kind)
        for other in () if kind is Roster.COPY else others:
            key = other.name.strip().casefold()
            index[key] = (*index.get(key, ()), other.id)
    return set(memo[_namesakes, kind].get(name, ()))


def value_problems(entry: Entry) -> Iterator[Problem]:
    for path, part in parts_of(entry):
        for name, value in vars(part).items():
            if name not in ("id", "name") and (message := _value_error(part, name, value)):
                yield Problem((*path, name), message)


def range_error(what: str, value: float, low: int, high: int) -> str:
    # Written this way round so that NaN fails too.
    return "" if low <= value <= high else f"{what} must be {low:,} to {high:,}, not {value:,}."


def tags_error(tags: tuple[str, ...]) -> str:
    if len(tags) > MAX_PARTS:
        return f"At most {MAX_PARTS} tags can be listed, not {len(tags):,}."
    for tag in tags:
        if not 0 < len(tag.strip()) <= MAX_NAME:
            return f"A tag has 1 to {MAX_NAME} characters, not {len(tag.strip()):,}."
        if "," in tag or not _is_one_line(tag):
            return f"A tag is one line of text with no comma, unlike “{tag}”."
    return ""


def _is_one_line(text: str) -> bool:
    return not any(category(character) in ("Cc", "Cs", "Zl", "Zp") for character in text)


def _value_error(part: Any, name: str, value: Any) -> str:
    what = f"The {_FIELD_LABELS.get(name, name.replace('_', ' '))}"
    if isinstance(value, str):
        return _text_error(part, name, value, what)
    if isinstance(value, tuple | dict) and len(value) > MAX_PARTS:
        return f"At most {MAX_PARTS} can be listed here, not {len(value):,}."
    if name.endswith("by_level") and value and len(value) != MAX_LEVEL:
        return f"A scale has one number for each of the {MAX_LEVEL} levels, not {len(value)}."
    if name == "slots" and not all(0 < len(slot.strip()) <= MAX_NAME for slot in value):
        return f"Each slot needs a name, of at most {MAX_NAME} characters."
    if name == "tags":
        return tags_error(value)
    errors = (range_error(what, number, *limits(type(part), name)) for number in _numbers(value))
    return next(filter(None, errors), "")


def _text_error(part: Any, name: str, text: str, what: str) -> str:
    if name == "amount":
        return _unreadable(parse_dice, text)
    if text and name in ("area", "roll_distance"):
        return _unreadable(parse_area if name == "area" else parse_dice, text)
    most = MAX_TEXT if name in _LONG_TEXTS else MAX_NAME
    return f"{what} has at most {most:,} characters, not {len(text):,}." if len(text) > most else ""


def _unreadable(parse: Callable[[str], object], text: str) -> str:
    try:
        parse(text)
    except Refusal as refusal:
        return str(refusal)
    return ""


def _numbers(value: Any) -> Iterator[float]:
    if isinstance(value, dict | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _numbers(each)
    elif isinstance(value, int | float) and not isinstance(value, bool):
        yield value
