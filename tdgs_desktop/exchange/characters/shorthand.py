"""What people write around a name in a list: `3 Torches`, `Club (+1 hit, +2 dmg)`, `Horns (+1d6 damage)`."""

import re
from collections.abc import Callable
from dataclasses import replace

from tdgs_desktop.exchange.characters.layout import LayoutLine
from tdgs_desktop.exchange.item_figures import Figures, differing, new_item, read_figures
from tdgs_desktop.exchange.reading import words
from tdgs_desktop.exchange.reading.source_value import Fields, ImportMessages, Place, SourceValue
from tdgs_desktop.rules.core.time import Cooldown, Timing
from tdgs_desktop.rules.model.entries import Ability, Item, ItemCategory

_BRACKETS = re.compile(r"([^()]+?) ?\(([^()]+)\)")
_COUNTED = re.compile(r"(?i)([1-9]\d{0,8})(?: ?[x×])? (?!(?:ft|foot|feet|m|metres?|meters?|lbs?|kg)\b)(.+)")
_NUMBER = r"[+-]?\d[\dd+%.-]*"
_FIXED_DAMAGE = re.compile(r"(?i)(?:^|[,;] ?)\d+ (?:damage|dmg)\b")  # `+5 damage` adds to the stat.
_PLURALS = ((r"s$", ""), (r"es$", ""), (r"ies$", "y"), (r"ves$", "fe"), (r"s(?= of )", ""))


def gear_line(line: LayoutLine, known: Callable[[str], bool]) -> LayoutLine:
    """The line with its count and figures taken out of its name, unless all that is a known name."""
    if not line.short or known(line.name):
        return line
    if found := _BRACKETS.fullmatch(line.name):
        figures, rest = _figures(found[2])
        if figures:
            line = replace(line, name=found[1], figures=figures, description=", ".join(rest))
    if line.number == 1 and not known(line.name) and (found := _COUNTED.fullmatch(line.name)):
        names = (found[2], *(re.sub(ending, singular, found[2]) for ending, singular in _PLURALS))
        line = replace(line, name=next(filter(known, names), found[2]), number=int(found[1]))
    return line


def trait_line(line: LayoutLine, find: Callable[[str], Ability | None]) -> LayoutLine:
    """The line without its brackets, if those describe the trait. `Immunity (Fire)` is a whole name."""
    if not line.short or find(line.name) or not (found := _BRACKETS.fullmatch(line.name)):
        return line
    (figures, rest), ours = _figures(found[2]), find(found[1])
    if not figures and len(found[2].split()) < 3 and not found[2].casefold().endswith("racial"):
        return line
    if ours and not differing(Item(id="", name="", effects=ours.effects, use=ours.use), figures):
        return replace(line, name=found[1])
    for part in rest:
        if cooldown := words.find_member(Cooldown, part.casefold().removesuffix("cooldown")):
            figures["cooldown"] = cooldown
    if _FIXED_DAMAGE.search(found[2]):
        figures["fixed"] = True
    # With other figures than the library's trait of that name, it keeps them in its name.
    return replace(line, name=line.name if ours else found[1], figures=figures, description=found[2])


def with_trait_figures(trait: Ability, figures: Figures) -> Ability:
    """The trait as a natural weapon or natural armour with these figures."""
    like = new_item(
        "", ItemCategory.ITEM, {name: x for name, x in figures.items() if name not in ("cooldown", "fixed")}
    )
    trait = replace(trait, effects=like.effects, cooldown=figures.get("cooldown", trait.cooldown))
    if not like.use:
        return trait
    return replace(trait, use=replace(like.use, adds_stat="fixed" not in figures), timing=Timing.ACTION)


def _figures(text: str) -> tuple[Figures, list[str]]:
    """The figures in a bracket, and its parts that are none."""
    figures: Figures = {}
    rest = []
    for part in re.split(r" ?[,;] ?", words.plain_punctuation(text)):
        readings = [("stat_bonuses", part)]
        if found := re.fullmatch(rf"({_NUMBER}) (.+)|(.+?):? ({_NUMBER})", part):
            readings.append((found[2] or found[3], found[1] or found[4]))
        elif words.key(part) == "recharges":
            readings.append((part, "yes"))
        read = {name: value for reading in readings for name, value in _figure(*reading).items()}
        if "stat_bonuses" in read:
            read["stat_bonuses"] = figures.get("stat_bonuses", {}) | read["stat_bonuses"]
        figures |= read
        rest += [part] * (not read)
    return figures, rest


def _figure(name: str, value: str) -> Figures:
    unheard = SourceValue(value, Place(""), ImportMessages())  # What is no figure stays as words.
    return read_figures(Fields(unheard.holding({name: unheard})))
