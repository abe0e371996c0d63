"""The lists of the library: what each lists, how it is filtered, and how a new entry starts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tdgs_desktop.rules.core.stats import Size
from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.library import templates
from tdgs_desktop.rules.library.editing import LibraryRecord
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.entries import (
    Ability,
    AbilityType,
    CharacterClass,
    Condition,
    Item,
    ItemCategory,
    LevelGain,
    Race,
    RollTable,
)
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.rules.validation.roll_tables import dice_of

CellValue = str | float | Size | None  # A size sorts by its rank.


@dataclass(frozen=True)
class LibraryTab:
    plural: str  # Also the kind of table that it is exported as.
    kind: type[Any]
    headers: tuple[str, ...]  # After the name.
    cells: Callable[[Campaign, Any], tuple[CellValue, ...]]
    filters: tuple[str, ...]  # Each keeps the rows that have it as a cell.
    templates: tuple[LibraryRecord, ...]  # The first is the usual one.
    patterns: tuple[Ability, ...] = ()  # Where there are any, they are offered first.

    def records(self, campaign: Campaign) -> list[Any]:
        return campaign.roster(Roster.BESTIARY) if self.kind is Entity else campaign.entries(self.kind)


def _creature_cells(campaign: Campaign, creature: Entity) -> tuple[CellValue, ...]:
    sheet = sheet_of(campaign, creature)
    return sheet.size, sheet.max_hp.total, sheet.apparent_tier.total


TABS = (
    LibraryTab(
        "abilities",
        Ability,
        ("Type", "Tier", "Timing"),
        lambda _, x: ("Base", None, x.timing) if x.base_action else (x.type, x.tier, x.timing),
        (*AbilityType, *Timing),
        templates.ABILITIES,
        templates.PATTERNS,
    ),
    LibraryTab(
        "items",
        Item,
        ("Category", "Weight", "Value"),
        lambda _, item: (item.category, item.weight, item.value),
        tuple(ItemCategory),
        templates.ITEMS,
    ),
    LibraryTab(
        "races",
        Race,
        ("Size", "Traits"),
        lambda _, race: (race.size, len(race.traits)),
        tuple(Size),
        (Race(id="", name="New race"),),
    ),
    LibraryTab(
        "classes",
        CharacterClass,
        ("Primary stats",),
        lambda _, each: (", ".join(each.primary_stats),),
        (),
        (CharacterClass(id="", name="New class", table=(LevelGain(),)),),
    ),
    LibraryTab(
        "conditions",
        Condition,
        ("Type", "Lasts"),
        lambda _, each: ("Buff" if each.buff else "Debuff", each.duration.lasts),
        ("Buff", "Debuff"),
        (templates.NEW_CONDITION,),
    ),
    LibraryTab(
        "creatures",
        Entity,
        ("Size", "HP", "Tier"),
        _creature_cells,
        tuple(Size),
        (Entity(id="", name="New creature", roster=Roster.BESTIARY, type="Creature", size=Size.MEDIUM),),
    ),
    LibraryTab(
        "roll tables",
        RollTable,
        ("Dice", "Rows"),
        lambda _, table: (str(dice_of(table)) if len(table.rows) > 1 else "", len(table.rows)),
        (),
        (RollTable(id="", name="New roll table"),),
    ),
)
