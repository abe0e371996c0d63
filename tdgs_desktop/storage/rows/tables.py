"""The tables of a campaign file.

A column holds the record's field of the same name, and a choice is stored as its word. `mapping` works out
the rest from the class variables of `BaseRow`.
"""

from typing import Any, ClassVar

from sqlalchemy import JSON, Table
from sqlmodel import Field, SQLModel
from sqlmodel._compat import SQLModelConfig

from tdgs_desktop.rules.core.stats import Stat


def _document() -> Any:
    return Field(sa_type=JSON(none_as_null=True))


def _reference(table: str) -> Any:
    return Field(foreign_key=f"{table}.id", index=True)


def _owner(table: str) -> Any:
    return Field(foreign_key=f"{table}.id", ondelete="CASCADE", primary_key=True)


class BaseRow(SQLModel):
    """The base of every table."""

    model_config = SQLModelConfig(defer_build=True)  # Tables do not validate, so they need no validator.
    # Fields whose members each have a column, with the names of those.
    flattened: ClassVar[dict[str, tuple[str, ...]]] = {}
    # Fields that are lists, with the table that has a row for each member.
    children: ClassVar[dict[str, type["ChildRow"]]] = {}
    # The JSON column for all the fields that have no other place. Without one, every field needs a place.
    remainder: ClassVar[str | None] = None
    # Its rows are of several kinds, and each leaves the columns of the others null.
    sparse: ClassVar[bool] = False


class RecordRow(BaseRow):
    id: str = Field(primary_key=True)
    name: str


class ChildRow(BaseRow):
    """A member of one of a record's lists. Its own id is no key: copies of a creature share those."""

    owner_id: str = _owner("entity")
    position: int = Field(primary_key=True)


class EntryRow(RecordRow):
    description: str
    origin: str
    tags: list[str] = _document()
    # Stands in for an entry that a format 1 campaign referred to but lacked. It is never loaded.
    missing: bool = False


class PrerequisiteRow(ChildRow, table=True):
    __tablename__ = "prerequisite"
    sparse = True
    owner_id: str = _owner("ability")
    kind: str
    ability_id: str | None = _reference("ability")
    race_id: str | None = _reference("race")
    class_id: str | None = _reference("class")
    level: int | None
    any_tier: bool | None
    stat: str | None
    value: int | None
    tier: int | None
    text: str | None


class AbilityRow(EntryRow, table=True):
    __tablename__ = "ability"
    children = {"prerequisites": PrerequisiteRow}
    type: str
    tier: int | None
    line: str
    timing: str
    cooldown: str
    uses: int
    uses_by_level: list[int] = _document()
    effect_text: str
    unlocks: str
    magic: str | None
    trait_source: str | None
    removed_when: str
    effects: list[Any] = _document()
    use: dict[str, Any] = _document()
    base_action: bool


class DocumentEntryRow(EntryRow):
    """An entry that is mostly effects, slots or tables, which are read only as a whole."""

    remainder = "definition"
    definition: dict[str, Any] = _document()


class ItemRow(DocumentEntryRow, table=True):
    __tablename__ = "item"
    category: str
    weight: float
    value: int


class RaceRow(DocumentEntryRow, table=True):
    __tablename__ = "race"


class ClassRow(DocumentEntryRow, table=True):
    __tablename__ = "class"


class ConditionRow(DocumentEntryRow, table=True):
    __tablename__ = "condition"


class RollTableRow(DocumentEntryRow, table=True):
    __tablename__ = "roll_table"


class ClassLevelRow(ChildRow, table=True):
    __tablename__ = "class_level"
    class_id: str = _reference("class")
    level: int
    passed_over: list[str] = _document()


class LearnedRow(ChildRow, table=True):
    __tablename__ = "learned_ability"
    flattened = {"duration": ("lasts", "rounds")}
    ability_id: str = _reference("ability")
    level: int
    source: str
    waived: list[Any] = _document()
    lasts: str | None
    rounds: int | None
    concentration_id: str | None
    fresh: bool
    cause: dict[str, Any] | None = _document()


class PossessionColumns(ChildRow):
    id: str
    item_id: str | None = _reference("item")
    name: str
    weight: float
    quantity: int
    equipped: bool
    container_id: str | None
    note: str
    grants: list[Any] = _document()
    identified: bool


class PossessionRow(PossessionColumns, table=True):
    __tablename__ = "possession"


class StashPossessionRow(PossessionColumns, table=True):
    __tablename__ = "stash_possession"
    owner_id: str = _owner("stash")


class ActiveConditionRow(ChildRow, table=True):
    __tablename__ = "active_condition"
    flattened = {"duration": ("lasts", "rounds")}
    id: str
    condition_id: str = _reference("condition")
    lasts: str
    rounds: int
    stacks: int
    strength: int | None
    source_id: str | None
    source_stat: int
    cause: str
    magical: bool
    magic: str | None
    concentration_id: str | None
    fresh: bool


class XpEntryRow(ChildRow, table=True):
    __tablename__ = "xp_entry"
    id: str
    amount: int
    reason: str


class EntityRow(RecordRow, table=True):
    __tablename__ = "entity"
    flattened = {"stats": tuple(stat.value for stat in Stat)}
    children = {
        "classes": ClassLevelRow,
        "learned": LearnedRow,
        "possessions": PossessionRow,
        "conditions": ActiveConditionRow,
        "ledger": XpEntryRow,
    }
    roster: str
    type: str
    player: str
    race_id: str | None = _reference("race")
    size: str | None
    STR: int
    DEX: int
    CON: int
    INT: int
    WIS: int
    CHA: int
    REF: int
    MOV: int
    LUK: int
    purse: int
    hp: int
    knocked_out: bool
    wear: int
    last_stand: int | None
    streak: int
    short_rests: int
    former: dict[str, Any] | None = _document()
    confirmed: list[str] = _document()
    tags: list[str] = _document()
    surroundings: dict[str, Any] | None = _document()
    prompts: list[Any] = _document()
    fired: dict[str, str] = _document()
    lost_slots: dict[str, int] = _document()
    concentrations: list[Any] = _document()
    spent: dict[str, int] = _document()
    drained: dict[str, int] = _document()
    portrait_id: str | None = _reference("picture")
    emblem: str
    colour: str
    goal_id: str | None = _reference("ability")
    story: str
    notes: str
    absent: bool
    archived: bool
    exchanged: str
    encounter_id: str | None = _reference("encounter")
    pattern_id: str | None


class StashRow(RecordRow, table=True):
    __tablename__ = "stash"
    children = {"possessions": StashPossessionRow}
    purse: int
    spent: dict[str, int] = _document()
    drained: dict[str, int] = _document()
    fired: dict[str, str] = _document()


class SettingsRow(RecordRow, table=True):
    __tablename__ = "settings"
    remainder = "house_rules"
    house_rules: dict[str, Any] = _document()


class MapRow(RecordRow, table=True):
    __tablename__ = "map"
    remainder = "geometry"
    width: int
    height: int
    picture_id: str | None = _reference("picture")
    geometry: dict[str, Any] = _document()


class EncounterRow(RecordRow, table=True):
    __tablename__ = "encounter"
    remainder = "state"
    structure: str
    map_id: str | None = _reference("map")
    notes: str
    phase: str
    round: int
    state: dict[str, Any] = _document()


class CombatantRow(RecordRow, table=True):
    __tablename__ = "combatant"
    remainder = "state"
    encounter_id: str = _reference("encounter")
    entity_id: str = _reference("entity")
    side: str
    state: dict[str, Any] = _document()


class NoteRow(RecordRow, table=True):
    __tablename__ = "note"
    text: str
    date: str | None
    number: int
    links: dict[str, str] = _document()
    picture_id: str | None = _reference("picture")


class PictureRow(BaseRow, table=True):
    __tablename__ = "picture"
    id: str = Field(primary_key=True)
    data: bytes


class LogRow(BaseRow, table=True):
    __tablename__ = "log_entry"
    id: int = Field(primary_key=True)
    # No foreign key: the log outlives a deleted encounter, so that undoing the deletion brings it back.
    encounter_id: str | None = Field(index=True)
    round: int
    secret: bool
    time: int | None
    kind: str  # A key of `EVENT_TYPES`.
    data: dict[str, Any] = _document()


def table_of(row: type[BaseRow]) -> Table:
    return SQLModel.metadata.tables[str(row.__tablename__)]


# Keys are checked on commit, so that the rows of one change can be written in any order.
for _table in SQLModel.metadata.tables.values():
    for _key in _table.foreign_key_constraints:
        _key.deferrable, _key.initially = True, "DEFERRED"
