"""What all stored things share: an id, a name and a table to live in."""

from collections.abc import Iterable, Iterator, Mapping, ValuesView
from dataclasses import FrozenInstanceError, dataclass, field
from typing import Annotated, Any, Generic, NamedTuple, TypeVar, dataclass_transform, get_args

from tdgs_desktop.rules.core.refusal import Refusal

Id = str


@dataclass(frozen=True, kw_only=True)
class Record:
    id: Id
    name: str

    @property
    def ref(self) -> "Ref":
        return Ref(self.id, self.name)


class Ref(NamedTuple):
    """A record's id, with its name at the time, since the log outlives those whom it names."""

    id: Id
    name: str


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen:
    """A base class whose subclasses are frozen dataclasses.

    They share the methods below, because compiling them for each of 200 classes would slow the launch.
    """

    def __init_subclass__(cls) -> None:
        dataclass(eq=False, repr=False)(cls)

    def __setattr__(self, name: str, value: object) -> None:
        if name in self.__dict__:
            raise FrozenInstanceError(f"{name} cannot be changed")
        self.__dict__[name] = value

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(frozenset(vars(self).items()))

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"
        )


R = TypeVar("R", bound=Record)


def edited(record: R, fields: Mapping[str, Any]) -> R:
    """`dataclasses.replace` for the hot path: ten times as fast on records with this many fields."""
    copy = object.__new__(type(record))
    copy.__dict__.update(record.__dict__, **fields)
    if len(copy.__dict__) != len(record.__dict__):
        raise TypeError(f"{type(record).__name__} lacks one of {', '.join(fields)}")
    return copy


class Table(Mapping[Id, R], Generic[R]):
    """An immutable mapping of records by id. A change makes a new table that shares the rest."""

    def __init__(self, records: Iterable[R] = ()) -> None:
        self._records = {record.id: record for record in records}
        # Results derived from this exact table. They are dropped with it, so they are never stale.
        self.memo: dict[object, Any] = {}

    def __getitem__(self, id: Id) -> R:
        return self._records[id]

    def __contains__(self, id: object) -> bool:
        return id in self._records

    def __iter__(self) -> Iterator[Id]:
        return iter(self._records)

    def __len__(self) -> int:
        return len(self._records)

    def __reduce__(self) -> tuple[type["Table[R]"], tuple[list[R]]]:
        return Table, (list(self._records.values()),)

    def values(self) -> ValuesView[R]:
        return self._records.values()

    def need(self, id: Id) -> R:
        try:
            return self._records[id]
        except KeyError:
            raise Refusal("That is no longer in the campaign.") from None

    def changed(self, put: Iterable[R] = (), remove: Iterable[Id] = ()) -> "Table[R]":
        table: Table[R] = object.__new__(Table)
        table._records = records = self._records.copy()
        table.memo = {}
        for record in put:
            records[record.id] = record
        for id in remove:
            records.pop(id, None)
        return table

    def differences(self, newer: "Table[R]") -> Iterator[tuple[R | None, R | None]]:
        """(old, new) for each record that was added, replaced or removed."""
        if newer is self:
            return
        old, new = self._records, newer._records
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
