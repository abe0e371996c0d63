"""Prerequisites as they are typed: `Shooter at Level 4`, `DEX 15`, `Other: Must have slain a dragon`."""

import re
from functools import partial

from tdgs_desktop.exchange.reading import words
from tdgs_desktop.exchange.reading.source_value import SourceValue
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.scaling import MAX_LEVEL
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.model.entries import (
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
from tdgs_desktop.rules.validation.limits import MAX_CLASS_LEVEL

LABELS = (
    "Skill Required",
    "Stat Required",
    "Tier Required",
    "Spell Required",
    "Trait Required",
    "Race Required",
    "Class Required",
    "Other",
)
# A bare `Race: Elf` has always been for the GM to confirm, so the last three need their `Required`.
_LABELLED = re.compile(
    r"(?is)(skill|stat|tier|spell|other|narrative|(?:trait|race|class)(?=[ _]*required))"
    r"(?:[ _]*required)?\s*:\s*(.*)"
)
_CLASS = re.compile(rf"(?i)(.+?),? (?:at )?\(?(?:{words.LEVEL})?(\d+)\+?\)?")
_LEAD = re.compile(r"(?i)^(?:must (?:have|know)|requires?|needs?) (?:an? )?")
_SKILL = re.compile(rf"(?i)(.+?),? (?:at )?\(?{words.LEVEL}(\d+)\+?\)?")
_STAT = re.compile(
    r"(?i)([a-z]+):? ?(?:at value|at least|at|of|>=|≥)? ?([+-]?\d+)(?:\+| or (?:more|higher))?"
)
_TIER = re.compile(r"(?i)tier (\d+)(?: (?:skill|spell))?(?: in (?:this|the same) line)?")
_ANY_TIER = re.compile(r"(?i)(.+?),? \(?(?:at |of )?any tier\)?")


def read_prerequisites(lines: list[tuple[str, SourceValue]]) -> tuple[list[Prerequisite], list[str]]:
    """The prerequisites in these labelled lines, and the texts that may yet be an ability's name."""
    found, unresolved = [], []
    for label, source in lines:
        for kind, text in _parts(label, source):
            each = source.holding(text).optional(partial(_prerequisite, kind), None)
            if each is not None:
                found.append(each)
            if isinstance(each, Narrative) and not kind:
                unresolved.append(each.text)
    return found, unresolved


def prerequisite_line(each: Prerequisite) -> str:
    """A prerequisite as a template writes it. Its reference must already be a name."""
    match each:
        case SkillRequired(name, level):
            return f"{name} at Level {level}"
        case StatRequired(stat, value):
            return f"{stat} {value}"
        case TierRequired(tier):
            return f"Tier {tier} in this line"
        case SpellRequired(name, any_tier):
            return f"{name} (any tier)" if any_tier else f"Spell Required: {name}"
        case TraitRequired(name):
            return f"Trait Required: {name}"
        case RaceRequired(name):
            return f"Race Required: {name}"
        case ClassRequired(name, level):
            return f"Class Required: {name} at Level {level}"
        case Narrative(text):
            return f"Other: {text}"


def _parts(label: str, source: SourceValue) -> list[tuple[str, str]]:
    text = re.sub(
        r"^\s*(?:[-*•–—·]|\d+[.)])\s+|\s*\((?:if any|optional)\)$", "", source.read(words.one_line, "")
    )
    kind = label.partition(" ")[0].lower()
    if labelled := _LABELLED.fullmatch(text):
        kind, text = labelled[1].lower().replace("narrative", "other"), labelled[2]
    pieces = [each for piece in re.split(r"[,;]\s*", text) if (each := piece.strip())]
    # A comma may be part of a name or a sentence, so it divides only after a formal prerequisite.
    if kind != "other" and len(pieces) > 1 and _is_formal(words.plain_punctuation(pieces[0])):
        return [
            part
            for piece in pieces
            for part in _parts(label, source.holding(f"{kind}: " * bool(labelled) + piece))
        ]
    return [(kind, text)]


def _is_formal(text: str) -> bool:
    stat = _STAT.fullmatch(text)
    return bool((stat and words.find_member(Stat, stat[1])) or _SKILL.fullmatch(text))


def _prerequisite(kind: str, written: str) -> Prerequisite:
    if kind == "other" or (not kind and len(written) > 300):
        return Narrative(written)
    text = _LEAD.sub("", words.plain_punctuation(written)).removesuffix(".")
    if kind in ("", "tier") and (found := _TIER.fullmatch(text) or (kind and re.fullmatch(r"(\d+)", text))):
        return TierRequired(words.whole(found[1], 1))
    found = _STAT.fullmatch(text)
    if found and (kind == "stat" or (not kind and words.find_member(Stat, found[1]))):
        return StatRequired(words.member(Stat, found[1]), words.whole(found[2]))
    if not kind and written.casefold().startswith("must "):
        return Narrative(written)  # Unless it turns out to name an ability.
    if kind in ("", "skill") and (found := _SKILL.fullmatch(text)):
        return SkillRequired(found[1], words.whole(found[2], 1, MAX_LEVEL))
    if kind in ("", "spell") and (found := _ANY_TIER.fullmatch(text)):
        return SpellRequired(found[1], any_tier=True)
    if kind in ("skill", "spell"):
        return SkillRequired(text) if kind == "skill" else SpellRequired(text)
    if kind in ("trait", "race"):
        return TraitRequired(text) if kind == "trait" else RaceRequired(text)
    if kind == "class":
        found = _CLASS.fullmatch(text)
        return (
            ClassRequired(found[1], words.whole(found[2], 1, MAX_CLASS_LEVEL))
            if found
            else ClassRequired(text)
        )
    if kind:
        example = "DEX 15" if kind == "stat" else "Tier 2 in this line"
        raise Refusal(f"{words.quoted(written)} is not of the form “{example}”.")
    return Narrative(written)
