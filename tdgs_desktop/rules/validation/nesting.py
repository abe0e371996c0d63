"""Problems in requirements, and in the parts that hold others: zones, auras and triggers."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tdgs_desktop.rules.model.effects import CreationPoints
from tdgs_desktop.rules.model.outcomes import BaseOutcome, Damage, Heal, Summon
from tdgs_desktop.rules.model.parts import Aura, Catches, LeaveZone, Whenever
from tdgs_desktop.rules.model.requirements import (
    ActionHasTag,
    Conditional,
    GmSays,
    HasTag,
    Subject,
    Wields,
    needs_an_action,
)
from tdgs_desktop.rules.model.use import Use
from tdgs_desktop.rules.validation.placement import (
    HIT_MOMENTS,
    NOUNS,
    UNDIRECTED,
    Holders,
    has_source,
    has_target,
    is_lone,
    why_misplaced,
)
from tdgs_desktop.rules.validation.problem import Rule


def nesting_rules(part: Any, holders: Holders) -> Iterator[Rule]:
    misplaced = why_misplaced(type(part), holders)
    yield (), misplaced, misplaced
    if isinstance(part, Conditional):
        yield from _requirements(part, holders)
    if isinstance(part, BaseOutcome):
        yield "on_self", part.on_self and isinstance(part, UNDIRECTED), "This cannot be turned on the user."
    if isinstance(part, LeaveZone | Aura):
        message = f"Nobody picks who is in {NOUNS[type(part)]}, so it cannot be selective."
        yield "catches", part.catches is Catches.CHOSEN, message
    match part:
        case LeaveZone():
            empty = not (part.effects or part.outcomes or part.terrain or part.light)
            yield (), empty, "The zone does nothing yet. Add an effect or an outcome, or change its ground."
        case Aura():
            yield (
                (),
                not (part.effects or part.outcomes),
                "The aura does nothing yet. Add an effect or an outcome.",
            )
        case Whenever():
            yield (), not part.outcomes, "Nothing happens yet. Add an outcome."
            yield (
                "actions",
                part.actions and part.moment not in HIT_MOMENTS,
                "Only a hit is made by an action.",
            )
        case Heal(of_damage=True):
            yield "of_damage", not _has_damage(holders[-1]), "No damage is dealt here. Add a Damage outcome."
            yield "revives", part.revives, "A share of damage cannot raise the dead."
        case Use() if part.area and part.outcomes:
            message = "Summoned creatures appear by the square aimed at, so this area would do nothing."
            yield "area", all(isinstance(each, Summon) for each in part.outcomes), message


def _requirements(part: Conditional, holders: Holders) -> Iterator[Rule]:
    message = "These points are given once, when a character is made, and cannot depend on anything."
    yield "only_when", part.only_when and isinstance(part, CreationPoints), message
    for index, each in enumerate(part.only_when):
        if isinstance(each, HasTag | Wields | ActionHasTag):
            yield ("only_when", index, "tag"), not each.tag.strip(), "Name the tag."
            message = "Name one tag here. For a second, add another test and join it with “or”."
            yield ("only_when", index, "tag"), "," in each.tag, message
        if isinstance(each, GmSays):
            yield ("only_when", index, "text"), not each.text.strip(), "Say what the GM is to confirm."
        if not (has_target(part) or isinstance(each, GmSays | ActionHasTag)):
            message = "This effect works between actions, so it has no target to test or to measure from."
            yield ("only_when", index, "about"), needs_an_action(each), message
        sourceless = each.about is Subject.SOURCE and not has_source((*holders, part))
        yield (
            ("only_when", index, "about"),
            sourceless,
            "Only a condition, a zone, an aura or a lent ability has a source.",
        )
    tests = part.only_when
    needed = {x for n, x in enumerate(tests) if not any(each.alternative for each in tests[n : n + 2])}
    opposed = any(replace(each, negated=not each.negated) in needed for each in needed)
    yield "only_when", opposed, "A test and its opposite can never both hold."


def _has_damage(holder: Any) -> bool:
    by_itself = isinstance(holder, Whenever) and not is_lone(holder)
    return by_itself or getattr(holder, "with_weapon", False) or Damage in map(type, holder.outcomes)
