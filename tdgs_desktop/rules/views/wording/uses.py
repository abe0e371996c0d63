"""A use in words: its labelled facts, and a sentence for each thing that it does."""

from collections.abc import Iterator
from dataclasses import replace
from typing import assert_never

from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.sums import signed
from tdgs_desktop.rules.core.time import Lasts, Timing
from tdgs_desktop.rules.core.words import counted, listed
from tdgs_desktop.rules.grid.areas import Shape, parse_area
from tdgs_desktop.rules.model import outcomes as out
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import Regeneration
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.rules.model.parts import Catches, Outcome
from tdgs_desktop.rules.model.use import Range, Use
from tdgs_desktop.rules.views.wording.phrases import (
    condition_phrase,
    damage_text,
    duration_text,
    figure,
    name_of,
    sentence,
)

Fact = tuple[str, str]


def range_text(use: Use) -> str:
    if use.with_weapon and not use.area:
        return "Weapon’s range"
    if use.max_squares is None or use.range is Range.SELF:
        return use.range
    squares = counted(use.max_squares, "square")
    return squares if use.range is Range.LONG else f"{use.range}, up to {squares}"


def area_text(notation: str) -> str:
    """An area in words, such as `Circle, radius 3 (Cir3)`."""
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
    return f"{words[area.shape]} ({notation})"


def area_fact(use: Use) -> str:
    return area_text(use.area) + ("" if use.catches is Catches.EVERYONE else f"; {use.catches.lower()}")


def use_facts(use: Use, timing: Timing = Timing.ACTION) -> list[Fact]:
    facts: list[Fact] = []
    if timing is Timing.INTERRUPT:
        facts.append(("Trigger", use.trigger))
    if timing is Timing.INSTANT:
        facts.append(("Instant REF", "Your own" if use.instant_ref is None else str(use.instant_ref)))
    if use.range is not Range.SELF or timing is not Timing.INTERRUPT:
        facts.append(("Range", range_text(use)))
    if use.area:
        facts.append(("Area", area_fact(use)))
    if use.rolled or use.with_weapon:
        bonus = f", {signed(use.hit_bonus)}" if use.hit_bonus else ""
        facts.append(("Roll", f"{use.yours or '…'} against {use.theirs or 'a difficulty'}{bonus}"))
    if use.costs:
        facts.append(("Costs", ", ".join(f"{pool} in {structure}" for structure, pool in use.costs.items())))
    return facts


def use_lines(campaign: Campaign, use: Use, level: int | None = None) -> list[str]:
    damages = [each for each in use.outcomes if isinstance(each, out.Damage)]
    lines = [sentence(_damage(use, damages, level))] if damages or use.with_weapon else []
    own = use.range is Range.SELF and not (use.area or use.rolled)
    others = (replace(x, on_self=True) if own and isinstance(x, out.Inflict) else x for x in use.outcomes)
    lines += [outcome_text(campaign, each, level) for each in others if each not in damages]
    return lines + [sentence(each) for each in _special_rules(use)]


def outcome_text(campaign: Campaign, outcome: Outcome, level: int | None = None) -> str:
    return sentence(_clause(campaign, outcome, level))


def _damage(use: Use, damages: list[out.Damage], level: int | None) -> str:
    parts = [damage_text(each.amount, each.by_level, each.damage_type, level) for each in damages]
    if use.with_weapon:
        return "an attack with your weapon" + (f", for an extra {listed(parts)} damage" if parts else "")
    if use.adds_stat and use.yours:
        bare = damages[0].amount.strip() == "0" and not damages[0].by_level
        parts[0] = f"{use.yours} {damages[0].damage_type}".strip() if bare else f"{use.yours} + {parts[0]}"
    return f"deals {listed(parts)} damage" + ", or half on a miss" * use.half_on_miss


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


def _clause(campaign: Campaign, outcome: Outcome, level: int | None) -> str:
    match outcome:
        case out.Damage(amount, damage_type, by_level):
            return f"deals {damage_text(amount, by_level, damage_type, level)} damage"
        case out.Heal(percent, revives):
            return f"heals {percent}% of maximum HP" + ", and can raise the dead" * revives
        case out.Inflict():
            return _inflict(campaign, outcome)
        case out.Cure(id):
            return "ends every debuff" if id is None else f"ends {condition_phrase(campaign, id)}"
        case out.Bestow(id, lent, duration):
            return (
                f"gives {name_of(campaign, id)}{f' at level {lent}' * (lent > 1)} {duration_text(duration)}"
            )
        case out.Force(how, squares):
            verb = {out.Forcing.PUSH: "pushes", out.Forcing.PULL: "pulls", out.Forcing.SLIDE: "slides"}[how]
            return f"{verb} the target {counted(squares, 'square')}"
        case out.Teleport():
            return "you appear on the square that you choose"
        case out.Guard():
            return _guard(outcome, level)
        case out.Negate():
            return "cancels the action that triggered it"
        case _:
            assert_never(outcome)


def _inflict(campaign: Campaign, outcome: out.Inflict) -> str:
    condition = campaign.library.get(outcome.condition_id)
    duration = outcome.duration or (condition.duration if isinstance(condition, Condition) else None)
    who = "you gain" if outcome.on_self else "the target gains"
    text = f"{who} {condition_phrase(campaign, outcome.condition_id)}"
    if outcome.stacks > 1:
        text += f" ×{outcome.stacks}"
    if outcome.strength is not None:
        heals = isinstance(condition, Condition) and any(
            isinstance(x, Regeneration) for x in condition.effects
        )
        text += f" ({outcome.strength}{'%' * heals} each round)"
    if duration and duration.lasts is not Lasts.UNTIL_REMOVED:
        text += f" {duration_text(duration)}"
    return text + (f", unless resisted with {outcome.save}" if outcome.save else "")


def _guard(guard: out.Guard, level: int | None) -> str:
    parts = []
    if guard.defence or guard.by_level:
        parts.append(f"{figure(guard.defence, guard.by_level, level, signed)} to the defending stat")
    if guard.percent or guard.percent_per_level:
        share = guard.percent + guard.percent_per_level * (level or 0)
        growth = f", and {guard.percent_per_level}% more for each level"
        parts.append(f"reduces the damage by {share}%" + growth * bool(guard.percent_per_level and not level))
    return "; ".join(parts) or "gives no protection"
