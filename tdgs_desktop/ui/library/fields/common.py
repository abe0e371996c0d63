"""Fields that several kinds of part share."""

from functools import partial
from typing import Any

from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import Ability, AbilityType
from tdgs_desktop.rules.validation.problem import parts_of
from tdgs_desktop.ui.library.form.chips import EntryInput
from tdgs_desktop.ui.library.form.control import Field
from tdgs_desktop.ui.library.form.numbers import ScaleInput
from tdgs_desktop.ui.library.form.simple import AutocompleteInput, EnumInput, IntInput, ShortTextInput


def is_a(record: Any, kind: AbilityType) -> bool:
    return isinstance(record, Ability) and record.type is kind


def in_a_skill(_: Any, record: Any) -> bool:
    return is_a(record, AbilityType.SKILL)


def unscaled(part: Any, _: Any) -> bool:
    return not part.by_level


def _damage_types(campaign: Campaign) -> set[str]:
    return {
        getattr(part, "damage_type", "") for each in campaign.library.values() for _, part in parts_of(each)
    }


def damage_type(blank: str = "") -> Field:
    return Field("damage_type", "Damage type", partial(AutocompleteInput, words=_damage_types), blank=blank)


STAT = Field("stat", "Stat", EnumInput)
PERCENT = Field("percent", "Percent", IntInput)
SCALING = Field("by_level", "Scaling", ScaleInput, in_a_skill)
DICE = Field("amount", "Damage", ShortTextInput, unscaled, "2d6+1", "A number, dice, or both.")
CONDITION = Field("condition_id", "Condition", EntryInput)
ABILITY = Field("ability_id", "Ability", EntryInput)
LEVEL = Field(
    "level",
    "At level",
    IntInput,
    when_in=lambda part, campaign: is_a(campaign.library.get(part.ability_id), AbilityType.SKILL),
)
