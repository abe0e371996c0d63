"""The editor of each kind of entry, and of a creature."""

from dataclasses import replace
from functools import partial
from typing import Any

from tdgs_desktop.rules.core.time import Cooldown, Timing
from tdgs_desktop.rules.model import entries as en
from tdgs_desktop.rules.model.entity import ClassLevel, Entity, Learned, Possession
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Item
from tdgs_desktop.rules.validation.combinations import SPELL_TIMINGS
from tdgs_desktop.rules.validation.limits import MAX_CLASS_LEVEL
from tdgs_desktop.ui.library.fields.common import ABILITY, LEVEL, STAT, in_a_skill, is_a
from tdgs_desktop.ui.library.fields.effects import effects
from tdgs_desktop.ui.library.fields.uses import use
from tdgs_desktop.ui.library.form.choosing import Chips, Reference
from tdgs_desktop.ui.library.form.control import Field, Test
from tdgs_desktop.ui.library.form.form import Lines
from tdgs_desktop.ui.library.form.parts import PartKind, Parts
from tdgs_desktop.ui.library.form.portrait import Portrait
from tdgs_desktop.ui.library.form.simple import (
    Lasting,
    OneOf,
    Prose,
    Sentence,
    Suggested,
    Tick,
    Title,
    Weight,
    Whole,
    Words,
)
from tdgs_desktop.ui.library.form.tables import Ranges, Scale, Slots, StatFigures, Stats
from tdgs_desktop.workspace.workspace import new_id

_NAME = Field("name", "Name", Title)
_DESCRIPTION = Field("description", "Description", Prose, blank="What it is, in a line or two.")
_SKILL, _SPELL, _TRAIT = AbilityType


def _only(*kinds: AbilityType) -> Test:
    return lambda ability, _: ability.type in kinds


def _parts(name: str, label: str, advice: str, *kinds: PartKind) -> Field:
    return Field(name, label, partial(Parts, kinds=kinds), blank=advice)


def _bare(*fields: Field) -> list[Field]:
    return [replace(each, bare=True) for each in fields]


def _counted(ability: Ability, _: Any) -> bool:
    return ability.cooldown is not Cooldown.NONE


PREREQUISITE_KINDS = (
    PartKind(
        en.SkillRequired, "A skill", [(Field("ability_id", "Skill", Reference, allow=_only(_SKILL)), LEVEL)]
    ),
    PartKind(en.StatRequired, "A stat", [(STAT, Field("value", "At least", Whole))]),
    PartKind(
        en.TierRequired,
        "A tier in this line",
        [Field("tier", "Tier needed", Whole)],
        new=lambda ability: en.TierRequired(max(1, ability.tier - 1)),
        offered=lambda ability: not is_a(ability, _TRAIT),
    ),
    PartKind(
        en.SpellRequired,
        "A spell",
        [
            (
                Field("ability_id", "Spell", Reference, allow=_only(_SPELL)),
                Field("any_tier", "Or any of its line", Tick),
            )
        ],
    ),
    PartKind(en.Narrative, "Something in the story", [Field("text", "The GM confirms that", Sentence)]),
)

_ABILITY: Lines = [
    _NAME,
    (
        Field("type", "Type", OneOf),
        Field("tier", "Tier", Whole, _only(_SKILL, _SPELL)),
        Field("magic", "Magic", OneOf, _only(_SPELL)),
        Field(
            "line",
            "Line",
            partial(Suggested, words=lambda campaign: (each.line for each in campaign.entries(Ability))),
            _only(_SKILL, _SPELL),
            "None",
            "Abilities of one line build on each other.",
        ),
        Field("trait_source", "Source", OneOf, _only(_TRAIT)),
        Field(
            "timing", "Timing", OneOf, allow=lambda timing, x: timing in SPELL_TIMINGS or not is_a(x, _SPELL)
        ),
        Field("cooldown", "Cooldown", OneOf, lambda *x: x[0].timing is not Timing.PASSIVE or _counted(*x)),
        Field("uses", "Uses", Whole, lambda *x: _counted(*x) and not x[0].uses_by_level),
    ),
    Field("uses_by_level", "Uses by level", Scale, lambda *x: _counted(*x) and in_a_skill(*x)),
    _DESCRIPTION,
    "When used",
    use(lambda ability, _: ability.timing is not Timing.PASSIVE),
    "While known",
    effects("Bonuses, defences and the like."),
    "Prerequisites",
    _parts("prerequisites", "Add prerequisite", "Anyone can learn it.", *PREREQUISITE_KINDS),
    "In words",
    Field(
        "effect_text",
        "Effect",
        Prose,
        blank="Anything that the fields above cannot say. The GM sees it in play.",
    ),
    Field(
        "unlocks",
        "What this tier unlocks",
        Sentence,
        lambda ability, _: ability.type is _SKILL or ability.unlocks,
    ),
    Field("removed_when", "Removed when", Sentence, _only(_TRAIT)),
]

_ITEM: Lines = [
    _NAME,
    (
        Field("category", "Category", OneOf),
        Field("weight", "Weight", Weight),
        Field("value", "Value", Whole),
        Field("rarity", "Rarity", partial(Suggested, words=lambda c: (x.rarity for x in c.entries(Item)))),
    ),
    _DESCRIPTION,
    Field(
        "slots", "Slots", Slots, blank="None: carried", tip="An item with slots works only while equipped."
    ),
    Field("equip_actions", "Actions to equip", Whole, lambda item, _: item.slots, "Free"),
    "When used",
    use(),
    Field("consumable", "Using it uses it up", Tick, lambda item, _: item.use),
    "While equipped",
    effects("Armour, bonuses, granted abilities."),
]

_RACE: Lines = [
    _NAME,
    Field("size", "Size", OneOf),
    _DESCRIPTION,
    Field("traits", "Traits", Chips, allow=_only(_TRAIT), tip="Natural weapons and armour are traits too."),
    Field("ranges", "Starting stats", Ranges),
    Field("slots", "Slots", Slots),
]


def _next_row(table: tuple[en.LevelGain, ...]) -> en.LevelGain:
    last = max((gain.level for gain in table), default=0)
    return en.LevelGain(min(MAX_CLASS_LEVEL, last // 10 * 10 + 10) if table else 1)


_CLASS: Lines = [
    _NAME,
    replace(_DESCRIPTION, label="Purpose", blank="What the class is for."),
    Field("primary_stats", "Primary stats", Chips),
    Field("minimums", "Recommended minimums", StatFigures),
    "Level table",
    _parts(
        "table",
        "Add level",
        "What each level gives.",
        PartKind(
            en.LevelGain,
            "Level row",
            [
                _bare(
                    Field("level", "Level", Whole),
                    Field("unlocks_tier", "Unlocks tier", Whole, blank="No new tier"),
                ),
                Field(
                    "abilities", "Abilities", Chips, tip="A skill gains a level; a spell or trait is learned."
                ),
                Field("stats", "Stat bonuses", StatFigures),
            ],
            new=lambda record: _next_row(record.table),
        ),
    ),
]

_CONDITION: Lines = [
    _NAME,
    (
        Field("duration", "Usually lasts", Lasting),
        Field("role", "Caused by the action", OneOf, blank="None"),
        Field("buff", "A buff", Tick),
    ),
    _DESCRIPTION,
    Field("stacking", "Stacks", OneOf),
    Field("ends_on", "Also ends on", Chips, blank="Nothing else"),
    "While it lasts",
    effects("Penalties, bonuses, damage each round."),
]

_CREATURE: Lines = [
    _NAME,
    (
        Field("size", "Size", OneOf, blank="As its race"),
        Field("race_id", "Race", Reference, blank="None"),
        Field("type", "Kind", Words),
        Field("portrait_id", "Picture", Portrait),
    ),
    Field("stats", "Stats", Stats),
    replace(_DESCRIPTION, name="story", blank="How it looks, and how it fights."),
    "Attacks and abilities",
    _parts("learned", "Add ability", "Claws and bites are traits.", PartKind(
        Learned, "Ability row", [_bare(ABILITY, LEVEL)], new=lambda _: Learned("")
    )),
    "Gear",
    _parts("possessions", "Add item", "", PartKind(
        Possession,
        "Item row",
        [_bare(
            Field("item_id", "Item", Reference, lambda part, _: not part.name),
            Field("name", "Item", Words, lambda part, _: part.name),
            Field("quantity", "Quantity", Whole),
            Field("equipped", "Equipped", Tick, lambda part, _: part.item_id),
        )],
        new=lambda _: Possession(new_id()),
    )),
    "Classes",
    _parts("classes", "Add class", "", PartKind(
        ClassLevel,
        "Class row",
        [_bare(Field("class_id", "Class", Reference), Field("level", "Level", Whole))],
        new=lambda _: ClassLevel(""),
    )),
    Field("notes", "GM’s notes", Prose),
]  # fmt: skip

LINES: dict[type, Lines] = {
    Ability: _ABILITY, Item: _ITEM, en.Race: _RACE,
    en.CharacterClass: _CLASS, en.Condition: _CONDITION, Entity: _CREATURE,
}  # fmt: skip
