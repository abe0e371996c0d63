"""What all stored things share: an id, a name and a table to live in."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Generic,
    NamedTuple,
    TypeVar,
    dataclass_transform,
    get_args,
)

from tdgs_desktop.rules.core.refusal import Refusal

Id = str
_new, _set_attribute = object.__new__, object.__setattr__
_new_dict: Any = dict.__new__
_update: Any = dict.update


class Ref(NamedTuple):
    """A record's id, with its name at the time, since the log outlives those whom it names."""

    id: Id
    name: str


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen:
    """A base class whose subclasses are frozen dataclasses.

    `dataclass(frozen=True)` compiles six methods for each of 300 classes, which slows the launch, and its
    `__init__` takes five times as long as the one that `_init_of` makes.
    """

    def __init_subclass__(cls: Any, kw_only: bool = False) -> None:
        super().__init_subclass__()
        dataclass(init=False, eq=False, repr=False, kw_only=kw_only)(cls)
        cls._values = attrgetter("__class__", *(each.name for each in fields(cls) if each.compare))

        def first_init(self: Frozen, /, *values: object, **named: object) -> None:
            cls.__init__ = _init_of(cls)
            cls.__init__(self, *values, **named)

        cls.__init__ = first_init

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"{name} cannot be changed")

    def __eq__(self: Any, other: Any) -> bool:
        return self is other or (
            other.__class__ is self.__class__ and self._values(other) == self._values(self)
        )

    def __hash__(self: Any) -> int:
        return hash(self._values(self))

    def __repr__(self: Any) -> str:
        values = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self))
        return f"{type(self).__name__}({', '.join(values)})"


def _init_of(cls: Any) -> Any:
    """An `__init__` with the parameters that `dataclass` would give it, which sets all fields at once."""
    scope: dict[str, Any] = {"MISSING": MISSING, "set_attribute": _set_attribute}
    positional, named, values = ["self"], list[str](), []
    for each in fields(cls):
        name, made = each.name, each.default_factory is not MISSING
        scope |= {f"default_{name}": each.default, f"make_{name}": each.default_factory}
        optional = made or each.default is not MISSING
        (named if each.kw_only else positional).append(f"{name}=default_{name}" if optional else name)
        values.append(
            f"'{name}': make_{name}() if {name} is MISSING else {name}" if made else f"'{name}': {name}"
        )
    parameters = ", ".join([*positional, "*", *named] if named else positional)
    exec(f"def __init__({parameters}): set_attribute(self, '__dict__', {{{', '.join(values)}}})", scope)
    scope["__init__"].__qualname__ = f"{cls.__name__}.__init__"
    return scope["__init__"]


class Record(Frozen, kw_only=True):
    id: Id
    name: str

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)


R = TypeVar("R", bound=Record)


def edited(record: R, fields: Mapping[str, Any]) -> R:
    """`dataclasses.replace` for the hot path: twenty times as fast on records with this many fields."""
    copy, old = _new(type(record)), record.__dict__
    values = {**old, **fields}
    if len(values) != len(old):
        raise TypeError(f"{type(record).__name__} lacks one of {', '.join(fields)}")
    _set_attribute(copy, "__dict__", values)
    return copy


if TYPE_CHECKING:
    _ReadOnlyDict = Mapping  # So mypy refuses any change to a table.
else:
    _ReadOnlyDict = dict  # So a look-up runs no Python.


class Table(_ReadOnlyDict[Id, R], Generic[R]):
    """An immutable mapping of records by id. A change makes a new table that shares the rest."""

    __slots__ = ("memo",)

    def __init__(self, records: Iterable[R] = ()) -> None:
        _update(self, {record.id: record for record in records})
        # Results derived from this exact table. They are dropped with it, so they are never stale.
        self.memo: dict[object, Any] = {}

    if TYPE_CHECKING:

        def __getitem__(self, id: Id) -> R: ...
        def __iter__(self) -> Iterator[Id]: ...
        def __len__(self) -> int: ...

    def __reduce__(self) -> tuple[type["Table[R]"], tuple[list[R]]]:
        return Table, (list(self.values()),)

    def need(self, id: Id) -> R:
        try:
            return self[id]
        except KeyError:
            raise Refusal("That is no longer in the campaign.") from None

    def with_record(self, record: R) -> "Table[R]":
        """The same as `changed([record])`, for the hot path."""
        table = _new_dict(Table)
        _update(table, self)
        table.memo, table[record.id] = {}, record
        return table  # type: ignore[no-any-return]

    def changed(self, put: Iterable[R] = (), remove: Iterable[Id] = ()) -> "Table[R]":
        table = _new_dict(Table)
        _update(table, self)
        table.memo = {}
        for record in put:
            table[record.id] = record
        for id in remove:
            table.pop(id, None)
        return table  # type: ignore[no-any-return]

    def differences(self, newer: "Table[R]") -> Iterator[tuple[R | None, R | None]]:
        """(old, new) for each record that was added, replaced or removed."""
        if newer is self:
            return
        old, new = self, newer
        for id, record in new.items():
            before = old.get(id)
            if before is not record and before != record:
                yield before, record
        yield from ((old[id], None) for id in old.keys() - new.keys())


class ByKind:
    """Marks a union whose members are told apart by their `kind` field when read from JSON."""

    def __get_pydantic_core_schema__(self, union: Any, handler: Any) -> dict[str, Any]:
        choices = {member.kind: handler.generate_schema(member) for member in members(union)}
        return {"type": "tagged-union", "discriminator": "kind", "choices": choices}


def members(union: Any) -> tuple[Any, ...]:
    """The classes of a union marked `ByKind`, with those of any such union inside it."""
    parts = get_args(union)
    return tuple(each for part in parts if not isinstance(part, ByKind) for each in members(part)) or (union,)


# Each marked id tells `library.references` and the editors what it points at.
AbilityId = Annotated[Id, "ability"]
ConditionId = Annotated[Id, "condition"]
ItemId = Annotated[Id, "item"]
RaceId = Annotated[Id, "race"]
ClassId = Annotated[Id, "class"]
CreatureId = Annotated[Id, "creature"]  # Of the bestiary.
RollTableId = Annotated[Id, "roll table"]
