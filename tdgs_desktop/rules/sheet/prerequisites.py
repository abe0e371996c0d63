"""Whether an entity meets an ability's prerequisites, and why."""

from tdgs_desktop.rules.core.records import Frozen
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import (
    Ability,
    AbilityType,
    ClassRequired,
    Narrative,
    Prerequisite,
    RaceRequired,
    SkillRequired,
    SpellRequired,
    StatRequired,
    TierRequired,
    TraitRequired,
)
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_of


class PrerequisiteStatus(Frozen):
    prerequisite: Prerequisite
    text: str
    met: bool
    has: str  # What the entity has instead.
    waived: bool = False

    @property
    def blocks(self) -> bool:
        return not (self.met or self.waived)

    @property
    def reason(self) -> str:
        return f"Needs {self.text}; {self.has}."


def prerequisite_text(campaign: Campaign, ability: Ability, prerequisite: Prerequisite) -> str:
    def name(id: str) -> str:
        return campaign.library[id].name if id in campaign.library else "?"

    match prerequisite:
        case SkillRequired(id, level):
            return f"{name(id)} at level {level}"
        case StatRequired(stat, value):
            return f"{stat} {value}"
        case TierRequired(tier):
            return f"Tier {tier} in the {ability.line or 'same'} line"
        case SpellRequired(id, any_tier):
            return name(id) + (" (any tier)" if any_tier else "")
        case TraitRequired(id):
            return f"{name(id)} (trait)"
        case RaceRequired(id):
            return f"{name(id)} (race)"
        case ClassRequired(id, level):
            return f"{name(id)} at class level {level}"
        case Narrative(text):
            return text


def prerequisite_statuses(
    campaign: Campaign, entity: Entity, ability: Ability
) -> tuple[PrerequisiteStatus, ...]:
    """How each prerequisite stands. Stats are base stats: gear comes off, and learning is for good."""
    sheet = sheet_of(campaign, entity)
    learned = sheet.held[ability.id].learned if ability.id in sheet.held else None
    return tuple(
        PrerequisiteStatus(
            prerequisite,
            prerequisite_text(campaign, ability, prerequisite),
            *_judge(campaign, entity, sheet, ability, prerequisite),
            waived=learned is not None and prerequisite in learned.waived,
        )
        for prerequisite in ability.prerequisites
    )


def same_line(one: Ability, other: Ability) -> bool:
    return bool(one.line) and one.type is other.type and one.line.casefold() == other.line.casefold()


def _judge(
    campaign: Campaign, entity: Entity, sheet: Sheet, ability: Ability, prerequisite: Prerequisite
) -> tuple[bool, str]:
    # An ability never counts towards its own prerequisites.
    others = (held.ability for id, held in sheet.held.items() if id != ability.id)
    match prerequisite:
        case SkillRequired(id, level):
            has = sheet.held[id].level if id in sheet.held else 0
            return has >= level, f"has level {has}" if has else "does not know it"
        case StatRequired(stat, value):
            has = sheet.base(stat).total
            return has >= value, f"has {stat} {has}"
        case TierRequired(tier):
            has = max((other.tier or 0 for other in others if same_line(ability, other)), default=0)
            return has >= tier, f"has tier {has}" if has else "knows nothing of that line"
        case SpellRequired(id, any_tier):
            spell = campaign.entry(Ability, id)
            met = any(
                other.id == id or (any_tier and other.type is AbilityType.SPELL and same_line(spell, other))
                for other in others
            )
            return met, "knows it" if met else "does not know it"
        case TraitRequired(id):
            return id in sheet.held, "has it" if id in sheet.held else "does not have it"
        case RaceRequired(id):
            return entity.race_id == id, f"is {sheet.race.name}" if sheet.race else "has no race"
        case ClassRequired(id, level):
            has = next((each.level for each in entity.classes if each.class_id == id), 0)
            return has >= level, f"has level {has}" if has else "has no level in that class"
        case Narrative(text):
            met = text in entity.confirmed
            return met, "the GM has confirmed it" if met else "the GM has not confirmed it"
