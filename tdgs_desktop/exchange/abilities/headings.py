"""Abilities under a heading, as Document 7 prints its examples, rewritten as lines of a template."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tdgs_desktop.exchange.reading import words
from tdgs_desktop.exchange.reading.source_value import ImportMessages, Place

Line = tuple[int, str]
_LEVEL = rf"{words.LEVEL}\d"
_NAME = r"(?P<name>\w[^():\n]{0,119}?)"
# `Archer (Tier 2 Skill)`, `Gills (Trait)`, `Archer (Tier 2, Lv8): +4 DEX ranged`
_NAME_FIRST = re.compile(
    rf"(?i)[\s#*]*+{_NAME} \((?=tier|skill|spell|trait)(?:tier (?P<tier>\d+),? ?)?"
    rf"(?P<type>skill|spell|trait)?(?:{_LEVEL})?\)[*:\s]*+(?P<bonus>\+\d.*)?"
)
# `Tier 2 - Archer (Level 8)`
_TIER_FIRST = re.compile(rf"(?i)[\s#*]*+tier (?P<tier>\d+) [-–—] {_NAME}(?: \({_LEVEL}\))?[*:\s]*+")
_BULLET = re.compile(r"\s*[-*•–]\s")
_FIELD = re.compile(r"[\s*]*+(\w[\w ]{0,29}?)(?: \(.{1,8}\))?\**:\**(.*)")
_GAP = re.compile(r"\s*(```\w*|[-=_*]{3,})?\s*")
_PROSE = ("description", "effect", "unlocks", "unlocksattier", "removedwhen")


def read_heading(line: str) -> dict[str, str] | None:
    """The name, and any tier, type and bonus, if this line is an ability's heading."""
    if len(line) > 300 or _BULLET.match(line):
        return None
    found = _NAME_FIRST.fullmatch(line) or _TIER_FIRST.fullmatch(line)
    return {part: text for part, text in found.groupdict().items() if text} if found else None


def as_templates(
    lines: list[Line], known: set[str], place: Place, messages: ImportMessages
) -> Iterator[Line]:
    """The lines, with each heading and what follows it as a template. `known` has the keys of its fields."""
    named = [at for at, (_, line) in enumerate(lines) if _key(line) == "name"]
    starts = [
        at
        for at in range(len(lines))
        if read_heading(lines[at][1]) and (not named or _opens(lines, at, known))
    ]
    edges, headed = sorted({0, *named, *starts, len(lines)}), set(starts)
    for start, end in pairwise(edges):
        if start in headed:
            yield from _template(lines[start:end], known, place, messages)
        else:
            yield from lines[start:end]


def _key(line: str) -> str:
    found = _FIELD.fullmatch(line)
    return words.key(found[1]) if found else ""


def _opens(lines: list[Line], at: int, known: set[str]) -> bool:
    """Among templates, whether a heading starts an ability, and is not a title or part of a text."""
    after = next((line for _, line in lines[at + 1 : at + 9] if not _GAP.fullmatch(line)), "")
    apart = (at == 0 or _GAP.fullmatch(lines[at - 1][1])) and not lines[at][1][0].isspace()
    return bool(apart) and _key(after) in known - {"name"}


def _template(section: list[Line], known: set[str], place: Place, messages: ImportMessages) -> Iterator[Line]:
    (top, title), *body = section
    parts, stated = read_heading(title) or {}, {_key(line) for _, line in body}
    if "type" not in {*parts, *stated}:
        messages.note(place._replace(line=top), "No type is given, so it is a Skill.")
    fields = {"type": "Skill"} | parts
    yield top, f"NAME: {fields.pop('name')}"
    yield from ((top, f"{name.upper()}: {text}") for name, text in fields.items() if name not in stated)
    within = ""  # The field that the last line belonged to.
    unlocks: list[Line] = []
    remarks: list[Line] = []
    for number, line in body:
        key, text = _key(line), line.strip()
        if _GAP.fullmatch(line):
            yield from [(number, "")] * (within in _PROSE)
            within = within if within in (*_PROSE, "prerequisites") and not text else ""
        elif key == "new":
            unlocks.append((number, text.partition(":")[2]))
        elif text.casefold().startswith("this bonus ") or (within == "remarks" and _BULLET.match(line)):
            within = "remarks"
            remarks.append((number, text))
        elif key in known or (key and within and within != "remarks" and key != "total"):
            within = key if key in known else within
            yield number, line
        elif not within and _BULLET.match(line):
            yield number, f"PREREQUISITES: {text}"
        elif not within and re.match(r"\+\d", text):
            yield number, f"STAT BONUS: {text}"
        elif within in (*_PROSE, "prerequisites", "appliesto", "scaling", "extra") and text[0] != "#":
            yield number, line
        else:
            within = ""
            messages.note(
                place._replace(line=number), f"{words.quoted(line)} is no field, and was passed over."
            )
    for name, gathered in (
        ("UNLOCKS", unlocks),
        ("DESCRIPTION" if "effect" in stated else "EFFECT", remarks),
    ):
        if gathered:
            yield gathered[0][0], f"{name}: {gathered[0][1].strip()}"
            yield from ((number, f" {text.strip()}") for number, text in gathered[1:])
