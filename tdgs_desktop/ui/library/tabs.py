"""The six lists of the library: what each lists, how it is filtered, and how a new entry starts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.stats import Size
from tdgs_desktop.rules.core.time import Cooldown, Duration, Lasts, Timing
from tdgs_desktop.rules.library.editing import LibraryRecord
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import Armour
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.entries import (
    Ability,
    AbilityType,
    CharacterClass,
    Condition,
    Item,
    ItemCategory,
    LevelGain,
    Magic,
    Race,
    TraitSource,
)
from tdgs_desktop.rules.model.outcomes import Damage
from tdgs_desktop.rules.model.use import Range, Use
from tdgs_desktop.rules.sheet.sheet import sheet_of

CellValue = str | float | Size | None  # A size sorts by its rank.


@dataclass(frozen=True)
class LibraryTab:
    plural: str  # Also the kind of table that it is exported as.
    kind: type[Any]
    headers: tuple[str, ...]  # After the name.
    cells: Callable[[Campaign, Any], tuple[CellValue, ...]]
    filters: tuple[str, ...]  # Each keeps the rows that have it as a cell.
    templates: tuple[LibraryRecord, ...]  # The first is the usual one.

    def records(self, campaign: Campaign) -> list[Any]:
        return campaign.roster(Roster.BESTIARY) if self.kind is Entity else campaign.entries(self.kind)


def _creature_cells(campaign: Campaign, creature: Entity) -> tuple[CellValue, ...]:
    sheet = sheet_of(campaign, creature)
    return sheet.size, sheet.max_hp.total, sheet.apparent_tier.total


_STRIKE = Use(BaseAction.MELEE, rolled=True, range=Range.MELEE, outcomes=(Damage("2", "Slashing"),))
_TRAIT: dict[str, Any] = {
    "id": "",
    "type": AbilityType.TRAIT,
    "tier": None,
    "trait_source": TraitSource.RACIAL,
}

TABS = (
    LibraryTab(
        "abilities",
        Ability,
        ("Type", "Tier", "Timing"),
        lambda _, ability: (ability.type, ability.tier, ability.timing),
        (*AbilityType, *Timing),
        (
            Ability(id="", name="New skill"),
            Ability(
                id="",
                name="New spell",
                type=AbilityType.SPELL,
                magic=Magic.ARCANE,
                timing=Timing.ACTION,
                cooldown=Cooldown.ROUND,
                use=Use(rolled=True, range=Range.RANGED),
            ),
            Ability(name="New trait", **_TRAIT),
            Ability(name="New natural attack", timing=Timing.ACTION, use=_STRIKE, **_TRAIT),
        ),
    ),
    LibraryTab(
        "items",
        Item,
        ("Category", "Weight", "Value"),
        lambda _, item: (item.category, item.weight, item.value),
        tuple(ItemCategory),
        (
            Item(id="", name="New item", weight=1),
            Item(
                id="",
                name="New weapon",
                category=ItemCategory.WEAPON,
                weight=3,
                slots={"Hand": 1},
                use=_STRIKE,
            ),
            Item(
                id="",
                name="New armour",
                category=ItemCategory.ARMOUR,
                weight=10,
                slots={"Torso": 1},
                effects=(Armour(10),),
            ),
        ),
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
        (Condition(id="", name="New condition", duration=Duration(Lasts.SCENE)),),
    ),
    LibraryTab(
        "creatures",
        Entity,
        ("Size", "HP", "Tier"),
        _creature_cells,
        tuple(Size),
        (Entity(id="", name="New creature", roster=Roster.BESTIARY, type="Creature", size=Size.MEDIUM),),
    ),
)
