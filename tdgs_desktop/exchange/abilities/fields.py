"""An ability from the fields of a template."""

import re
from dataclasses import replace
from functools import partial

from tdgs_desktop.exchange.abilities.bonuses import Scope, read_bonuses
from tdgs_desktop.exchange.abilities.prerequisites import LABELS, read_prerequisites
from tdgs_desktop.exchange.bundle import FileEntry
from tdgs_desktop.exchange.extra_field import with_extra
from tdgs_desktop.exchange.item_figures import attack_at, read_tags
from tdgs_desktop.exchange.reading import words
from tdgs_desktop.exchange.reading.source_value import Fields, SourceValue
from tdgs_desktop.rules.core.base_actions import ATTACKS, BaseAction
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Cooldown, Timing
from tdgs_desktop.rules.model.effects import DamageBonus, StatBonus
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Magic, StatRequired, TraitSource
from tdgs_desktop.rules.model.outcomes import Damage
from tdgs_desktop.rules.model.use import Range, Use

PROSE = ("Description", "Effect", "Unlocks At Tier", "Unlocks", "Removed When")
FIELDS = (
    "Name", "Type", "Tier", "Line", "Magic Type", "Magic", "Source", "Timing", "Cooldown", *PROSE,
    "Prerequisites", "Prerequisite", *LABELS, "Stat Bonus", "Stat Bonuses", "Bonus Stat", "Value", "Bonus",
    "Bonus Value", "Applies To", "Universal", "Scaling", "Resolution", "Your Stat", "Their Stat", "Range",
    "Area", "Damage", "Damage Type", "Damage Bonus", "Damage Value", "Tags", "Extra",
)  # fmt: skip


def read_ability(source: SourceValue) -> FileEntry:
    found = Fields(source)
    name, kind = found.get("Name").name(), found.get("Type")
    if kind.blank:
        kind.problem("A type is needed: Skill, Spell or Trait.")
    ability = Ability(
        id="",
        name=name,
        type=kind.read(partial(words.member, AbilityType), AbilityType.SKILL),
        cooldown=found.get("Cooldown").choice(Cooldown, Cooldown.NONE),
        line=found.get("Line").optional(words.one_line, ""),
        description=found.get("Description").read(words.prose, ""),
        effect_text=found.get("Effect").read(words.prose, ""),
        unlocks=found.get("Unlocks At Tier", "Unlocks").read(words.prose, ""),
        removed_when=found.get("Removed When").read(words.prose, ""),
        tags=read_tags(found.get("Tags")),
    )
    lists = [("", found.get("Prerequisites", "Prerequisite")), *((each, found.get(each)) for each in LABELS)]
    required, unresolved = read_prerequisites(
        [(label, line) for label, each in lists for line in _lines(each)]
    )
    ability = _of_its_type(replace(ability, prerequisites=tuple(required)), found)
    bonuses, scope = read_bonuses(found, ability.type is AbilityType.SKILL)
    ability = with_extra(_with_mechanics(ability, found, bonuses, scope), found.get("Extra"))
    found.report_unknown()
    # So that a problem found later in the ability's own fields is shown at the right line.
    places = {"Damage Bonus": "effects", "Value": "effects", "Stat Bonus": "effects", "Area": "use"}
    known = {part: each for name, part in places.items() if not (each := found.get(name)).blank}
    applies = found.get("Applies To")
    applies = found.get("Stat Bonus", "Stat Bonuses", "Bonus Stat") if applies.blank else applies
    own = tuple(map(applies.holding, scope.own))
    return FileEntry(
        ability, source.holding(source.value | known), found.get("Line").blank, tuple(unresolved), own
    )


def _lines(source: SourceValue) -> list[SourceValue]:
    if isinstance(source.value, str):
        return [source.holding(part) for part in re.split("[;\n]", source.value)]
    return source.each()


def _of_its_type(ability: Ability, found: Fields) -> Ability:
    tier, magic, origin = found.get("Tier"), found.get("Magic Type", "Magic"), found.get("Source")
    trait, spell = ability.type is AbilityType.TRAIT, ability.type is AbilityType.SPELL
    for source, belongs in ((tier, not trait), (magic, spell), (origin, trait)):
        if not belongs and not words.is_nothing(source.value):
            source.note(f"A {ability.type.lower()} has none, so this was left out.")
    if trait:
        return replace(ability, tier=None, trait_source=origin.choice(TraitSource, None))
    ability = replace(ability, tier=tier.optional(partial(words.level_or_tier, low=1), 1))
    if words.is_nothing(tier.value):
        tier.note("No tier is given, so it is 1.")
    if not spell:
        return ability
    cast_with = words.find_member(Stat, str(found.get("Your Stat").value))
    needed = {each.stat for each in ability.prerequisites if isinstance(each, StatRequired)}
    wise = cast_with is Stat.WIS if cast_with else Stat.WIS in needed and Stat.INT not in needed
    assumed = Magic.DIVINE if wise else Magic.ARCANE
    if words.is_nothing(magic.value):
        magic.note(f"No magic type is given, so it is {assumed}.")
    return replace(ability, magic=magic.choice(Magic, assumed))


def _with_mechanics(ability: Ability, found: Fields, bonuses: list[StatBonus], scope: Scope) -> Ability:
    actions = scope.actions
    dealt, added = found.get("Damage", "Damage Value"), found.get("Damage Bonus")
    amount, extra = dealt.optional(words.dice, ""), added.optional(words.dice, "")
    typed = found.get("Damage Type")
    kind = typed.optional(words.keyword, "")
    if kind and words.is_nothing(dealt.value) and words.is_nothing(added.value):
        typed.problem("There is a damage type, but no damage.")
    timing = found.get("Timing")
    assumed = Timing.ACTION if amount or ability.type is AbilityType.SPELL else Timing.PASSIVE
    if timing.blank and (assumed is Timing.ACTION or ability.cooldown is not Cooldown.NONE):
        timing.note(f"No timing is given, so it is {assumed}.")
    ability = replace(ability, timing=timing.choice(Timing, assumed), effects=tuple(bonuses))
    aiming = [found.get(name) for name in ("Resolution", "Your Stat", "Their Stat", "Range", "Area")]
    if ability.timing is not Timing.PASSIVE:
        outcomes = tuple(Damage(each, kind) for each in (amount, extra) if each)
        use = _use(ability, actions, outcomes, bool(amount), *aiming)
        return replace(ability, use=use)
    for source in aiming:
        if not words.is_nothing(source.value):
            source.note("A Passive ability is never rolled or aimed, so this was left out.")
    actions = actions if actions or scope.own else ATTACKS
    more = (DamageBonus(each, (), kind, actions, own_actions=scope.own) for each in (amount, extra) if each)
    return replace(ability, effects=(*bonuses, *more))


def _use(
    ability: Ability,
    actions: tuple[BaseAction, ...],
    outcomes: tuple[Damage, ...],
    own_damage: bool,
    *aiming: SourceValue,
) -> Use:
    resolution, yours, theirs, reach, area = aiming
    if not words.is_nothing(resolution.value):
        if pair := re.fullmatch(
            r"(?i)(.+?) (?:vs\.?|versus|against) (.+)", resolution.read(words.one_line, "")
        ):
            yours, theirs = resolution.holding(pair[1]), resolution.holding(pair[2])
        else:
            resolution.problem("Write it as “WIS vs REF”, or give Your Stat and Their Stat.")
    difficulty = words.key(str(theirs.value)).startswith("difficulty")
    use = Use(
        your_stat=yours.optional(_stat, None),
        their_stat=None if difficulty else theirs.optional(_stat, None),
        area=area.optional(words.one_line, ""),
        outcomes=outcomes,
    )
    attack = actions[0] if len(actions) == 1 and actions[0] in ATTACKS else None
    stated = reach.choice(Range, None)
    action, rolled = None, bool(use.their_stat or outcomes or difficulty)
    if difficulty:
        pass  # Every action that fits has an opposing stat of its own.
    elif ability.magic:
        action = BaseAction.CAST_DIVINE if ability.magic is Magic.DIVINE else BaseAction.CAST_ARCANE
    elif attack and ability.timing is Timing.ACTION:
        action, rolled = attack, True
    elif outcomes:
        action = (
            attack_at(stated)
            if stated
            else BaseAction.RANGED
            if use.your_stat is Stat.DEX
            else BaseAction.MELEE
        )
    usual = (
        Range.SELF
        if difficulty or not rolled
        else Range.MELEE
        if action is BaseAction.MELEE
        else Range.RANGED
    )
    return replace(
        use,
        action=action,
        rolled=rolled or (action is None and use.your_stat is not None),
        range=stated or usual,
        with_weapon=action in ATTACKS and ability.type is AbilityType.SKILL and not own_damage,
    )


def _stat(value: object) -> Stat:
    return words.member(
        Stat, re.sub(r"(?i)^(?:the )?(?:target|caster)'?s? ", "", words.plain_punctuation(str(value)))
    )
