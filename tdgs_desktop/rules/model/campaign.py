"""The whole state of a campaign, except its log and its pictures."""

from collections.abc import Iterable, Iterator
from dataclasses import field, fields, replace
from enum import StrEnum
from typing import Any, TypeVar, cast

from tdgs_desktop.rules.core.lazy import lazy
from tdgs_desktop.rules.core.records import Frozen, Id, Record, Table
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.time import Cooldown, Structure
from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.rules.model.encounter import Combatant, Encounter
from tdgs_desktop.rules.model.entity import Entity, Possession, Roster
from tdgs_desktop.rules.model.entries import Entry

E = TypeVar("E", bound=Entry)
R = TypeVar("R", bound=Record)
SETTINGS_ID = "00000000-0000-4000-8000-000000000001"
STASH_ID = "00000000-0000-4000-8000-000000000002"


class StatMethod(StrEnum):
    """How the GM lets players come by their starting stats."""

    ANY = "Any method"
    ROLL = "Roll in order"
    ARRANGE = "Roll and arrange"
    BUY = "Point buy"


class Settings(Record, kw_only=True):
    """The campaign's name and house rules."""

    id: Id = SETTINGS_ID
    name: str = "Campaign"
    structure: Structure = Structure.TDGS
    players_type_dice: bool = False
    gm_types_dice: bool = False
    high_ground: bool = False
    stray_shots: bool = False  # A ranged miss still hits something.
    technology: bool = False
    psionics: bool = False
    minimum_through_pools: bool = True  # A hit that a pool takes whole still costs 1 HP.
    price_by_new_value: bool = True  # A stat point is priced by the value bought, not the one held.
    initiative_die: int = 6
    short_rests: int = 1  # Between two scenes.
    xp_percent: int = 100
    square_size: float = 5.0
    square_unit: str = "ft"
    stat_method: StatMethod = StatMethod.ANY
    starting_level: int = 1
    starting_xp: int = 0
    starting_coin: int = 100  # For the gear and the purse together.
    allowed_races: tuple[Id, ...] = ()  # Empty: all. One that has been deleted is passed over.
    allowed_classes: tuple[Id, ...] = ()
    players_copy: bool = False  # A player keeps characters here, for a GM who has the campaign itself.


class Stash(Record, kw_only=True):
    """What the party owns in common."""

    id: Id = STASH_ID
    name: str = "Party stash"
    possessions: tuple[Possession, ...] = ()
    purse: int = 0
    # What is gone from its things, as on an entity.
    spent: dict[Id, int] = field(default_factory=dict)
    drained: dict[Id, int] = field(default_factory=dict)
    fired: dict[str, Cooldown] = field(default_factory=dict)


class Note(Record, kw_only=True):
    text: str = ""  # Markdown.
    date: str | None = None  # ISO; a dated note is a journal entry.
    number: int = 0  # Orders the entries of one day.
    links: dict[str, Id] = field(default_factory=dict)  # What each name in its text meant when written.
    picture_id: Id | None = None


Change = tuple[Record | None, Record | None]


class Campaign(Frozen):
    """Every record of a campaign, in immutable tables."""

    singles: Table[Record] = field(default_factory=lambda: Table([Settings(), Stash()]))
    library: Table[Entry] = field(default_factory=Table)
    maps: Table[BattleMap] = field(default_factory=Table)
    encounters: Table[Encounter] = field(default_factory=Table)
    entities: Table[Entity] = field(default_factory=Table)
    combatants: Table[Combatant] = field(default_factory=Table)
    notes: Table[Note] = field(default_factory=Table)

    @lazy
    def lineup(self) -> dict[object, Any]:
        """A memo for what bookkeeping cannot change, such as who stands where.

        Campaigns that differ only in bookkeeping share one.
        """
        return {}

    @lazy
    def roll_call(self) -> dict[object, Any]:
        """As `lineup`, for what moves cannot change either, such as who is down."""
        return {}

    @lazy
    def sheets(self) -> dict[Id, Any]:
        """A memo for its entities' sheets. `with_record` hands on those that stay the same."""
        return {}

    def __reduce__(self) -> tuple[type["Campaign"], tuple[Table[Any], ...]]:
        return Campaign, tuple(self._tables())

    @property
    def settings(self) -> Settings:
        return cast(Settings, self.singles[SETTINGS_ID])

    @property
    def stash(self) -> Stash:
        return _as(Stash, self.singles[STASH_ID])

    def entry(self, kind: type[E], id: Id) -> E:
        found = self.library.get(id)
        return found if isinstance(found, kind) else _as(kind, self.library.need(id))

    def entries(self, kind: type[E]) -> list[E]:
        """All of one kind, by name."""
        if kind not in self.library.memo:
            self.library.memo[kind] = by_name(e for e in self.library.values() if isinstance(e, kind))
        return list(self.library.memo[kind])

    def roster(self, roster: Roster) -> list[Entity]:
        return by_name(entity for entity in self.entities.values() if entity.roster is roster)

    @property
    def party(self) -> list[Entity]:
        """The player characters in play, absent ones included."""
        return [each for each in self.roster(Roster.CHARACTER) if each.is_player and not each.archived]

    def find(self, id: Id) -> Record | None:
        return next((table[id] for table in self._tables() if id in table), None)

    def records(self) -> Iterator[Record]:
        for table in self._tables():
            yield from table.values()

    def changed(
        self, put: Iterable[Record] = (), remove: Iterable[Record] = (), *, bookkeeping: bool = False
    ) -> "Campaign":
        edits: dict[str, tuple[list[Record], list[Id]]] = {}
        for record in put:
            edits.setdefault(_table_of(record), ([], []))[0].append(record)
        for record in remove:
            edits.setdefault(_table_of(record), ([], []))[1].append(record.id)
        copy = replace(self, **{name: getattr(self, name).changed(*edit) for name, edit in edits.items()})
        if bookkeeping:
            copy.__dict__.update(lineup=self.lineup, roll_call=self.roll_call, sheets=self.sheets)
        return copy

    def with_record(self, record: Record, bookkeeping: bool = False, move: bool = False) -> "Campaign":
        """`changed([record])` for the hot path. A flag says that it changes no more than that."""
        copy, values = object.__new__(Campaign), self.__dict__.copy()
        name = _TABLES.get(type(record)) or _table_of(record)
        values[name] = values[name].with_record(record)
        if not bookkeeping:
            values["lineup"], values["roll_call"] = {}, self.roll_call if move else {}
            if name not in _NO_BEARING_ON_SHEETS:
                sheets = values["sheets"] = self.sheets.copy() if name == "entities" else {}
                sheets.pop(record.id, None)
        object.__setattr__(copy, "__dict__", values)
        return copy

    def differences(self, newer: "Campaign") -> list[Change]:
        pairs = zip(self._tables(), newer._tables(), strict=True)
        return [change for old, new in pairs for change in old.differences(new)]

    def _tables(self) -> list[Table[Any]]:
        return [getattr(self, each.name) for each in fields(self)]


def by_name(records: Iterable[R]) -> list[R]:
    return sorted(records, key=lambda record: (record.name.casefold(), record.id))


def named(records: Iterable[R], name: str) -> R | None:
    wanted = name.strip().casefold()
    return next((record for record in records if record.name.casefold() == wanted), None)


def unused_name(name: str, records: Iterable[Record]) -> str:
    """`name`, or `name 2`, `name 3` and so on when it is taken."""
    taken = {record.name.casefold() for record in records}
    candidate, number = name, 1
    while candidate.casefold() in taken:
        number += 1
        candidate = f"{name} {number}"
    return candidate


def _as(kind: type[R], record: Record) -> R:
    if not isinstance(record, kind):
        raise Refusal(f"{record.name} is not the right kind of entry for this.")
    return record


_TABLES: dict[type, str] = {
        BattleMap: "maps", Encounter: "encounters",
        Entity: "entities", Combatant: "combatants", Note: "notes",
    }  # fmt: skip


_NO_BEARING_ON_SHEETS = ("encounters", "combatants")


def _table_of(record: Record) -> str:
    return _TABLES.get(type(record)) or ("library" if isinstance(record, Entry) else "singles")
