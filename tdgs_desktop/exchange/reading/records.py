"""Records from JSON and back, led by their type hints.

Pydantic would refuse `"Dexterity"`, `"+2"` or `"Hit Bonus"`, and would know no line numbers.
"""

from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass, replace
from enum import StrEnum
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from pydantic_core import to_jsonable_python

from tdgs_desktop.exchange.reading import words
from tdgs_desktop.exchange.reading.given import Fields, SourceValue
from tdgs_desktop.rules.core.dice import parse_dice
from tdgs_desktop.rules.core.records import ByKind
from tdgs_desktop.rules.core.refusal import Refusal

T = TypeVar("T")
Reader = Callable[[SourceValue], Any]
_BAD: Any = object()  # Stands for a value whose problem has been recorded.
ADDED_TO = ("effects", "outcomes", "prerequisites")
_PERCENTS = ("percent", "deflection")
_SCALARS: dict[Any, Callable[[Any], Any]] = {
    str: words.exact_text, int: words.whole, float: words.decimal, bool: words.truth,
}  # fmt: skip


def as_json(value: object) -> Any:
    """Defaults are written too, so that a later change of default cannot change what a file means."""
    return to_jsonable_python(value)


def read_record(kind: type[T], given: SourceValue, **defaults: Any) -> T | None:
    """None if it has a problem. `defaults` stand in for fields that the file leaves out."""
    record = _record(kind, given, defaults)
    return None if record is _BAD else record


def extended(record: T, given: SourceValue) -> T:
    """`record` with these fields set. Effects, outcomes and prerequisites are added to those it has."""
    kind: type = type(record)
    found, changes = Fields(given), {}
    for name, hint, _ in _fields(kind):
        each, have = found.get(name), getattr(record, name)
        if name not in found:
            continue
        if is_dataclass(have) and isinstance(each.value, dict):
            changes[name] = extended(have, each)
        elif (value := _reader(hint, name)(each)) is not _BAD:
            changes[name] = have + value if name in ADDED_TO else value
    found.report_unknown()
    return replace(record, **changes)  # type: ignore[type-var]


@cache
def _fields(kind: Any) -> list[tuple[str, Any, bool]]:
    """Name, hint, and whether it must be given."""
    hints = get_type_hints(kind, include_extras=True)
    return [
        (each.name, hints[each.name], each.default is MISSING and each.default_factory is MISSING)
        for each in fields(kind)
    ]


@cache
def _readers(kind: Any) -> list[tuple[str, Reader, bool]]:
    return [(name, _reader(hint, name), needed) for name, hint, needed in _fields(kind)]


def _record(kind: Any, given: SourceValue, defaults: dict[str, Any] | None = None) -> Any:
    if given.blank:
        return _missing(given)
    found, values = Fields(given), dict(defaults or {})
    if not isinstance(given.value, dict):
        return _BAD
    for name, read, needed in _readers(kind):
        each = found.get(name)
        if name == "name" and needed:
            # An exported name stays exactly as it was; one typed by hand is tidied.
            values[name] = (read(each) if "id" in found and not each.blank else each.name()) or _BAD
        elif name in found:
            values[name] = read(each)
        elif needed and name not in values:
            # A part of a record that is written by hand needs no id: its place in the file will do.
            values[name] = _place_id(given) if name == "id" else _missing(each)
    found.report_unknown()
    return _BAD if any(value is _BAD for value in values.values()) else kind(**values)


def _place_id(given: SourceValue) -> str:
    return given.place.field.rpartition(".")[2]


def _reader(hint: Any, name: str) -> Reader:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        if isinstance(parts[1], ByKind):
            return partial(_tagged, {member.kind: member for member in get_args(parts[0])})
        return _reader(parts[0], name)
    if origin in (Union, UnionType):
        (inner,) = (_reader(part, name) for part in parts if part is not NoneType)
        return lambda given: None if given.blank else inner(given)
    if origin is Literal:
        return lambda _: parts[0]
    if origin is tuple:
        readers = [_reader(part, name) for part in parts if part is not Ellipsis]
        return partial(_sequence, readers, None if parts[-1] is Ellipsis else len(parts))
    if origin is dict:
        return partial(_mapping, _reader(parts[0], ""), _reader(parts[1], name))
    if is_dataclass(hint):
        return partial(_record, hint)
    if hint is str and name == "amount":
        return partial(_scalar, lambda value: value if _is_dice(value) else words.dice(value))
    if hint is str:
        return lambda given: given.read(words.exact_text, (given.value or "") if given.blank else _BAD)
    if issubclass(hint, StrEnum):
        return partial(_scalar, partial(words.member, hint))
    if hint is int and any(word in name for word in _PERCENTS):
        return partial(_scalar, lambda value: words.whole(value) if value == 1 else words.percent(value))
    return partial(_scalar, words.ranked if hint is int and name in ("level", "tier") else _SCALARS[hint])


def _is_dice(value: object) -> bool:
    """Dice that are right already keep their spelling."""
    try:
        return isinstance(value, str) and bool(parse_dice(value))
    except Refusal:
        return False


def _scalar(parse: Callable[[Any], Any], given: SourceValue) -> Any:
    return _missing(given) if given.blank else given.read(parse, _BAD)


def _missing(given: SourceValue) -> Any:
    given.problem("A value is needed.")
    return _BAD


def _tagged(kinds: dict[str, type], given: SourceValue) -> Any:
    tag = Fields(given).get("kind")
    wanted = words.key(str(tag.value)[:100])
    kind = next((x for name, x in kinds.items() if words.key(name) == wanted), None)
    if kind is None and (given.blank or isinstance(given.value, dict)):
        advice = words.suggestion(str(tag.value), kinds) or f" The kinds are {', '.join(kinds)}."
        tag.problem(("A kind is needed." if tag.blank else f"{words.shown(tag.value)} is no kind.") + advice)
    return _record(kind, given) if kind else _BAD


def _sequence(readers: list[Reader], length: int | None, given: SourceValue) -> Any:
    members = given.each()
    if length is not None and len(members) != length:
        given.problem(f"A list of {length} values is needed here.")
        return _BAD
    values = tuple(readers[number % len(readers)](each) for number, each in enumerate(members))
    return _BAD if any(value is _BAD for value in values) else values


def _mapping(read_key: Reader, read_value: Reader, given: SourceValue) -> Any:
    Fields(given)
    if not isinstance(given.value, dict):
        return {} if given.blank else _BAD
    values: dict[Any, Any] = {}
    for name, each in given.value.items():
        found = read_key(each.holding(name))
        if found in values and found is not _BAD:
            each.problem(f"{found} is given twice.")
        values[found] = read_value(each)
    return _BAD if any(value is _BAD for value in (*values, *values.values())) else values
