"""All that some files hold, read but not yet compared with any campaign."""

from dataclasses import dataclass, field
from typing import Any

from tdgs_desktop.exchange.characters.layout import PlainLayout
from tdgs_desktop.exchange.characters.lineage import Version
from tdgs_desktop.exchange.reading.source_value import ImportMessages, Place, SourceValue
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.entries import Entry


class FileEntry(Frozen):
    """A library entry as a file gave it. Its id may be empty, and a reference may be an id or a name."""

    entry: Entry
    source: SourceValue
    line_unstated: bool = False  # Then it joins the line of what it requires.
    unresolved: tuple[str, ...] = ()  # Prerequisites that are either an ability's name or narrative.
    own_actions: tuple[SourceValue, ...] = ()  # Names in APPLIES TO that are none of the rules' actions.


class FileEntity(Frozen):
    """A character or creature as a file gave it: a record, a plain layout, or a record with hand edits."""

    source: SourceValue
    roster: Roster
    record: Entity | None = None
    layout: PlainLayout | None = None
    revision: int = 0  # 0 unless it is from a character file.
    base: Version | None = None
    at_full_health: bool = False  # The file gives no current HP.
    stated_hp: int | None = None  # A table's figure for the maximum, which is only checked.
    typed: dict[str, int] = field(default_factory=dict)  # What was changed on a fillable sheet.

    @property
    def name(self) -> str:
        return self.layout.name if self.layout else self.record.name.strip() if self.record else ""


@dataclass
class Bundle:
    messages: ImportMessages = field(default_factory=ImportMessages)
    entries: list[FileEntry] = field(default_factory=list)
    entities: list[FileEntity] = field(default_factory=list)
    maps: list[tuple[Place, BattleMap]] = field(default_factory=list)
    house_rules: list[tuple[SourceValue, dict[str, Any]]] = field(default_factory=list)
    packs: dict[str, str] = field(default_factory=dict)  # The name of each content pack, by its file.
    pictures: dict[Id, bytes] = field(default_factory=dict)
    encodings: set[str] = field(default_factory=set)  # Those that were guessed for its text files.
    incomplete: set[str] = field(default_factory=set)  # Files with an entry that could not be read.
    outdated: frozenset[Id] = frozenset()  # The campaign's records that are older versions of its own.
    deleted: frozenset[Id] = frozenset()  # Those of its records that the campaign once had.

    def __len__(self) -> int:
        return len(self.entries) + len(self.entities) + len(self.maps) + len(self.house_rules)
