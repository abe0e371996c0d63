"""Commands that award XP, spend it, and correct the ledger and class levels."""

from dataclasses import replace

from tdgs_desktop.rules.characters import advancement
from tdgs_desktop.rules.characters.experience import award_xp
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import whole_number
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.engine.command import EntityCommand
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import XpEntry

MAX_XP = 9_999_999


class AddXpEntry(EntityCommand):
    label = "Award XP"
    amount: int
    reason: str

    def run(self, draft: Draft) -> None:
        advancement.refuse_debt(draft, self.entity_id, self.amount)
        award_xp(draft, self.entity_id, self.amount, self.reason.strip() or "The GM’s award")


class EditXpEntry(EntityCommand):
    """Corrects a line of the ledger. Whatever it bought stays."""

    label = "Edit XP"
    entry_id: Id
    amount: int | None = None  # None, here and below: unchanged.
    reason: str | None = None

    def run(self, draft: Draft) -> None:
        ledger = draft.entity(self.entity_id).ledger
        advancement.set_ledger(draft, self.entity_id, tuple(map(self._edit, ledger)))

    def _edit(self, entry: XpEntry) -> XpEntry:
        if entry.id != self.entry_id:
            return entry
        amount = entry.amount if self.amount is None else whole_number("XP", self.amount, -MAX_XP, MAX_XP)
        return replace(entry, amount=amount, reason=(self.reason or "").strip() or entry.reason)


class RemoveXpEntry(EntityCommand):
    label = "Remove XP line"
    entry_id: Id

    def run(self, draft: Draft) -> None:
        advancement.remove_xp_entry(draft, self.entity_id, self.entry_id)


class BuyStat(EntityCommand):
    stat: Stat
    points: int = 1

    def run(self, draft: Draft) -> None:
        advancement.buy_stat(draft, self.entity_id, self.stat, self.points)

    def undo_label(self, campaign: Campaign) -> str:
        return f"Buy {self.stat}"


class BuyLevels(EntityCommand):
    label = "Buy levels"
    class_id: Id
    level: int

    def run(self, draft: Draft) -> None:
        advancement.buy_levels(draft, self.entity_id, self.class_id, self.level)


class SetClassLevel(EntityCommand):
    label = "Set class level"
    class_id: Id
    level: int

    def run(self, draft: Draft) -> None:
        advancement.set_class_level(draft, self.entity_id, self.class_id, self.level)
