"""The fields of each kind of entry, and of a creature."""

from dataclasses import replace
from functools import partial
from typing import Any

from tdgs_desktop.rules.core.time import Cooldown, Timing
from tdgs_desktop.rules.library.level_cells import read_abilities, read_stats
from tdgs_desktop.rules.model import entries as en
from tdgs_desktop.rules.model.entity import ClassLevel, Entity, Learned, Possession
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Item
from tdgs_desktop.rules.validation.combinations import SPELL_TIMINGS
from tdgs_desktop.rules.views.wording.cards import gain_text
from tdgs_desktop.rules.views.wording.phrases import name_of
from tdgs_desktop.ui.library.fields.common import LEVEL, STAT, in_a_skill, is_a
from tdgs_desktop.ui.library.fields.holders import EFFECT_KINDS
from tdgs_desktop.ui.library.fields.uses import use
from tdgs_desktop.ui.library.form.chips import TagsInput
from tdgs_desktop.ui.library.form.control import Field, Predicate
from tdgs_desktop.ui.library.form.form import Lines
from tdgs_desktop.ui.library.form.numbers import (
    ScaleInput,
    SlotsInput,
    StatNumbersInput,
    StatRangesInput,
    StatsInput,
)
from tdgs_desktop.ui.library.form.parts import PartKind, parts_field
from tdgs_desktop.ui.library.form.roll_table import RowsInput
from tdgs_desktop.ui.library.form.simple import (
    AutocompleteInput,
    EmblemInput,
    MultilineInput,
    PortraitInput,
    TitleInput,
    WideTextInput,
)
from tdgs_desktop.ui.library.form.table import EntryRowsInput, LevelTableInput, TableColumn
from tdgs_desktop.workspace.workspace import new_id

_NAME = Field("name", "Name", control=TitleInput)
_DESCRIPTION = Field(
    "description", "Description", blank="What it is, in a line or two.", control=MultilineInput
)
_TAGS = Field(
    "tags", "Tags", tip="Words that “Only when” can test for, such as undead or shield.", control=TagsInput
)
_RARE_TAGS = replace(_TAGS, rare=True)
_SKILL, _SPELL, _TRAIT = AbilityType
_LINE_INPUT = partial(AutocompleteInput, words=lambda campaign: (x.line for x in campaign.entries(Ability)))
_RARITY_INPUT = partial(AutocompleteInput, words=lambda campaign: (x.rarity for x in campaign.entries(Item)))


def _only(*kinds: AbilityType) -> Predicate:
    return lambda ability, _: ability.type in kinds


def _is_learned(ability: Ability, _: Any) -> bool:
    return ability.type is not _TRAIT and not ability.base_action


def _has_cooldown(ability: Ability, _: Any) -> bool:
    return ability.cooldown is not Cooldown.NONE


PREREQUISITE_KINDS = (
    PartKind(
        en.SkillRequired,
        "A skill",
        [(Field("ability_id", "Skill", offers=_only(_SKILL), noun="skill"), LEVEL)],
    ),
    PartKind(en.StatRequired, "A stat", [(STAT, Field("value", "At least"))]),
    PartKind(
        en.TierRequired,
        "A tier in this line",
        [Field("tier", "Tier needed")],
        new=lambda ability: en.TierRequired(max(1, ability.tier - 1)),
        offered=lambda ability: not is_a(ability, _TRAIT),
    ),
    PartKind(
        en.SpellRequired,
        "A spell",
        [
            (
                Field("ability_id", "Spell", offers=_only(_SPELL), noun="spell"),
                Field("any_tier", "Or any spell of its line"),
            )
        ],
    ),
    PartKind(en.TraitRequired, "A trait", [Field("ability_id", "Trait", offers=_only(_TRAIT), noun="trait")]),
    PartKind(en.RaceRequired, "A race", [Field("race_id", "Race")]),
    PartKind(en.ClassRequired, "A class level", [(Field("class_id", "Class"), Field("level", "At level"))]),
    PartKind(
        en.Narrative, "Something in the story", [Field("text", "The GM confirms that", control=WideTextInput)]
    ),
)

_ABILITY: Lines = [
    _NAME,
    (
        Field("type", "Type"),
        Field("tier", "Tier", _is_learned),
        Field("magic", "Magic", _only(_SPELL)),
        Field(
            "line",
            "Line",
            _is_learned,
            "None",
            "A series of abilities that build on each other.",
            control=_LINE_INPUT,
        ),
        Field("trait_source", "Source", _only(_TRAIT)),
        Field("timing", "Timing", offers=lambda timing, x: timing in SPELL_TIMINGS or not is_a(x, _SPELL)),
        Field("cooldown", "Cooldown", lambda *x: x[0].timing is not Timing.PASSIVE or _has_cooldown(*x)),
        Field("uses", "Uses per cooldown", lambda *x: _has_cooldown(*x) and not x[0].uses_by_level),
    ),
    Field(
        "uses_by_level", "Uses by level", lambda *x: _has_cooldown(*x) and in_a_skill(*x), control=ScaleInput
    ),
    _DESCRIPTION,
    "When used",
    use(lambda ability, _: ability.timing is not Timing.PASSIVE),
    "While known",
    parts_field("effects", "Add effect", EFFECT_KINDS, "Bonuses, defences, auras and triggers."),
    "Prerequisites",
    replace(
        parts_field("prerequisites", "Add prerequisite", PREREQUISITE_KINDS, "Anyone can learn it."),
        when=lambda ability, _: ability.prerequisites or not ability.base_action,
    ),
    "Other rules",
    Field(
        "effect_text",
        "Effect",
        blank="Anything that the fields above cannot say. The GM sees it in play.",
        control=MultilineInput,
    ),
    Field(
        "unlocks",
        "What this tier unlocks",
        lambda ability, _: ability.type is _SKILL or ability.unlocks,
        control=WideTextInput,
        rare=True,
    ),
    Field("removed_when", "Removed when", _only(_TRAIT), control=WideTextInput, rare=True),
    _RARE_TAGS,
    Field(
        "base_action",
        "A base action: anyone can use it, and bonuses can name it",
        lambda ability, _: ability.timing is not Timing.PASSIVE,
        rare=True,
    ),
]

_ITEM: Lines = [
    _NAME,
    (
        Field("category", "Category"),
        Field("weight", "Weight (WU)"),
        Field("value", "Value (coins)"),
        Field("rarity", "Rarity", control=_RARITY_INPUT),
    ),
    _DESCRIPTION,
    _TAGS,
    Field(
        "slots",
        "Equipment slots",
        blank="No slot",
        tip="An item with slots works only while equipped.",
        control=SlotsInput,
    ),
    (
        Field("equip_actions", "Actions to equip", lambda item, _: item.slots, "Free"),
        Field(
            "plain_name",
            "Name until identified",
            blank="Known at sight",
            tip="Players see only this name until you identify the item.",
        ),
        Field(
            "cursed",
            "Cursed",
            lambda item, _: item.slots and not item.consumable,
            tip="Once equipped, it will not come off.",
        ),
    ),
    "When used",
    use(),
    (
        Field("charges", "Charges", lambda item, _: item.use and not item.consumable, "No limit"),
        Field("recharge", "Recharge", lambda item, _: item.charges, tip="When all its charges come back."),
        Field("consumable", "Consumed when used", lambda item, _: item.use and not item.charges),
    ),
    "While equipped",
    parts_field("effects", "Add effect", EFFECT_KINDS, "Armour, bonuses, granted abilities."),
]

_EMBLEM = Field("emblem", "Emblem", control=EmblemInput)
_RACE: Lines = [
    _NAME,
    (Field("size", "Size"), _EMBLEM),
    _DESCRIPTION,
    _TAGS,
    Field(
        "traits",
        "Traits",
        offers=_only(_TRAIT),
        noun="trait",
        tip="Natural weapons and armour are traits too.",
    ),
    Field("ranges", "Starting stat ranges", control=StatRangesInput),
    Field("slots", "Equipment slots", control=SlotsInput),
]


_LEVEL_COLUMNS = (
    TableColumn("Level", "level"),
    TableColumn(
        "Abilities",
        "abilities",
        lambda c, x: gain_text(c, en.LevelGain(abilities=x.abilities)),
        read=read_abilities,
        words=lambda campaign: [each.name for each in campaign.entries(Ability)],
    ),
    TableColumn(
        "Stat bonuses",
        "stats",
        lambda c, x: gain_text(c, en.LevelGain(stats=x.stats)),
        read=lambda _, text: read_stats(text),
    ),
    TableColumn("Unlocks tier", "unlocks_tier", lambda _, gain: str(gain.unlocks_tier or "")),
)
_LEVELS = partial(LevelTableInput, columns=_LEVEL_COLUMNS)
_CLASS: Lines = [
    _NAME,
    _EMBLEM,
    replace(_DESCRIPTION, label="Purpose", blank="What the class is for."),
    Field("primary_stats", "Primary stats", noun="stat"),
    Field("minimums", "Recommended minimums", control=partial(StatNumbersInput, start=10)),
    "Level table",
    Field(
        "table",
        "Add level",
        blank="Click a cell and type, as in “Smite, Bless” or “+1 STR”.",
        control=_LEVELS,
    ),
    _RARE_TAGS,
]

_CONDITION: Lines = [
    _NAME,
    (
        Field("duration", "Default duration"),
        Field("role", "Caused by the action", blank="None"),
        _EMBLEM,
        Field("buff", "Beneficial (a buff)"),
    ),
    _DESCRIPTION,
    Field("stacking", "Stacks"),
    Field("ends_on", "Also ends on", blank="Nothing else", noun="ending"),
    "While it lasts",
    parts_field("effects", "Add effect", EFFECT_KINDS, "Penalties, bonuses, damage each round."),
    _RARE_TAGS,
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
_LEARNED = partial(EntryRowsInput, name="Abilities", columns=_ABILITY_COLUMNS, new=Learned)
_GEAR = partial(EntryRowsInput, name="Gear", columns=_GEAR_COLUMNS, new=lambda id: Possession(new_id(), id))
_CLASSES = partial(EntryRowsInput, name="Classes", columns=_CLASS_COLUMNS, new=ClassLevel)
_CREATURE: Lines = [
    _NAME,
    (
        Field("size", "Size", blank="From race"),
        Field("race_id", "Race", blank="None"),
        Field("type", "Kind"),
        _EMBLEM,
        Field("portrait_id", "Picture", control=PortraitInput),
    ),
    Field("stats", "Stats", control=StatsInput),
    replace(_DESCRIPTION, name="story", blank="How it looks, and how it fights."),
    replace(_TAGS, tip=f"{_TAGS.tip} It has its race’s too."),
    "Attacks and abilities",
    Field("learned", "Add ability", blank="Claws and bites are traits.", control=_LEARNED),
    "Gear",
    Field("possessions", "Add item", control=_GEAR),
    "Classes",
    Field("classes", "Add class", control=_CLASSES),
    Field("notes", "GM’s notes", control=MultilineInput),
]

_EXAMPLE_ROWS = "1-3 Nothing stirs\n4-5 1d4 wolves\n6 A dagger and 2d6 coin"
_ROLL_TABLE: Lines = [
    _NAME,
    Field("rows", "Rows", blank=_EXAMPLE_ROWS, control=RowsInput, also=("heading",)),
    _DESCRIPTION,
    _RARE_TAGS,
]

LINES: dict[type, Lines] = {
    Ability: _ABILITY, Item: _ITEM, en.Race: _RACE, en.RollTable: _ROLL_TABLE,
    en.CharacterClass: _CLASS, en.Condition: _CONDITION, Entity: _CREATURE,
}  # fmt: skip
