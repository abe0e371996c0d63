"""The blocks on page 1 of a sheet."""

from dataclasses import replace
from functools import partial

from tdgs_desktop.exchange.characters.typed_figures import HP
from tdgs_desktop.printing.contents import ActionFigures, Attack, Health, Pair, SheetContents, UseBoxes
from tdgs_desktop.printing.emblems import draw_condition
from tdgs_desktop.printing.layout.flow import short_name
from tdgs_desktop.printing.layout.marks import FieldKind, FormField
from tdgs_desktop.printing.layout.parts import (
    TICK,
    WRITING_LINE,
    Column,
    FigureTile,
    table_row,
    ticks,
    ticks_width,
    tiles,
)
from tdgs_desktop.printing.layout.sections import Item, Section
from tdgs_desktop.printing.layout.strips import MUTED, Drawing, Rule, Strip, beside, stack
from tdgs_desktop.printing.layout.text import (
    CENTRE,
    PLAIN,
    RIGHT,
    SMALL,
    STRONG,
    Style,
    block,
    fitted,
    lines,
    mixed,
)
from tdgs_desktop.rules.characters.checks import STREAK
from tdgs_desktop.rules.core.resolution import THRESHOLD
from tdgs_desktop.rules.sheet.looks import ConditionIcon
from tdgs_desktop.rules.sheet.sheet import HP_PER_CON

_PLAIN, _STRONG = PLAIN.sized(7.8), STRONG.sized(7.8)
_DIM = replace(_PLAIN, colour=MUTED)
_ATTACK_COLUMNS = (
    Column("Name", 25, STRONG),
    Column("Stat", 12.5, STRONG),
    Column("Hit", 6, STRONG, CENTRE),
    Column("Vs", 7, _PLAIN, CENTRE),
    Column("Squares", 19.5, _PLAIN),
    Column("Damage", 30, STRONG),
)
_ACTION_COLUMNS = (Column("", 50, _PLAIN), Column("", 30, _STRONG, RIGHT), Column("", 20, _DIM))
_MOST_BOXES = 125
_MOST_USES, _USES_ACROSS = 9, 3
_HOW_TO_ROLL = (
    f"d20 + your stat + modifiers − their stat (or the difficulty) must come to {THRESHOLD} or more. "
    "A natural 1 fails, and a natural 20 succeeds."
)


def main_sections(contents: SheetContents) -> list[Section]:
    attacks = [partial(_attack, each) for each in contents.attacks]
    return [
        Section(
            "Attacks and spells",
            attacks,
            _ATTACK_COLUMNS,
            share=3,
            ruled=True,
            optional=_blank(contents.attacks),
        ),
        cooldown_section(contents),
        equipment_section(contents, 2),
        Section("At a glance", [partial(_sentence, *each) for each in contents.reminders], share=0),
        Section("Jottings", [lambda _: [Strip(0)]] * bool(contents.name), to_write=WRITING_LINE + 2),
    ]


def side_sections(contents: SheetContents) -> list[Section]:
    turn = [partial(_sentence, *each) for each in (("Order", contents.order), *contents.turn)]
    conditions: list[Item] = [partial(_present_condition, each) for each in contents.conditions]
    usual = contents.usual_conditions
    to_tick = [partial(_conditions_to_tick, usual[n : n + 2]) for n in range(0, len(usual), 2)]
    return [
        Section("On your turn", turn, share=3),
        Section("To roll", [partial(_rolling, contents)], share=3),
        Section("Conditions", [*conditions, *to_tick], optional=len(to_tick)),
    ]


def cooldown_section(contents: SheetContents) -> Section:
    room = ticks_width(min(_USES_ACROSS, max((each.total for each in contents.cooldowns), default=1)))
    rows = [partial(_cooldown, each, room) for each in contents.cooldowns]
    return Section(
        "Cooldowns",
        rows,
        aside="a box for each use",
        across=2,
        ruled=True,
        optional=_blank(contents.cooldowns),
    )


def equipment_section(contents: SheetContents, across: int) -> Section:
    if not contents.name:
        slots = [partial(_slot_to_fill, label) for label, _ in contents.slots]
        return Section("Equipped", slots, aside=contents.load, across=3, share=6)
    worn = contents.slots
    rows: list[Item] = [partial(_worn, worn[n : n + across], across) for n in range(0, len(worn), across)]
    if contents.empty_slots:
        empty = ", ".join(each.replace(" ", "\xa0") for each in contents.empty_slots)
        rows.append(partial(_slot, "Empty", empty, SMALL))
    return Section("Equipped", rows, aside=contents.load, optional=bool(contents.empty_slots))


def defence_section(contents: SheetContents) -> Section:
    rows: list[Item] = [partial(_guards, contents)]
    if contents.resistances:
        rows.append(partial(_sentence, "", " · ".join(" ".join(each) for each in contents.resistances)))
    return Section("Defence", [*rows, *(partial(_pool, each) for each in contents.pools)])


def action_section(contents: SheetContents, across: int) -> Section:
    """The base actions, to be read down each column."""
    actions, down = contents.actions, -(-len(contents.actions) // across)
    order = (column * down + row for row in range(down) for column in range(across))
    rows = [partial(_action, actions[n] if n < len(actions) else None) for n in order]
    return Section("Actions", rows, aside="your stat, and theirs", across=across, ruled=True)


def health_tiles(health: Health | None, width: float) -> Strip:
    most, knockout = (str(health.most), str(health.knockout)) if health else ("", "")
    now = str(health.now) if health and health.now != health.most else ""
    return tiles(
        [FigureTile("Maximum", most), FigureTile("Now", now, field=HP), FigureTile("Knockout", knockout)],
        width,
        20,
    )


def hit_points(contents: SheetContents, width: float) -> Strip:
    """The HP totals and tick boxes. Boxes are crossed off from the last; the grey ones are a knockout."""
    health, across = contents.health, 25 if ticks_width(25) <= width else 20
    if health is None:
        grid = ticks(75, across)
        note = f"Outline a box for each HP: {HP_PER_CON} for each point of CON."
    else:
        worth = worth_of_a_box(health.most, _MOST_BOXES)
        count = -(-health.most // worth)
        grid = ticks(count, across, range(-(-max(0, health.now) // worth), count), health.knockout // worth)
        note = f"A box is {worth} HP. Cross off from the end"
        note += "; grey is a knockout." if health.knockout >= worth else "."
    figures = health_tiles(health, width)
    boxes = stack([grid, block(note, SMALL.sized(6.4), ticks_width(across))])
    return stack([Strip(3), figures, Strip(4), beside(((width - ticks_width(across)) / 2, boxes)), Strip(-2)])


def _blank(rows: list[Attack] | list[UseBoxes]) -> int:
    return sum(not each.name for each in rows)


def worth_of_a_box(most: int, boxes: int) -> int:
    sizes = (base * int(10**power) for power in range(most.bit_length() + 1) for base in (1, 2, 5))
    return next(size for size in sizes if most <= size * boxes)


def _guards(contents: SheetContents, width: float) -> list[Strip]:
    figures = [FigureTile(f"{x.stat} vs {x.against}".strip(), x.figure) for x in contents.defences]
    figures.append(FigureTile(*contents.deflection_pair))
    return [Strip(3), tiles(figures, width, 20), Strip(1)]


def _attack(attack: Attack, width: float) -> list[Strip]:
    return table_row(_ATTACK_COLUMNS, attack.cells, width, attack.note, 1.5, ruled=False)


def _action(action: ActionFigures | None, width: float) -> list[Strip]:
    if action is None:
        return []
    cells = (action.name, action.yours, action.against and f"vs {action.against}")
    return table_row(_ACTION_COLUMNS, cells, width, padding=0.3, ruled=False)


def _cooldown(tally: UseBoxes, room: float, width: float) -> list[Strip]:
    """The boxes come first, in room that is the same for every row, so that boxes and names line up."""
    if tally.total <= _MOST_USES:
        marks = ticks(tally.total, _USES_ACROSS, range(tally.used), field=f"{tally.name or 'Cooldown'} use")
        boxes = stack([Strip(1.9), marks, Strip(-2)])
    else:
        left = f"{tally.total - tally.used} of {tally.total}"
        printed = fitted(left, _STRONG, room, 11)
        boxes = FormField(f"{tally.name} left", FieldKind.FIGURE, room, 11, left, printed, 8).strip
    words = stack(mixed([(tally.name, STRONG), (f"  {tally.note}", SMALL)], width - room - 5))
    return [stack([Strip(2), beside((0, boxes), (room + 5, words)), Strip(1.5 if tally.name else 4)])]


def _pool(pool: UseBoxes, width: float) -> list[Strip]:
    worth, room = worth_of_a_box(pool.total, 30), ticks_width(10)
    note = f"  {pool.note}" + f"; a box is {worth}" * (worth > 1)
    words = stack(mixed([(pool.name, _STRONG), (note, SMALL)], width - room - 4))
    boxes = ticks(-(-pool.total // worth), 10, range(pool.used // worth), field=f"{pool.name} pool")
    return [stack([Strip(2), beside((0, words), (width - room, stack([Strip(1.5), boxes])))])]


def _worn(slots: list[Pair], across: int, width: float) -> list[Strip]:
    step = (width + 12) / across
    return [beside(*((n * step, stack(_slot(*x, STRONG.sized(8), step - 12))) for n, x in enumerate(slots)))]


def _slot(slot: str, items: str, style: Style, width: float) -> list[Strip]:
    columns = (Column("", 40, _DIM), Column("", width - 44, style))
    return table_row(columns, (slot, items), width, padding=0.4, ruled=False)


def _slot_to_fill(slot: str, width: float) -> list[Strip]:
    return [Strip(12.5, ((0, 3, block(slot, SMALL, width)), (0, 12.5, Rule(width))))]


def _rolling(contents: SheetContents, width: float) -> list[Strip]:
    how = lines(f"{_HOW_TO_ROLL} {contents.luck}".strip(), replace(_PLAIN, size=7.4, leading=1.28), width)
    streaks = []
    for face, sign, change in ((20, 1, "+1"), (1, -1, "−1")):
        boxes = ticks(STREAK, STREAK, range(contents.streak * sign), field=f"Natural {face}")
        words = mixed([(f"{face}s in a row: ", _PLAIN), (f"Luck {change}", _STRONG)], width)
        streaks.append(
            beside((0, stack([Strip(1.4), boxes, Strip(-1)])), (ticks_width(STREAK) + 5, stack(words)))
        )
    return [Strip(2), *how, Strip(2), *streaks]


def _present_condition(words: str, width: float) -> list[Strip]:
    box = stack([Strip(1.4), ticks(1, 1, range(1), field=words), Strip(-2)])
    return [Strip(1.5), beside((0, box), (TICK + 3, block(words, _STRONG, width - TICK - 3)))]


def _conditions_to_tick(icons: list[ConditionIcon], width: float) -> list[Strip]:
    """One row of them, each with its box and the icon that it has on a token."""
    cells, room = [], width / 2 - 24
    for icon in icons:
        name = fitted(short_name(icon.name, 18), _PLAIN, room, 11)
        box, drawing = ticks(1, 1, field=icon.name), Drawing(partial(draw_condition, icon=icon), 9.4)
        cells.append(Strip(max(11.4, name.height), ((0, 2.9, box), (TICK + 3, 2, drawing), (23, 1.5, name))))
    return [beside(*((n * width / 2, cell) for n, cell in enumerate(cells)))]


def _sentence(lead: str, words: str, width: float) -> list[Strip]:
    style = replace(_STRONG, leading=1.26)
    return [Strip(1.8), *mixed([(f"{lead}  " if lead else "", style), (words, _PLAIN)], width)]
