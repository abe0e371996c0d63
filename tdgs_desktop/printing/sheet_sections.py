"""The lists on page 1 of a sheet."""

from dataclasses import replace
from functools import partial

from tdgs_desktop.printing.contents import Attack, SheetContents, TickBoxes
from tdgs_desktop.printing.layout.parts import Column, table_row, ticks, ticks_width, writing_line
from tdgs_desktop.printing.layout.sections import Item, Section
from tdgs_desktop.printing.layout.strips import ACCENT, MUTED, TINT, Box, Rule, Strip, beside, stack
from tdgs_desktop.printing.layout.text import (
    CAPTION,
    CENTRE,
    PLAIN,
    RIGHT,
    SMALL,
    STRONG,
    TITLE,
    block,
    figure,
    lines,
    mixed,
)
from tdgs_desktop.rules.core.resolution import THRESHOLD
from tdgs_desktop.rules.sheet.sheet import HP_PER_CON

_ATTACK_COLUMNS = (
    Column("Name", 27, STRONG),
    Column("Stat", 12.5, STRONG),
    Column("Hit", 6, STRONG, CENTRE),
    Column("Vs", 7, align=CENTRE),
    Column("Range", 17),
    Column("Damage", 31, STRONG),
)
_DIM = replace(PLAIN, size=7.8, colour=MUTED)
_ACTION_COLUMNS = (
    Column("Action", 52, PLAIN.sized(8)),
    Column("Yours", 34, STRONG.sized(8), RIGHT),
    Column("Vs", 14, _DIM, RIGHT),
)
_DEFENCE_COLUMNS = (Column("", 60, PLAIN.sized(8)), Column("", 40, STRONG.sized(8), RIGHT))
_SLOT_COLUMNS = (Column("", 27, _DIM), Column("", 73))
_MOST_BOXES = 120
_MOST_USES = 8
_MOST_SPACED_ACTIONS = 28
_HOW_TO_ROLL = (
    f"d20 + your stat + modifiers − their stat (or the difficulty) must come to {THRESHOLD} or more. "
    "A natural 1 always fails, and a natural 20 always succeeds."
)


def main_sections(contents: SheetContents) -> list[Section]:
    cooldowns = [partial(_cooldown, each) for each in contents.cooldowns]
    slots = [partial(table_row, _SLOT_COLUMNS, each) for each in contents.slots]
    return [
        Section(
            "Attacks and spells", [partial(_attack, x) for x in contents.attacks], _ATTACK_COLUMNS, share=2
        ),
        Section("Cooldowns", cooldowns, aside="a box for each use", across=2),
        Section("Equipped", slots, aside=contents.load, across=2, share=2),
        Section("At a glance", [partial(_sentence, *each) for each in contents.reminders], share=0),
        Section("Jottings", [_ruled_line], share=0),
    ]


def side_sections(contents: SheetContents) -> list[Section]:
    defences: list[Item] = [partial(table_row, _DEFENCE_COLUMNS, x, padding=1) for x in contents.defences]
    padding = 0.7 if len(contents.actions) <= _MOST_SPACED_ACTIONS else 0.1
    actions = [partial(table_row, _ACTION_COLUMNS, each, padding=padding) for each in contents.actions]
    conditions: list[Item] = [partial(_sentence, "", each) for each in contents.conditions]
    how = f"{_HOW_TO_ROLL} {contents.luck}".strip()
    return [
        Section("Defence", [*defences, *(partial(_pool, each) for each in contents.pools)]),
        Section("Actions", actions, _ACTION_COLUMNS, share=2),
        Section("To roll", [lambda width: [Strip(1), *lines(how, SMALL, width)]], share=0),
        Section("Conditions", conditions or [_ruled_line]),
    ]


def hit_points(contents: SheetContents, width: float) -> Strip:
    """The HP totals and tick boxes. Boxes are crossed off from the last; the grey ones are a knockout."""
    health = contents.health
    if health is None:
        figures, grid = ("", "", ""), ticks(100, 20)
        note = f"Outline a box for each HP: {HP_PER_CON} for each point of CON."
    else:
        now = "" if health.now == health.most else str(health.now)
        figures = (str(health.most), now, str(health.knockout))
        worth = _worth_of_a_box(health.most, _MOST_BOXES)
        count = -(-health.most // worth)
        grid = ticks(count, 20, range(-(-max(0, health.now) // worth), count), health.knockout // worth)
        note = f"A box is {worth} HP. Cross off from the end"
        note += "; grey is a knockout." if health.knockout >= worth else "."
    left = width - ticks_width(20)
    step = (left - 4) / 3
    labelled = enumerate(zip(("Maximum", "Now", "Knockout"), figures, strict=True))
    boxes = [(n * step, _figure_box(label, value, step - 4, open=n == 1)) for n, (label, value) in labelled]
    return beside(*boxes, (left, stack([grid, block(note, SMALL.sized(6.6), width - left)])))


def _worth_of_a_box(most: int, boxes: int) -> int:
    sizes = (base * int(10**power) for power in range(most.bit_length() + 1) for base in (1, 2, 5))
    return next(size for size in sizes if most <= size * boxes)


def _figure_box(label: str, value: str, width: float, *, open: bool) -> Strip:
    """A labelled number in a box. An `open` box is for writing in."""
    frame = Box(width, 39, ACCENT, weight=1.1) if open else Box(width, 39, "", TINT)
    words = stack(
        [figure(label.upper(), CAPTION.sized(5.8), width), Strip(3), figure(value, TITLE.sized(17), width)]
    )
    return Strip(39, ((0, 0, frame), (0, 3, words)))


def _attack(attack: Attack, width: float) -> list[Strip]:
    return table_row(_ATTACK_COLUMNS, attack.cells, width, attack.note)


def _cooldown(tally: TickBoxes, width: float) -> list[Strip]:
    if tally.total <= _MOST_USES:
        boxes, room = ticks(tally.total, _MOST_USES, range(tally.used)), ticks_width(tally.total)
    else:
        boxes, room = block(f"{tally.total - tally.used} of {tally.total}", STRONG, 50, RIGHT), 50
    words = stack(mixed([(tally.name, STRONG), (f"  {tally.note}", SMALL)], width - room - 4))
    return [_ruled(beside((0, words), (width - room, stack([Strip(2), boxes]))), width)]


def _pool(pool: TickBoxes, width: float) -> list[Strip]:
    worth = _worth_of_a_box(pool.total, 30)
    note = f"  {pool.note}" + f"; a box is {worth}" * (worth > 1)
    words = mixed([(pool.name, PLAIN.sized(8)), (note, SMALL)], width)
    boxes = ticks(-(-pool.total // worth), 15, range(pool.used // worth))
    return [_ruled(stack([*words, Strip(2), boxes]), width)]


def _ruled_line(width: float) -> list[Strip]:
    return [writing_line(width)]


def _sentence(lead: str, words: str, width: float) -> list[Strip]:
    return [Strip(2), *mixed([(f"{lead}  " if lead else "", STRONG), (words, PLAIN)], width)]


def _ruled(content: Strip, width: float) -> Strip:
    return stack([Strip(1.8), content, Strip(1.8, ((0, 1.8, Rule(width)),))])
