"""Abilities as text, in the templates of Document 7."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from textwrap import dedent

from tdgs_desktop.exchange.abilities.fields import FIELDS, PROSE, read_ability
from tdgs_desktop.exchange.abilities.headings import as_templates
from tdgs_desktop.exchange.abilities.prerequisites import LABELS
from tdgs_desktop.exchange.abilities.writing import COLUMNS, ability_fields
from tdgs_desktop.exchange.bundle import Bundle
from tdgs_desktop.exchange.reading import words
from tdgs_desktop.exchange.reading.limits import MAX_ROWS
from tdgs_desktop.exchange.reading.source_value import ImportMessages, Place, SourceValue, Unreadable
from tdgs_desktop.progress import tracked
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import Ability

_KNOWN = {words.key(name) for name in FIELDS}
_PROSE = {words.key(name) for name in PROSE}
_REQUIRED = {words.key(name) for name in LABELS}
_LISTS = {"prerequisites", "prerequisite"}
_FIELD = re.compile(
    r"(?i)[\s#>*•-]*+([^\W\d][\w ]{0,29}?) ?(?:\((?:if any|optional)\))?\**\s?[:：](?:\*\*)?\s*(.*)"  # noqa: RUF001
)
_RULE = re.compile(r"\s*(?:```\w*|[-=_*~—]{3,}|(?i:(?:skill|spell|trait)_template:))\s*")


@dataclass
class _Field:
    name: str
    line: int
    indent: int
    inline: str
    more: list[tuple[int, str]] = field(default_factory=list)

    @property
    def key(self) -> str:
        return words.key(self.name)


def first_field(text: str, name: str) -> int | None:
    """Where the first line with this field starts."""
    found = re.search(rf"(?i)\n[^\w\n]{{0,20}}{name}\**\s?[:：]", f"\n{text}")  # noqa: RUF001
    return found.start() if found else None


def read_ability_text(text: str, place: Place, bundle: Bundle) -> None:
    blocks = _blocks(text, place, bundle.messages)
    if len(blocks) > MAX_ROWS:
        raise Unreadable(place, f"It has more than {MAX_ROWS:,} abilities. Split it into smaller files.")
    for block in tracked("Reading abilities", blocks):
        bundle.entries.append(read_ability(_as_source(block, place, bundle.messages)))


def abilities_as_text(campaign: Campaign, abilities: Iterable[Ability]) -> str:
    return "\n".join(_template(ability_fields(campaign, ability)) for ability in abilities)


def _template(fields: dict[str, str]) -> str:
    lines = []
    for name in COLUMNS:
        value = fields.get(name, "")
        if name == "Prerequisites" and value:
            lines += ["PREREQUISITES:", *(f"  - {each}" for each in value.split("\n"))]
        elif name in PROSE and "\n" in value:
            lines += [f"{name.upper()}:", *(f"  {each}".rstrip() for each in value.split("\n"))]
        elif value:
            lines.append(f"{name.upper()}: {value}")
    return "\n".join(lines) + "\n"


def _blocks(text: str, place: Place, messages: ImportMessages) -> list[list[_Field]]:
    blocks: list[list[_Field]] = []
    lines = list(enumerate(text.replace("\u00a0", " ").split("\n"), 1))
    for number, line in as_templates(lines, _KNOWN, place, messages):
        here, indent = place._replace(line=number), len(line) - len(line.lstrip())
        last = blocks[-1][-1] if blocks else None
        found = _FIELD.fullmatch(line)
        key = words.key(found[1]) if found else ""
        # Under a heading that stands alone, indented text is its own, whatever it looks like.
        quoted = last is not None and last.key in _PROSE and not last.inline and indent > last.indent
        if last and (quoted or (last.key in _LISTS and key in _REQUIRED)):
            last.more.append((number, line))
        elif _RULE.fullmatch(line):
            continue
        elif found and (key == "name" or (last and key in _KNOWN)):
            if key == "name":
                blocks.append([])
            blocks[-1].append(_Field(found[1], number, indent, found[2].strip()))
        elif last is None:
            if key == "type":
                messages.problem(here, "An ability starts with its NAME. Move that line above this one.")
            elif line.strip():
                messages.note(here, f"{words.quoted(line)} comes before the first NAME, and was passed over.")
        elif found and _is_heading(found[1]) and not (last.key in _LISTS and indent > last.indent):
            if last.key in _PROSE:
                advice = words.suggestion(found[1], FIELDS)
                messages.note(
                    here, f"{found[1]} is no field, so this line stays part of {last.name}.{advice}"
                )
                last.more.append((number, line))
            else:
                blocks[-1].append(_Field(found[1], number, indent, found[2].strip()))
        else:
            last.more.append((number, line))
    for block in blocks:
        _drop_title(block[-1], place, messages)
    return blocks


def _is_heading(name: str) -> bool:
    return len(name.split()) <= 3


def _drop_title(last: _Field, place: Place, messages: ImportMessages) -> None:
    """Drops a heading from the end of an ability: a line that stands apart, and is no sentence."""
    filled = [at for at, (_, line) in enumerate(last.more) if line.strip()]
    if (
        filled
        and filled[-1] > 0
        and not last.more[filled[-1] - 1][1].strip()
        and (last.inline or filled[:-1])
    ):
        number, line = last.more[filled[-1]]
        sentence = last.key in _PROSE and line.rstrip().endswith((".", "!", "?", "”", '"'))
        if len(line) - len(line.lstrip()) <= last.indent and not sentence:
            messages.note(place._replace(line=number), f"{words.quoted(line)} was passed over as a title.")
            del last.more[filled[-1] :]


def _as_source(block: list[_Field], place: Place, messages: ImportMessages) -> SourceValue:
    values: dict[str, SourceValue] = {}
    for each in block:
        here = place._replace(line=each.line, field=each.name)
        source = SourceValue(None, here, messages)
        if each.key in _LISTS | _REQUIRED:
            lines = [(each.line, part) for part in each.inline.split(";")] + each.more
            source.value = [
                SourceValue(text, here._replace(line=at), messages) for at, text in lines if text.strip()
            ]
        else:
            source.value = "\n".join((each.inline, dedent("\n".join(text for _, text in each.more)))).strip()
            if each.key not in (*_PROSE, "extra", "appliesto", "scaling") and "\n" in source.value:
                source.value, _, stray = source.value.partition("\n")
                at = next(
                    at for at, text in each.more if text.strip() == stray.strip().split("\n")[0].strip()
                )
                messages.problem(place._replace(line=at), f"{words.quoted(stray)} belongs to no field.")
        earlier = values.get(each.key)
        if earlier and each.key in _LISTS | _REQUIRED:
            earlier.value += source.value
        elif earlier and not earlier.blank:
            source.problem(f"This was already given at line {earlier.place.line}. Is a NAME line missing?")
        else:
            values[each.key] = source
    written = {each.place.field: each for each in values.values()}
    return SourceValue(written, place._replace(line=block[0].line), messages)
