"""A searchable list of library entries. Enter, or a double click, adds the picked one."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.core.records import Id, Table
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import Entry, Item
from tdgs_desktop.rules.views.wording import icon_of, summary_of
from tdgs_desktop.ui.characters.parts import ListSearch
from tdgs_desktop.ui.widgets.controls import button, label, show_text
from tdgs_desktop.ui.widgets.layouts import column, row
from tdgs_desktop.ui.widgets.rows import Row, RowView

LONGEST_SUMMARY = 120


def _figures(entry: Entry) -> tuple[str, str]:
    if not isinstance(entry, Item):
        return "", ""
    return f"{entry.weight:g} WU", f"{entry.value:,} coin" if entry.value else "–"


class EntryPicker(QWidget):
    def __init__(self, kind: type[Entry], take: Callable[[Id], object], *buttons: QWidget) -> None:
        super().__init__()
        self._kind, self._take = kind, take
        self._campaign = Campaign()
        self._library: Table[Entry] | None = None
        self._list = RowView(f"Library {kind.noun}", ("", "", ""))
        article = "an" if kind.noun[0] in "aeiou" else "a"
        self._search = ListSearch(f"Find {article} {kind.noun}", self._list, self._describe)
        self.search = self._search.box
        self._about = label("", "footnote", wrap=True)
        self.add = button(f"Add {kind.noun}", self._accept, "add", "primary")
        self.search.returnPressed.connect(self._accept)
        self._list.activated.connect(self._accept)
        self._list.picked.connect(self._describe)
        self.setLayout(column(self.search, (self._list, 1), self._about, row((self.add, 1), *buttons)))
        self.setFocusProxy(self.search)

    def show_entries(self, campaign: Campaign) -> None:
        self._campaign = campaign
        if campaign.library is not self._library:
            self._library = campaign.library
            self._search.set_rows(
                Row(x.id, (x.name, *_figures(x)), icon=icon_of(x)) for x in campaign.entries(self._kind)
            )

    def _describe(self) -> None:
        entry = self._campaign.library.get(self._list.key or "")
        self.add.setEnabled(entry is not None)
        text = summary_of(self._campaign, entry) if entry else "Nothing in the library has that name."
        show_text(self._about, shortened(text, LONGEST_SUMMARY))

    def _accept(self) -> None:
        if self._list.key:
            self._take(self._list.key)
            self.search.selectAll()
