"""Rolling on a roll table."""

import re
from collections import Counter

from tdgs_desktop.rules.core.dice import Expression, parse_dice
from tdgs_desktop.rules.core.records import Id, Ref
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.rolling import RollRequest
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.library.editing import library_record
from tdgs_desktop.rules.library.table_finds import ROLLED
from tdgs_desktop.rules.model.entries import Find, RollTable
from tdgs_desktop.rules.model.events import TableRolled
from tdgs_desktop.rules.validation.roll_tables import dice_of, spans_of

MOST_ROLLS = 100  # On tables, for one result.
_ROLLED = re.compile(ROLLED, re.IGNORECASE)


def roll_table(draft: Draft, table_id: Id) -> None:
    """Logs a result, for the GM alone."""
    table = draft.campaign.entry(RollTable, table_id)
    if not table.rows:
        raise Refusal(f"{table.name} has no rows yet.")
    rolling = _Rolling(draft, table.name)
    text = rolling.on(table)
    items, creatures = (tuple((+each).items()) for each in (rolling.items, rolling.creatures))
    working = tuple(rolling.working)
    draft.log(TableRolled(table.name, text, working, items, creatures, rolling.coin, secret=True))


class _Rolling:
    """One result as it builds up, through any number of tables."""

    def __init__(self, draft: Draft, name: str) -> None:
        self._draft, self._name, self._tables_left = draft, name, MOST_ROLLS
        self.items, self.creatures, self.coin = Counter[Ref](), Counter[Ref](), 0
        self.working: list[tuple[str, Expression, int]] = []

    def on(self, table: RollTable) -> str:
        self._tables_left -= 1
        if self._tables_left < 0:
            raise Refusal(f"{self._name} calls for more than {MOST_ROLLS} rolls on other tables.")
        total = self._roll(table.name, dice_of(table))
        rows = zip(table.rows, spans_of(table), strict=True)
        row = next((each for each, (low, high) in rows if low <= total <= high), None)
        if row is None:
            return "Nothing"
        done, rest = "", row.text
        for find in row.gives:
            words = self._give(find)
            if find.words and find.words in rest:
                before, rest = rest.split(find.words, 1)
                done += self._with_dice_rolled(before) + words
            else:
                rest = f"{rest}, {words}" if rest and find.table_id else rest or words
        return (done + self._with_dice_rolled(rest)).replace("[[", "").replace("]]", "")

    def _give(self, find: Find) -> str:
        """Adds a find to the result, and returns its words with the dice rolled."""
        record = library_record(self._draft.campaign, find.record_id) if find.record_id else None
        name, dice = record.name if record else "coin", parse_dice(find.amount)
        count = max(0, self._roll(name, dice)) * find.times
        if isinstance(record, RollTable):
            return "; ".join(self.on(record) for _ in range(count))
        if record is None:
            self.coin += count
        else:
            (self.items if find.item_id else self.creatures)[record.ref] += count
        if find.words and not dice.dice:
            return find.words
        words, stated = _ROLLED.subn(f"{count:,}", find.words, count=1)
        return words if stated and count != 1 else f"{count:,} {name}"

    def _with_dice_rolled(self, text: str) -> str:
        def total(match: re.Match[str]) -> str:
            times = int((match["times"] or "1").replace(",", ""))
            return f"{self._roll('In the text', parse_dice(match['dice'])) * times:,}"

        return _ROLLED.sub(total, text)

    def _roll(self, purpose: str, dice: Expression) -> int:
        if dice.lowest == dice.highest:
            return dice.lowest
        total = self._draft.dice.roll(RollRequest("The GM", purpose, dice, ahead=False))
        self.working.append((purpose, dice, total))
        return total
