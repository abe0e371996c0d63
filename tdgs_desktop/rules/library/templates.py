"""What a new ability, item or condition starts from."""

from dataclasses import replace
from typing import Any

from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Cooldown, Duration, Lasts, Timing
from tdgs_desktop.rules.library.editing import LibraryRecord
from tdgs_desktop.rules.model.effects import Armour, RollBonus
from tdgs_desktop.rules.model.entries import (
    Ability,
    AbilityType,
    Condition,
    Item,
    ItemCategory,
    Magic,
    TraitSource,
)
from tdgs_desktop.rules.model.outcomes import Damage, Guard, Inflict, Summon
from tdgs_desktop.rules.model.parts import Aura
from tdgs_desktop.rules.model.use import Range, Trigger, Use
from tdgs_desktop.rules.validation.placement import Holders
from tdgs_desktop.rules.validation.references import references

_STRIKE = Use(BaseAction.MELEE, rolled=True, range=Range.MELEE, outcomes=(Damage("2", "Slashing"),))
_TRAIT: dict[str, Any] = {"type": AbilityType.TRAIT, "tier": None, "trait_source": TraitSource.RACIAL}
_SPELL: dict[str, Any] = {"type": AbilityType.SPELL, "magic": Magic.ARCANE, "timing": Timing.ACTION}


def _ability(what: str, **fields: Any) -> Ability:
    return Ability(id="", name=f"New {what}", **fields)


_ATTACK = Use(BaseAction.MELEE, rolled=True, with_weapon=True, range=Range.MELEE, outcomes=(Damage("1d6"),))
_BLAST = Use(
    rolled=True, their_stat=Stat.REF, range=Range.RANGED, area="Cir2", outcomes=(Damage("2d6", "Fire"),)
)
# The usual kinds of ability, each ready to play but for the condition or creature that it names.
PATTERNS = (
    _ability("attack", timing=Timing.ACTION, use=_ATTACK),
    _ability("area", cooldown=Cooldown.SCENE, use=_BLAST, **_SPELL),
    _ability("buff", cooldown=Cooldown.ROUND, use=Use(range=Range.MELEE, outcomes=(Inflict(),)), **_SPELL),
    _ability(
        "defence",
        timing=Timing.INTERRUPT,
        cooldown=Cooldown.ROUND,
        use=Use(trigger=Trigger.MELEE, outcomes=(Guard(2),)),
    ),
    _ability("aura", effects=(Aura(effects=(RollBonus(1),)),)),
    _ability("summons", cooldown=Cooldown.SCENE, use=Use(range=Range.RANGED, outcomes=(Summon(),)), **_SPELL),
)
ABILITIES = (
    _ability("skill"),
    _ability("spell", cooldown=Cooldown.ROUND, use=Use(rolled=True, range=Range.RANGED), **_SPELL),
    _ability("trait", **_TRAIT),
    _ability("natural attack", timing=Timing.ACTION, use=_STRIKE, **_TRAIT),
    _ability(
        "base action",
        timing=Timing.ACTION,
        base_action=True,
        use=Use(rolled=True, your_stat=Stat.STR, their_stat=Stat.STR, range=Range.MELEE),
    ),
)
ITEMS = (
    Item(id="", name="New item", weight=1),
    Item(id="", name="New weapon", category=ItemCategory.WEAPON, weight=3, slots={"Hand": 1}, use=_STRIKE),
    Item(
        id="",
        name="New armour",
        category=ItemCategory.ARMOUR,
        weight=10,
        slots={"Torso": 1},
        effects=(Armour(10),),
    ),
)
NEW_CONDITION = Condition(id="", name="New condition", duration=Duration(Lasts.SCENE))


def condition_for(name: str, holders: Holders) -> Condition:
    """A new condition for the last of these parts to name. One that nobody would resist starts as a buff."""
    *_, holder, part = holders
    unrolled = isinstance(holder, Use) and not (holder.rolled or holder.with_weapon)
    buff = isinstance(part, Inflict) and not part.save and (part.on_self or unrolled)
    return replace(NEW_CONDITION, name=name or NEW_CONDITION.name, buff=buff)


def fit_start(template: LibraryRecord) -> LibraryRecord:
    """A template as it can be saved: without the outcomes whose condition or creature is yet to be named."""
    if not isinstance(template, Ability):
        return template
    finished = tuple(each for each in template.use.outcomes if all(id for _, id in references(each)))
    return replace(template, use=replace(template.use, outcomes=finished))
