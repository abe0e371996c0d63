"""Characters and creatures in the plain-text layout of Document 9."""

import re

from tdgs_desktop.exchange.bundle import Bundle, FileEntity
from tdgs_desktop.exchange.characters.layout import STAT_NAMES, read_flat_layout
from tdgs_desktop.exchange.item_figures import list_members
from tdgs_desktop.exchange.reading import words
from tdgs_desktop.exchange.reading.limits import MAX_ROWS
from tdgs_desktop.exchange.reading.source_value import Fields, ImportMessages, Place, SourceValue, Unreadable
from tdgs_desktop.rules.model.entity import Roster

Block = dict[str, SourceValue]
_STAT = "|".join(name for names in STAT_NAMES.values() for name in names)
_NEXT_STAT = re.compile(rf"(?i)(?<=[\d\s,;|])(?=(?:{_STAT}) ?:)")
_FIELD = re.compile(r"[\s*]*+(\w[\w ]{0,29}?)\**\s?:\**\s*(.*)")
_BULLET = re.compile(r"\s*[-*•–]\s+(.*)")
_SECTIONS = (
    "",
    "entity",
    "identity",
    "stats",
    "derivedvalues",
    "derived",
    "abilities",
    "equipment",
    "status",
)
_FIRST = ("name", "type", "race", "size")  # Any other line before a block is a title.
_DERIVED = ("knockout", "knockout threshold", "base power tier", "apparent power tier")


def is_stat_block(text: str) -> bool:
    def has(line: str) -> bool:
        return bool(re.search(rf"(?im)\n[^\w\n]{{0,20}}{line}", f"\n{text}"))

    return has(r"(identity|stats)[^\w\n]*$") and not has(r"type\W+(skill|spell|trait)\b")


def read_stat_blocks(text: str, place: Place, bundle: Bundle) -> None:
    blocks = _blocks(text, place, bundle.messages)
    if len(blocks) > MAX_ROWS:
        raise Unreadable(place, f"It has more than {MAX_ROWS:,} stat blocks. Split it into smaller files.")
    for block in blocks:
        top = place._replace(line=next(iter(block.values())).place.line)
        found = Fields(SourceValue(block, top, bundle.messages))
        layout, hp = read_flat_layout(found), found.get("HP", "Max HP")
        # The working, in brackets after the figure, is for people.
        stated = hp.holding(str(hp.value or "").partition("(")[0]).optional(words.whole, None)
        for name in _DERIVED:
            found.get(name)
        found.report_unknown()
        roster = Roster.CHARACTER if layout.type in (None, "Player", "NPC") else Roster.BESTIARY
        bundle.entities.append(FileEntity(found.source, roster, layout=layout, stated_hp=stated))


def _blocks(text: str, place: Place, messages: ImportMessages) -> list[Block]:
    blocks: list[Block] = []
    last: SourceValue | None = None  # The field that the next line may continue.
    starting = True
    for number, line in enumerate(text.replace("\u00a0", " ").split("\n"), 1):
        here, key = place._replace(line=number), words.key(line[:100])
        if key in _SECTIONS or line.lstrip().startswith("```"):
            starting = starting or key == "identity"
            last = last if not line.strip() and last and not isinstance(last.value, str) else None
        elif last and (bullet := _BULLET.fullmatch(line)):
            member = SourceValue(bullet[1].strip(), last.place._replace(line=number), messages)
            last.value = [*list_members(last), member]
        elif (found := _FIELD.fullmatch(line)) and not (starting and words.key(found[1]) not in _FIRST):
            for part in (
                [x.rstrip(" \t,;|") for x in _NEXT_STAT.split(line)]
                if re.fullmatch(f"(?i){_STAT}", found[1])
                else [line]
            ):
                if not (field := _FIELD.fullmatch(part)):
                    continue
                name, value = field[1].capitalize(), field[2].strip()
                if starting or (name == "Name" and name in blocks[-1]):
                    blocks.append({})
                starting = False
                none = re.fullmatch(r"(?i)none \(.*\)", value)
                last = SourceValue("None" if none else value or None, here._replace(field=field[1]), messages)
                if blocks[-1].setdefault(name, last) is not last:
                    last.problem("This is given twice. Is a Name line missing?")
        elif last and isinstance(last.value, str) and line[0].isspace():
            last.value += f" {line.strip()}"
        else:
            messages.note(here, f"{words.quoted(line)} is no field, and was passed over.")
    return blocks
