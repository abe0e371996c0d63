"""Choosing a backup to go back to, with a look at what it holds."""

from pathlib import Path

from PySide6.QtCore import QLocale, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.core.words import counted
from tdgs_desktop.ui.preferences import CAMPAIGNS
from tdgs_desktop.ui.widgets.controls import button, label, set_role, show_text
from tdgs_desktop.ui.widgets.dialogs import Dialog
from tdgs_desktop.ui.widgets.file_dialogs import ask_open
from tdgs_desktop.ui.widgets.layouts import card
from tdgs_desktop.ui.widgets.rows import Row, RowView
from tdgs_desktop.workspace import StorageError
from tdgs_desktop.workspace.recovery import Backup, CampaignSummary, backup_folder, backups_of, file_summary

MOST_NAMED = 6
_LACKS = (
    "This backup lacks {} from the folder “pictures” beside it. Any that the campaign "
    "still has are kept, and all else is restored."
)


class RestoreDialog(Dialog):
    chosen = Signal(Path)

    def __init__(self, parent: QWidget, campaign: Path) -> None:
        super().__init__(parent, "Restore a backup")
        self._folder = backup_folder(campaign)
        self._list = RowView("Backups", ("Made", "Why", "Size"))
        self._summary = label("There are no backups of this campaign yet.", "muted", wrap=True)
        self._warning = label(role="warning", wrap=True)
        self._warning.hide()
        self._go = button("Restore", self._restore, "undo", "primary")
        self._go.setEnabled(False)
        folder = button("Show the folder", self._show_folder, "folder")
        folder.setEnabled(self._folder.exists())
        text = f"{campaign.name} goes back to how it stood then. What it holds now is backed up first."
        left = (button("Another file…", self._choose_file), folder)
        self.lay_out(
            label(text, wrap=True),
            (card("", self._list), 1),
            self._summary,
            self._warning,
            left=left,
            main=self._go,
            leave="Cancel",
        )
        self.resize(36 * self.fontMetrics().height(), 26 * self.fontMetrics().height())
        self._list.set_rows(_row(each) for each in backups_of(campaign))
        self._list.picked.connect(self._show_summary)
        self._list.pick(next((each.key for each in self._list.table.rows), None))

    def _show_summary(self) -> None:
        if self._list.key:
            try:
                found = file_summary(Path(self._list.key))
                text, missing, readable = _summary(found), found.missing_pictures, True
            except StorageError as error:
                text, missing, readable = str(error), 0, False
            self._summary.setText(text)
            show_text(self._warning, _LACKS.format(counted(missing, "large picture")) if missing else "")
            set_role(self._summary, "" if readable else "problem")
            self._go.setEnabled(readable)

    def _choose_file(self) -> None:
        if path := ask_open(self, "Restore from a file", CAMPAIGNS):
            others = [each for each in self._list.table.rows if each.key != str(path)]
            self._list.set_rows(
                [Row(str(path), (path.name, "Chosen by you", _size(path)), icon="folder"), *others]
            )
            self._list.pick(str(path))
            self._show_summary()  # It may have been the current row already.

    def _show_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._folder))

    def _restore(self) -> None:
        if key := self._list.key:
            self.accept()
            self.chosen.emit(Path(key))


def _row(backup: Backup) -> Row:
    made = f"{backup.made:%a} {backup.made.day} {backup.made:%b %Y, %H:%M}"
    return Row(
        str(backup.path), (made, f"{backup.occasion.capitalize()}  ", _size(backup.path)), icon="clock"
    )


def _size(path: Path) -> str:
    return QLocale.c().formattedDataSize(path.stat().st_size, 1, QLocale.DataSizeFormat.DataSizeSIFormat)


def _summary(found: CampaignSummary) -> str:
    party = [f"{name} ({hp} HP, {xp:,} XP)" for name, hp, xp in found.party]
    fights = [f"{name} is in round {round}." for name, round in found.fights]
    counts = (
        f"Encounters: {found.encounters}. Journal entries and notes: {found.notes}. "
        f"Library entries: {found.entries}."
    )
    named = ", ".join(party[:MOST_NAMED]) + (
        f" and {len(party) - MOST_NAMED} more" * (len(party) > MOST_NAMED)
    )
    return "\n".join((f"Party: {named or 'nobody'}.", counts, *fights[:2]))
