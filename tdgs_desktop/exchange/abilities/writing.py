"""An ability as the fields of a template. Reading them gives the same ability back."""

from tdgs_desktop.exchange.abilities.bonuses import bonus_fields
from tdgs_desktop.exchange.abilities.fields import read_ability
from tdgs_desktop.exchange.abilities.prerequisites import prerequisite_line
from tdgs_desktop.exchange.extra_field import by_names, filled_out
from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import StatBonus
from tdgs_desktop.rules.model.entries import Ability, AbilityType, SkillRequired, SpellRequired
from tdgs_desktop.rules.model.outcomes import Damage

COLUMNS = (
    "Name", "Type", "Tier", "Line", "Magic Type", "Source", "Timing", "Cooldown", "Description",
    "Prerequisites", "Effect", "Stat Bonus", "Applies To", "Scaling", "Unlocks At Tier", "Removed When",
    "Your Stat", "Their Stat", "Range", "Area", "Damage", "Damage Type", "Tags", "Extra",
)  # fmt: skip


def ability_fields(campaign: Campaign, ability: Ability) -> dict[str, str]:
    ability = by_names(campaign, ability)
    use, active = ability.use, ability.timing is not Timing.PASSIVE
    builds_on_others = any(isinstance(x, SkillRequired | SpellRequired) for x in ability.prerequisites)
    always: dict[str, str] = {
        "Name": ability.name,
        "Type": ability.type,
        "Tier": str(ability.tier or ""),
        "Line": ability.line or ("None" if builds_on_others else ""),
        "Magic Type": ability.magic or "",
        "Source": ability.trait_source or "",
        "Timing": ability.timing,
        "Cooldown": ability.cooldown,
        "Description": ability.description.strip(),
        "Effect": ability.effect_text.strip(),
        "Unlocks At Tier": ability.unlocks.strip(),
        "Removed When": ability.removed_when.strip(),
        "Tags": "; ".join(ability.tags),
    }
    optional = [{"Prerequisites": "\n".join(map(prerequisite_line, ability.prerequisites))}]
    if ability.effects and isinstance(bonus := ability.effects[0], StatBonus):
        optional.append(bonus_fields(bonus, ability.type is AbilityType.SKILL))
    if active:
        always |= {"Your Stat": use.your_stat or "", "Their Stat": use.their_stat or ""}
        always |= {"Range": use.range, "Area": use.area}
        if use.outcomes and isinstance(damage := use.outcomes[0], Damage):
            optional.append({"Damage": damage.amount, "Damage Type": damage.damage_type})
    return filled_out(ability, always, optional, read_ability)
