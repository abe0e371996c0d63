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
from tdgs_desktop.exchange.reading.source_value import Fields, SourceValue
from tdgs_desktop.rules.core.dice import parse_dice
from tdgs_desktop.rules.core.records import ByKind, members
from tdgs_desktop.rules.core.refusal import Refusal

T = TypeVar("T")
Reader = Callable[[SourceValue], Any]
_BAD: Any = object()  # Stands for a value whose problem has been recorded.
ADDED_TO = ("effects", "outcomes", "prerequisites")
_PERCENTS = ("percent", "deflection")
_SCALARS: dict[Any, Callable[[Any], Any]] = {
    str: words.exact_text, int: words.whole, float: words.decimal, bool: words.boolean,
}  # fmt: skip


def as_json(value: object) -> Any:
    """A value as JSON. Defaults are included, so that a later default cannot change what a file means."""
    return to_jsonable_python(value)


def read_record(kind: type[T], source: SourceValue, **defaults: Any) -> T | None:
    """Reads a record, or None if it has a problem. `defaults` stand in for fields that are left out."""
    record = _record(kind, source, defaults)
    return None if record is _BAD else record


def extended(record: T, source: SourceValue) -> T:
    """`record` with these fields set. Effects, outcomes and prerequisites are added to those it has."""
    kind: type = type(record)
    found, changes = Fields(source), {}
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
    """Each field's name and type hint, and whether a file must state it."""
    hints = get_type_hints(kind, include_extras=True)
    return [
        (each.name, hints[each.name], each.default is MISSING and each.default_factory is MISSING)
        for each in fields(kind)
    ]


@cache
def _readers(kind: Any) -> list[tuple[str, Reader, bool]]:
    return [(name, _reader(hint, name), needed) for name, hint, needed in _fields(kind)]


def _record(kind: Any, source: SourceValue, defaults: dict[str, Any] | None = None) -> Any:
    if source.blank:
        return _missing(source)
    found, values = Fields(source), dict(defaults or {})
    if not isinstance(source.value, dict):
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
            values[name] = _place_id(source) if name == "id" else _missing(each)
    found.report_unknown()
    return _BAD if any(value is _BAD for value in values.values()) else kind(**values)


def _place_id(source: SourceValue) -> str:
    return source.place.field.rpartition(".")[2]


def _reader(hint: Any, name: str) -> Reader:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        if isinstance(parts[1], ByKind):
            return partial(_tagged, {member.kind: member for member in members(hint)})
        return _reader(parts[0], name)
    if origin in (Union, UnionType):
        (inner,) = (_reader(part, name) for part in parts if part is not NoneType)
        return lambda source: None if source.blank else inner(source)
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
        return lambda source: source.read(words.exact_text, (source.value or "") if source.blank else _BAD)
    if issubclass(hint, StrEnum):
        return partial(_scalar, partial(words.member, hint))
    if hint is int and any(word in name for word in _PERCENTS):
        return partial(_scalar, lambda value: words.whole(value) if value == 1 else words.percentage(value))
    return partial(
        _scalar, words.level_or_tier if hint is int and name in ("level", "tier") else _SCALARS[hint]
    )


def _is_dice(value: object) -> bool:
    """Whether this is valid dice notation already, and so keeps its spelling."""
    try:
        return isinstance(value, str) and bool(parse_dice(value))
    except Refusal:
        return False


def _scalar(parse: Callable[[Any], Any], source: SourceValue) -> Any:
    return _missing(source) if source.blank else source.read(parse, _BAD)


def _missing(source: SourceValue) -> Any:
    source.problem("A value is needed.")
    return _BAD


def _tagged(kinds: dict[str, type], source: SourceValue) -> Any:
    tag = Fields(source).get("kind")
    wanted = words.key(str(tag.value)[:100])
    kind = next((x for name, x in kinds.items() if words.key(name) == wanted), None)
    if kind is None and (source.blank or isinstance(source.value, dict)):
        advice = words.suggestion(str(tag.value), kinds) or f" The kinds are {', '.join(kinds)}."
        tag.problem(("A kind is needed." if tag.blank else f"{words.quoted(tag.value)} is no kind.") + advice)
    return _record(kind, source) if kind else _BAD


def _sequence(readers: list[Reader], length: int | None, source: SourceValue) -> Any:
    listed = source.each()
    if length is not None and len(listed) != length:
        source.problem(f"A list of {length} values is needed here.")
        return _BAD
    values = tuple(readers[number % len(readers)](each) for number, each in enumerate(listed))
    return _BAD if any(value is _BAD for value in values) else values


def _mapping(read_key: Reader, read_value: Reader, source: SourceValue) -> Any:
    Fields(source)
    if not isinstance(source.value, dict):
        return {} if source.blank else _BAD
    values: dict[Any, Any] = {}
    for name, each in source.value.items():
        found = read_key(each.holding(name))
        if found in values and found is not _BAD:
            each.problem(f"{found} is given twice.")
        values[found] = read_value(each)
    return _BAD if any(value is _BAD for value in (*values, *values.values())) else values
