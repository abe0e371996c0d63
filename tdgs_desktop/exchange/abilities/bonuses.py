"""The STAT BONUS of a template: its value, what it applies to, and its scaling."""

import re
from typing import NamedTuple

from tdgs_desktop.exchange.item_figures import stat_bonuses
from tdgs_desktop.exchange.reading import words
from tdgs_desktop.exchange.reading.source_value import Fields, SourceValue
from tdgs_desktop.rules.core.base_actions import ATTACKS, CASTS, BaseAction
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.scaling import MAX_LEVEL, MAX_SKILL_BONUS, scale_to
from tdgs_desktop.rules.core.squares import Band
from tdgs_desktop.rules.model.effects import StatBonus


class Scope(NamedTuple):
    """What a bonus applies to. An empty one is universal."""

    actions: tuple[BaseAction, ...] = ()
    band: Band | None = None
    own: tuple[str, ...] = ()  # Other names, which must be the campaign's own base actions.


_A = BaseAction
_LOOSELY = {
    "melee": (_A.MELEE,), "ranged": (_A.RANGED,), "attack": ATTACKS, "spell": CASTS, "castspell": CASTS,
    "casting": CASTS, "spellcasting": CASTS,
    "arcanespell": (_A.CAST_ARCANE,), "divinespell": (_A.CAST_DIVINE,),
    "dispel": (_A.DISPEL_ARCANE, _A.DISPEL_DIVINE), "grappling": (_A.GRAPPLE,), "shoving": (_A.SHOVE,),
    "hiding": (_A.HIDE,), "stealth": (_A.HIDE,), "searching": (_A.SEARCH,), "climbing": (_A.CLIMB,),
    "persuasion": (_A.PERSUADE,), "intimidation": (_A.INTIMIDATE,), "deception": (_A.DECEIVE,),
    "lockpicking": (_A.PICK_LOCK,), "concentration": (_A.CONCENTRATE,),
}  # fmt: skip
# `+4 DEX ranged`, `+2 STR (Universal)`
_TRAILING_SCOPE = re.compile(r"(?i)(.*\d (?:to )?+[a-z]+) \(?((?!and )[a-z][^\d()]*)\)?")
_QUOTED = r'"([^"]+)"'  # A name that would be split at its comma or its "and", or be taken loosely.
_UNIVERSAL = re.compile(
    r"(?i)universal|everything|(?:all|any)(?: [a-z]+(?:-based)?(?= actions?$))?(?: actions?)?"
)


def read_bonuses(found: Fields, skill: bool) -> tuple[list[StatBonus], Scope]:
    """The stat bonuses, and what they apply to, which a damage bonus shares."""
    source, applies = found.get("Stat Bonus", "Stat Bonuses", "Bonus Stat"), found.get("Applies To")
    amount = found.get("Value", "Bonus", "Bonus Value")
    if words.is_nothing(source.value):
        source, amount = amount, amount.holding(None)
    text = words.plain_punctuation(source.optional(words.one_line, ""))
    text = re.sub(r"(?i) ?\((?:at level 8|stacks)\)| for relevant actions", "", text)
    text, _, inline = text.partition(" for ")
    if not inline and (trailing := _TRAILING_SCOPE.fullmatch(text[:300])):
        text, inline = trailing[1], trailing[2]
    scope = (applies if not applies.blank else source.holding(inline)).optional(_scope, None)
    if inline and not applies.blank and scope != source.holding(inline).read(_scope, scope):
        applies.problem("The bonus itself says that it is for something else.")
    universal = found.get("Universal")
    if universal.optional(words.boolean, False):
        if scope not in (None, Scope()):
            universal.problem("A universal bonus cannot also apply to some actions only.")
        scope = Scope()
    scaling, stated = found.get("Scaling"), amount.optional(words.whole, None)
    stats = source.holding(text).read(stat_bonuses, [])
    if stats and scope is None and not (inline or applies.value):
        if skill:
            applies.problem("Say which actions the bonus applies to, such as Ranged attacks, or Universal.")
        else:
            applies.note("The bonus names no actions, so it is universal.")
    if not text and not amount.blank:
        amount.problem("Say which stat it raises.")
    actions, band, own = scope or Scope()
    bonuses = []
    for stat, number in stats:
        best = stated if number is None else number
        if best is None and not skill:
            source.problem(f"Say how much it adds, as in +2 to {stat}.")
        scale = _scale(scaling, best) if skill else ()
        bonuses.append(StatBonus(stat, 0 if scale else best or 0, scale, actions, band, own_actions=own))
    if not (stats and skill) and not re.match(r"(?i)\s*(default|flat|none|n/a|-|$)", str(scaling.value)):
        scaling.note("Only a skill’s stat bonus scales, so this was left out.")
    return bonuses, scope or Scope()


def bonus_fields(bonus: StatBonus, skill: bool) -> dict[str, str]:
    best = bonus.by_level[-1] if bonus.by_level else bonus.value
    scope = ", ".join((*bonus.actions, *bonus.own_actions)) or ("Any action" if bonus.band else "Universal")
    custom = f"Custom: {', '.join(map(str, bonus.by_level))}"
    scaling = "Flat" if not bonus.by_level else "Default" if bonus.by_level == scale_to(best) else custom
    return {
        "Stat Bonus": f"{best:+} to {bonus.stat}",
        "Applies To": scope + (f" at {bonus.band} range" if bonus.band else ""),
        "Scaling": scaling if skill else "",
    }


def _scope(value: object) -> Scope:
    text, band = words.plain_punctuation(words.one_line(value)).removesuffix("."), None
    if ranged := re.fullmatch(r"(?i)(.+) at (\w+) range", text):
        text, band = ranged[1], words.member(Band, ranged[2])
    if _UNIVERSAL.fullmatch(text) and not re.search("(?i)melee|ranged|attack", text):
        return Scope(band=band)
    actions: list[BaseAction] = []
    own = re.findall(_QUOTED, text)
    for part in filter(None, re.split(r"(?i)\s*(?:[,;/&]|\band\b|\bor\b)\s*", re.sub(_QUOTED, ",", text))):
        word = re.sub(r"(?i)^(all|any) | (checks?|rolls?|actions?)$", "", part)
        action = words.find_member(BaseAction, word)
        meant = (action,) if action else _LOOSELY.get(words.key(word).removesuffix("s"), ())
        actions += meant
        own += [] if meant else [word]
    return Scope(tuple(dict.fromkeys(actions)), band, tuple(dict.fromkeys(own)))


def _scale(source: SourceValue, best: int | None) -> tuple[int, ...]:
    even = scale_to(MAX_SKILL_BONUS if best is None else best)

    def parse(value: object) -> tuple[int, ...]:
        text = words.name_key(words.one_line(value))
        numbers = [words.whole(each) for each in re.findall(r"[+-]?\d+", text)]
        if text.startswith("default") or (text == "custom" and best is not None):
            return even
        if text in ("flat", "fixed") and best is not None:
            return ()
        if re.search(r"\d at levels? \d", text) and text.count(" at ") == 1:
            step, *levels = numbers
            numbers = [step * sum(at <= level for at in levels) for level in range(1, MAX_LEVEL + 1)]
        elif len(numbers) != MAX_LEVEL or re.search("[a-z]", text.removeprefix("custom")):
            raise Refusal("Write Default, Flat, “+1 at levels 4, 8”, or eight values, one for each level.")
        if best not in (None, numbers[-1]):
            raise Refusal(f"This reaches {numbers[-1]:+} at level 8, but the bonus is {best:+}.")
        return tuple(numbers)

    return source.optional(parse, even)
