"""The fields of each kind of entry, and of a creature."""

from dataclasses import replace
from functools import partial
from typing import Any

from tdgs_desktop.rules.core.time import Cooldown, Timing
from tdgs_desktop.rules.model import entries as en
from tdgs_desktop.rules.model.entity import ClassLevel, Entity, Learned, Possession
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Item
from tdgs_desktop.rules.validation.combinations import SPELL_TIMINGS
from tdgs_desktop.rules.views.wording.cards import gain_text
from tdgs_desktop.rules.views.wording.phrases import name_of
from tdgs_desktop.ui.library.fields.common import LEVEL, STAT, in_a_skill, is_a
from tdgs_desktop.ui.library.fields.effects import effects
from tdgs_desktop.ui.library.fields.uses import use
from tdgs_desktop.ui.library.form.chips import ChipsInput, EntryInput
from tdgs_desktop.ui.library.form.control import Field, Predicate
from tdgs_desktop.ui.library.form.form import Lines
from tdgs_desktop.ui.library.form.numbers import (
    ScaleInput,
    SlotsInput,
    StatNumbersInput,
    StatRangesInput,
    StatsInput,
)
from tdgs_desktop.ui.library.form.parts import PartKind, PartsInput
from tdgs_desktop.ui.library.form.portrait import PortraitInput
from tdgs_desktop.ui.library.form.simple import (
    AutocompleteInput,
    BoolInput,
    DurationInput,
    EnumInput,
    IntInput,
    MultilineInput,
    TextInput,
    TitleInput,
    WeightInput,
    WideTextInput,
)
from tdgs_desktop.ui.library.form.table import EntryRowsInput, LevelTableInput, TableColumn
from tdgs_desktop.workspace.workspace import new_id

_NAME = Field("name", "Name", TitleInput)
_DESCRIPTION = Field("description", "Description", MultilineInput, blank="What it is, in a line or two.")
_SKILL, _SPELL, _TRAIT = AbilityType


def _only(*kinds: AbilityType) -> Predicate:
    return lambda ability, _: ability.type in kinds


def _has_cooldown(ability: Ability, _: Any) -> bool:
    return ability.cooldown is not Cooldown.NONE


PREREQUISITE_KINDS = (
    PartKind(
        en.SkillRequired, "A skill", [(Field("ability_id", "Skill", EntryInput, offers=_only(_SKILL)), LEVEL)]
    ),
    PartKind(en.StatRequired, "A stat", [(STAT, Field("value", "At least", IntInput))]),
    PartKind(
        en.TierRequired,
        "A tier in this line",
        [Field("tier", "Tier needed", IntInput)],
        new=lambda ability: en.TierRequired(max(1, ability.tier - 1)),
        offered=lambda ability: not is_a(ability, _TRAIT),
    ),
    PartKind(
        en.SpellRequired,
        "A spell",
        [
            (
                Field("ability_id", "Spell", EntryInput, offers=_only(_SPELL)),
                Field("any_tier", "Or any spell of its line", BoolInput),
            )
        ],
    ),
    PartKind(en.Narrative, "Something in the story", [Field("text", "The GM confirms that", WideTextInput)]),
)

_ABILITY: Lines = [
    _NAME,
    (
        Field("type", "Type", EnumInput),
        Field("tier", "Tier", IntInput, _only(_SKILL, _SPELL)),
        Field("magic", "Magic", EnumInput, _only(_SPELL)),
        Field(
            "line",
            "Line",
            partial(
                AutocompleteInput, words=lambda campaign: (each.line for each in campaign.entries(Ability))
            ),
            _only(_SKILL, _SPELL),
            "None",
            "A series of abilities that build on each other.",
        ),
        Field("trait_source", "Source", EnumInput, _only(_TRAIT)),
        Field(
            "timing",
            "Timing",
            EnumInput,
            offers=lambda timing, x: timing in SPELL_TIMINGS or not is_a(x, _SPELL),
        ),
        Field(
            "cooldown",
            "Cooldown",
            EnumInput,
            lambda *x: x[0].timing is not Timing.PASSIVE or _has_cooldown(*x),
        ),
        Field("uses", "Uses per cooldown", IntInput, lambda *x: _has_cooldown(*x) and not x[0].uses_by_level),
    ),
    Field("uses_by_level", "Uses by level", ScaleInput, lambda *x: _has_cooldown(*x) and in_a_skill(*x)),
    _DESCRIPTION,
    "When used",
    use(lambda ability, _: ability.timing is not Timing.PASSIVE),
    "While known",
    effects("Bonuses, defences and the like."),
    "Prerequisites",
    Field(
        "prerequisites",
        "Add prerequisite",
        partial(PartsInput, kinds=PREREQUISITE_KINDS),
        blank="Anyone can learn it.",
    ),
    "Other rules",
    Field(
        "effect_text",
        "Effect",
        MultilineInput,
        blank="Anything that the fields above cannot say. The GM sees it in play.",
    ),
    Field(
        "unlocks",
        "What this tier unlocks",
        WideTextInput,
        lambda ability, _: ability.type is _SKILL or ability.unlocks,
    ),
    Field("removed_when", "Removed when", WideTextInput, _only(_TRAIT)),
]

_ITEM: Lines = [
    _NAME,
    (
        Field("category", "Category", EnumInput),
        Field("weight", "Weight (WU)", WeightInput),
        Field("value", "Value (coins)", IntInput),
        Field(
            "rarity",
            "Rarity",
            partial(AutocompleteInput, words=lambda c: (x.rarity for x in c.entries(Item))),
        ),
    ),
    _DESCRIPTION,
    Field(
        "slots",
        "Equipment slots",
        SlotsInput,
        blank="No slot",
        tip="An item with slots works only while equipped.",
    ),
    Field("equip_actions", "Actions to equip", IntInput, lambda item, _: item.slots, "Free"),
    "When used",
    use(),
    Field("consumable", "Consumed when used", BoolInput, lambda item, _: item.use),
    "While equipped",
    effects("Armour, bonuses, granted abilities."),
]

_RACE: Lines = [
    _NAME,
    Field("size", "Size", EnumInput),
    _DESCRIPTION,
    Field(
        "traits", "Traits", ChipsInput, offers=_only(_TRAIT), tip="Natural weapons and armour are traits too."
    ),
    Field("ranges", "Starting stat ranges", StatRangesInput),
    Field("slots", "Equipment slots", SlotsInput),
]


_LEVEL_COLUMNS = (
    TableColumn("Level", "level"),
    TableColumn("Gives", "abilities", lambda c, gain: gain_text(c, replace(gain, unlocks_tier=None)), None),
    TableColumn("Unlocks tier", "unlocks_tier", lambda _, gain: str(gain.unlocks_tier or "")),
)
_LEVEL_LINES: Lines = [
    Field("abilities", "Abilities", ChipsInput, tip="A skill gains a level; a spell or trait is learned."),
    Field("stats", "Stat bonuses", StatNumbersInput),
]
_CLASS: Lines = [
    _NAME,
    replace(_DESCRIPTION, label="Purpose", blank="What the class is for."),
    Field("primary_stats", "Primary stats", ChipsInput),
    Field("minimums", "Recommended minimums", partial(StatNumbersInput, start=10)),
    "Level table",
    Field(
        "table",
        "Add level",
        partial(LevelTableInput, columns=_LEVEL_COLUMNS, lines=_LEVEL_LINES),
        blank="Select a level to choose what it gives.",
    ),
]

_CONDITION: Lines = [
    _NAME,
    (
        Field("duration", "Default duration", DurationInput),
        Field("role", "Caused by the action", EnumInput, blank="None"),
        Field("buff", "Beneficial (a buff)", BoolInput),
    ),
    _DESCRIPTION,
    Field("stacking", "Stacks", EnumInput),
    Field("ends_on", "Also ends on", ChipsInput, blank="Nothing else"),
    "While it lasts",
    effects("Penalties, bonuses, damage each round."),
]

_ABILITY_COLUMNS = (
    TableColumn("Ability", "ability_id", lambda c, row: name_of(c, row.ability_id), None),
    TableColumn("Level", "level", editable=LEVEL.when_in),
)
_GEAR_COLUMNS = (
    TableColumn("Item", "name", lambda c, row: row.name or name_of(c, row.item_id), lambda row, _: row.name),
    TableColumn("Quantity", "quantity"),
    TableColumn("Equipped", "equipped", editable=lambda row, _: row.item_id),
)
_CLASS_COLUMNS = (
    TableColumn("Class", "class_id", lambda c, row: name_of(c, row.class_id), None),
    TableColumn("Level", "level"),
)
_CREATURE: Lines = [
    _NAME,
    (
        Field("size", "Size", EnumInput, blank="From race"),
        Field("race_id", "Race", EntryInput, blank="None"),
        Field("type", "Kind", TextInput),
        Field("portrait_id", "Picture", PortraitInput),
    ),
    Field("stats", "Stats", StatsInput),
    replace(_DESCRIPTION, name="story", blank="How it looks, and how it fights."),
    "Attacks and abilities",
    Field(
        "learned",
        "Add ability",
        partial(EntryRowsInput, name="Abilities", columns=_ABILITY_COLUMNS, kind=Ability, new=Learned),
        blank="Claws and bites are traits.",
    ),
    "Gear",
    Field(
        "possessions",
        "Add item",
        partial(
            EntryRowsInput,
            name="Gear",
            columns=_GEAR_COLUMNS,
            kind=Item,
            new=lambda id: Possession(new_id(), id),
        ),
    ),
    "Classes",
    Field(
        "classes",
        "Add class",
        partial(
            EntryRowsInput, name="Classes", columns=_CLASS_COLUMNS, kind=en.CharacterClass, new=ClassLevel
        ),
    ),
    Field("notes", "GM’s notes", MultilineInput),
]

LINES: dict[type, Lines] = {
    Ability: _ABILITY, Item: _ITEM, en.Race: _RACE,
    en.CharacterClass: _CLASS, en.Condition: _CONDITION, Entity: _CREATURE,
}  # fmt: skip
