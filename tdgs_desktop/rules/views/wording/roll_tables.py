"""A roll table's rows, and what they give, in words."""

from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import Find, RollTable
from tdgs_desktop.rules.model.events import TableRolled
from tdgs_desktop.rules.validation.roll_tables import dice_of, span_text, spans_of


def row_lines(campaign: Campaign, table: RollTable) -> list[str]:
    """Each row, with what it is taken to give."""
    lines = []
    for row, span in zip(table.rows, spans_of(table), strict=True):
        gives = ", ".join(_find_text(campaign, each) for each in row.gives)
        lines.append(f"{span_text(*span)}: {row.text}" + f"\n› {gives}" * bool(gives))
    return lines


def gaps_text(table: RollTable) -> str:
    """The rolls that have no row."""
    dice, gaps = dice_of(table), []
    after = dice.lowest
    for low, high in (*sorted(spans_of(table)), (dice.highest + 1, 0)) if table.rows else ():
        gaps += [span_text(after, low - 1)] * (low > after)
        after = max(after, high + 1)
    return ", ".join(gaps)


def result_text(result: TableRolled) -> str:
    """The creatures, items and coin of a result."""
    things = [f"{each.name} ×{count}" for each, count in (*result.creatures, *result.items)]
    return ", ".join(things + [f"{result.coin:,} coin"] * bool(result.coin))


def _find_text(campaign: Campaign, find: Find) -> str:
    amount = find.amount + f" × {find.times}" * (find.times != 1)
    record = campaign.find(find.record_id or "")
    name = record.name if record else "(missing)"
    if find.table_id:
        return f"{'a roll' if amount == '1' else f'{amount} rolls'} on {name}"
    return f"{name} ×{amount}" if find.record_id else f"{amount} coin"
