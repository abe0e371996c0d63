"""What a class is for, told from what its first abilities do, and which classes suit some stats."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from statistics import mean

from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.stats import POWER_STATS, Stat
from tdgs_desktop.rules.creation.plan import unmet_minimums
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import RollBonus, StatBonus
from tdgs_desktop.rules.model.entries import Ability, CharacterClass
from tdgs_desktop.rules.model.outcomes import Heal


class Role(StrEnum):
    WARRIOR = "Warrior"
    ARCHER = "Archer"
    CASTER = "Spellcaster"
    HEALER = "Healer"
    ROGUE = "Rogue"
    TALKER = "Talker"
    ALL_ROUNDER = "All-rounder"


_ROLES = {
    BaseAction.MELEE: Role.WARRIOR,
    BaseAction.RANGED: Role.ARCHER,
    **dict.fromkeys((BaseAction.CAST_ARCANE, BaseAction.CAST_DIVINE), Role.CASTER),
    **dict.fromkeys((BaseAction.HIDE, BaseAction.PICK_LOCK, BaseAction.DISABLE_TRAP), Role.ROGUE),
    **dict.fromkeys((BaseAction.PERSUADE, BaseAction.DECEIVE, BaseAction.INTIMIDATE), Role.TALKER),
}


def role_of(campaign: Campaign, character_class: CharacterClass) -> Role:
    """A class that starts with healing is a healer. Any other is what most of its first abilities help."""
    first = min((x for x in character_class.table if x.abilities), key=lambda x: x.level, default=None)
    votes: Counter[Role] = Counter()
    for ability in (campaign.entry(Ability, id) for id in (first.abilities if first else ())):
        use = ability.in_play
        if use and any(isinstance(each, Heal) and not each.on_self for each in use.outcomes):
            return Role.HEALER
        helped = [use.action] if use and use.action else []
        for effect in ability.effects:
            if isinstance(effect, StatBonus | RollBonus) and not (
                effect.defending if isinstance(effect, StatBonus) else effect.incoming
            ):
                helped += effect.actions
        votes.update(list(dict.fromkeys(_ROLES[each] for each in helped if each in _ROLES)))
    return max(votes, key=votes.__getitem__, default=Role.ALL_ROUNDER)


def main_stats(character_class: CharacterClass) -> list[Stat]:
    """The stats that a class lives by, the chief one first. Never empty."""
    named = (*character_class.primary_stats, *character_class.minimums)
    return [stat for stat in dict.fromkeys(named) if stat in POWER_STATS] or [Stat.CON]


def fit(character_class: CharacterClass, stats: dict[Stat, int]) -> float:
    """The mean of a class's main stats, in which the chief one counts twice."""
    main = main_stats(character_class)
    return mean(stats[stat] for stat in (main[0], *main))


def suiting(classes: Iterable[CharacterClass], stats: dict[Stat, int]) -> list[CharacterClass]:
    """The one or two classes that use a character's best stats. None, if no stat stands out."""
    usual = mean(stats[stat] for stat in POWER_STATS)
    able = (each for each in classes if not unmet_minimums(each, stats) and fit(each, stats) > usual)
    best = sorted(able, key=lambda each: -fit(each, stats))[:2]
    return [each for each in best if fit(each, stats) >= fit(best[0], stats) - 1]
