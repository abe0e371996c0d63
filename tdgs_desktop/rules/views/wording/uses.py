"""A use in words: its labelled facts, and a sentence for each thing that it does."""

from collections.abc import Iterator

from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.sums import signed
from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.core.words import counted, listed
from tdgs_desktop.rules.grid.areas import Shape, parse_area
from tdgs_desktop.rules.model import outcomes as out
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.rules.model.parts import Catches, LeaveZone
from tdgs_desktop.rules.model.use import Range, Trigger, Use
from tdgs_desktop.rules.sheet.actions import Action, harms
from tdgs_desktop.rules.sheet.requirements import only_when_text
from tdgs_desktop.rules.views.wording.outcomes import TARGET, YOU
from tdgs_desktop.rules.views.wording.parts import outcome_text
from tdgs_desktop.rules.views.wording.phrases import (
    damage_text,
    sentence,
)

Fact = tuple[str, str]
_NAME_THE_TARGET = (out.Damage, out.Inflict, out.Transform, LeaveZone)


def range_text(use: Use) -> str:
    if use.with_weapon and not use.area:
        return "Weapon’s range"
    if use.max_squares is None or use.range is Range.SELF:
        return use.range
    squares = counted(use.max_squares, "square")
    return squares if use.range is Range.LONG else f"{use.range}, up to {squares}"


def area_text(notation: str) -> str:
    """An area in words, such as `Circle, radius 3`."""
    try:
        area = parse_area(notation)
    except Refusal:
        return notation
    words = {
        Shape.CIRCLE: f"Circle, radius {area.length}",
        Shape.CONE: f"Cone, {area.length} long",
        Shape.LINE: f"Line, {area.length} long" + f", {area.width} wide" * (area.width > 1),
        Shape.RECTANGLE: f"Rectangle, {area.width} by {area.length}",
    }
    return words[area.shape]


def area_fact(use: Use) -> str:
    return area_text(use.area) + ("" if use.catches is Catches.EVERYONE else f"; {use.catches.lower()}")


def use_facts(use: Use, timing: Timing = Timing.ACTION) -> list[Fact]:
    facts: list[Fact] = []
    if timing is Timing.INTERRUPT:
        facts.append(("Trigger", use.trigger))
    if timing is Timing.INSTANT:
        facts.append(("Instant REF", "Your own" if use.instant_ref is None else str(use.instant_ref)))
    if use.range is not Range.SELF or timing is not Timing.INTERRUPT:
        facts.append(range_fact(use))
    if use.area:
        facts.append(("Area", area_fact(use)))
    if use.rolled or use.with_weapon:
        facts.append(roll_fact(use))
    if use.costs:
        facts.append(("Costs", ", ".join(f"{pool} in {structure}" for structure, pool in use.costs.items())))
    return facts


def range_fact(use: Use) -> Fact:
    return "Range", range_text(use)


def roll_fact(use: Use) -> Fact:
    bonus = f", {signed(use.hit_bonus)}" if use.hit_bonus else ""
    return "Roll", f"{use.yours or '…'} against {use.theirs or 'a difficulty'}{bonus}"


def recipient(campaign: Campaign, use: Use, timing: Timing = Timing.ACTION) -> str:
    """To whom its outcomes go. An Interrupt that rolls or harms is turned on whoever set it off."""
    if use.area:
        return TARGET
    if timing is Timing.INTERRUPT and (use.rolled or harms(campaign, Action("", "", use))):
        return "the caster" if use.trigger is Trigger.SPELL else "the attacker"
    return YOU if use.range is Range.SELF and not use.rolled else TARGET


def use_lines(campaign: Campaign, use: Use, level: int | None = None, whom: str = "") -> list[str]:
    """A sentence for each thing that a use does.

    `whom` is the use's `recipient`, which is needed where it may be an Interrupt.
    """
    whom = whom or recipient(campaign, use)
    every = [each for each in use.outcomes if isinstance(each, out.Damage) and not each.on_self]
    # The stat goes with the damage that always counts, or with the first if none does.
    damages = [each for each in every if not each.only_when] or ([] if use.with_weapon else every[:1])
    lines = [sentence(only_when_text(campaign, use.only_when))] if use.only_when else []
    if damages or use.with_weapon:
        required = only_when_text(campaign, damages[0].only_when) if damages else ""
        lines.append(sentence(", ".join(filter(None, (_damage(use, damages, level, whom), required)))))
    for each in use.outcomes:
        if isinstance(each, out.Damage) and each in every and each not in damages and whom == TARGET:
            amount = damage_text(each.amount, each.by_level, each.damage_type, level)
            lines.append(
                sentence(f"deals an extra {amount} damage, {only_when_text(campaign, each.only_when)}")
            )
        elif each not in damages:
            named = TARGET if whom == YOU and not isinstance(each, _NAME_THE_TARGET) else whom
            lines.append(outcome_text(campaign, each, level, named, area=bool(use.area)))
    return lines + [sentence(each) for each in _special_rules(use)]


def conditional_damage_text(campaign: Campaign, damage: out.Damage, level: int | None) -> str:
    """What qualifies a total that includes some damage with an "only when"."""
    amount = damage_text(damage.amount, damage.by_level, damage.damage_type, level)
    return f"The total includes {amount} damage that is dealt {only_when_text(campaign, damage.only_when)}."


def ability_use_lines(campaign: Campaign, ability: Ability, level: int | None) -> list[str]:
    use = ability.in_play
    return use_lines(campaign, use, level, recipient(campaign, use, ability.timing)) if use else []


def _damage(use: Use, damages: list[out.Damage], level: int | None, whom: str) -> str:
    parts = [damage_text(each.amount, each.by_level, each.damage_type, level) for each in damages]
    if use.with_weapon:
        return "an attack with your weapon" + (f", for an extra {listed(parts)} damage" if parts else "")
    if use.adds_stat and use.yours:
        bare = damages[0].amount.strip() == "0" and not damages[0].by_level
        parts[0] = f"{use.yours} {damages[0].damage_type}".strip() if bare else f"{use.yours} + {parts[0]}"
    victim = f" to {whom}" * (whom != TARGET)
    return f"deals {listed(parts)} damage{victim}" + ", or half on a miss" * use.half_on_miss


def _special_rules(use: Use) -> Iterator[str]:
    if use.scatter:
        yield "a miss scatters" + ", and you roll against each creature in the area" * use.area_rolls
    if use.splash:
        yield f"can splash anyone within {counted(use.splash, 'square')} of its path"
    if use.fuse:
        rolls = f"rolls {use.roll_distance} squares after a miss, and " if use.roll_distance else ""
        later = "the next round" if use.fuse == 1 else f"the round {use.fuse} rounds later"
        yield f"{rolls}goes off at the end of {later}"
    if use.critical_percent != Use.critical_percent:
        yield f"a critical hit adds {use.critical_percent}% damage for each point on its d4"
    if use.concentration:
        yield "needs concentration"
