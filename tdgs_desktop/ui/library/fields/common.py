"""Fields that several kinds of part share."""

from functools import partial
from typing import Any

from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import Ability, AbilityType
from tdgs_desktop.rules.validation.problem import parts_of
from tdgs_desktop.ui.library.form.control import Field
from tdgs_desktop.ui.library.form.numbers import ScaleInput
from tdgs_desktop.ui.library.form.simple import AutocompleteInput, EitherInput, ShortTextInput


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
    return Field(
        "damage_type", "Damage type", blank=blank, control=partial(AutocompleteInput, words=_damage_types)
    )


def either(name: str, label: str, no: str, yes: str) -> Field:
    return Field(name, label, control=partial(EitherInput, words=lambda _: (no, yes)))


STAT = Field("stat", "Stat")
PERCENT = Field("percent", "Percent")
SCALING = Field("by_level", "Scaling", in_a_skill, control=ScaleInput)
DICE = Field("amount", "Damage", unscaled, "2d6+1", "A number, dice, or both.", control=ShortTextInput)
CONDITION = Field("condition_id", "Condition")
ABILITY = Field("ability_id", "Ability")
LEVEL = Field(
    "level",
    "At level",
    when_in=lambda part, campaign: is_a(campaign.library.get(part.ability_id), AbilityType.SKILL),
)
