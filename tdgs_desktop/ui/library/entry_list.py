"""The entries of one tab as a table, with its search box and filter."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.stats import Size
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import Entry, Origin
from tdgs_desktop.rules.sheet.looks import picture_of
from tdgs_desktop.rules.views.wording import icon_of, subtitle_of, summary_of
from tdgs_desktop.ui.library.entry_table import EntryTable
from tdgs_desktop.ui.library.tabs import CellValue, LibraryTab
from tdgs_desktop.ui.widgets.controls import each_of, label, narrow_choice, search_box
from tdgs_desktop.ui.widgets.keys import pressed_key
from tdgs_desktop.ui.widgets.layouts import column, row
from tdgs_desktop.ui.widgets.rows import Row, RowModel

SEARCH_PAUSE_MS = 250  # The editor follows a search only once the typing pauses.
NAME_LINES = 7  # The width kept for names, in heights of a line.


@dataclass(frozen=True)
class _ListedEntry:
    record: Any
    row: Row
    name: str  # Folded, as is `text`.
    text: str
    order: tuple[Any, ...]
    tags: tuple[CellValue, ...]


class _SearchResults(RowModel):
    def reset_rows(self, rows: list[Row]) -> None:
        """Replaces every row. After a search, one reset is quicker than thousands of removals."""
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()


class EntryList(QWidget):
    chosen = Signal()  # `key` changed.

    def __init__(self, tab: LibraryTab) -> None:
        super().__init__()
        self.tab = tab
        self.key: Id | None = None  # It outlives a search that hides its row.
        self._listed: dict[Id, _ListedEntry] = {}
        self._sorted: list[_ListedEntry] = []
        self._searches = [("", self._sorted)]  # Each start of the search, and what it found.
        self.search = search_box(f"Search {tab.plural}")
        origins = each_of(Origin) if issubclass(tab.kind, Entry) else []
        self._filter = narrow_choice("Show", [("All", None), *each_of(tab.filters), *origins])
        self._filter.view().setMinimumWidth(self._filter.view().sizeHintForColumn(0) + 24)
        self._model = _SearchResults(("Name", *tab.headers), self)
        self.view = EntryTable(self._model)
        self._count = label("", "footnote")
        self._search_pause = QTimer(self, singleShot=True, interval=SEARCH_PAUSE_MS)
        self._search_pause.timeout.connect(self._pick_first_match)
        self.search.textChanged.connect(self._search_changed)
        self.search.installEventFilter(self)
        self._filter.activated.connect(self._search_changed)
        self.view.horizontalHeader().sortIndicatorChanged.connect(self._sort_again)
        self.view.selectionModel().currentRowChanged.connect(self._moved)
        self.setLayout(column(row((self.search, 1), self._filter, gap=6), (self.view, 1), self._count, gap=6))

    @property
    def selected(self) -> list[Id]:
        rows = sorted({index.row() for index in self.view.selectedIndexes()})
        return [self._model.rows[n].key for n in rows] or ([self.key] if self.key else [])

    def refresh(self, campaign: Campaign) -> None:
        old, first = self._listed, not self._listed
        # A creature's figures also follow the library, so its row is never taken as still good.
        self._listed = {
            each.id: old[each.id]
            if isinstance(each, Entry) and each.id in old and old[each.id].record is each
            else self._list(campaign, each)
            for each in self.tab.records(campaign)
        }
        place = self._model.position(self.key) or 0
        self._sort()
        self._fill(reset=first or abs(len(old) - len(self._listed)) > 50)
        if first:
            self._fit_columns()
        # The list follows a renamed entry to its new place, unless a click on the list ended the rename.
        clicked = self.view.hasFocus() and QApplication.mouseButtons()
        if self._model.position(self.key) not in (place, None) and not clicked:
            self.view.scrollTo(self.view.currentIndex())
        if self.key not in self._listed:
            rows = self._model.rows
            self.pick(rows[min(place, len(rows) - 1)].key if rows else None)

    def pick(self, key: Id | None) -> None:
        if key is not None and self._model.position(key) is None:
            self._filter.show_value(None)
            self.search.clear()
            self._fill(reset=True)
        self._search_pause.stop()
        changed, self.key = key != self.key, key
        self._select_key(scroll=True)
        if changed:
            self.chosen.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if pressed_key(event) in (Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._model.rows:
            self.pick(self._model.rows[0].key)
            self.view.setFocus()
            return True
        return False

    def _list(self, campaign: Campaign, record: Any) -> _ListedEntry:
        cells, entry = self.tab.cells(campaign, record), isinstance(record, Entry)
        shown = tuple(f"{x:,.10g}" if isinstance(x, int | float) else str(x or "") for x in cells)
        about = (
            (subtitle_of(record), record.description, summary_of(campaign, record))
            if entry
            else (record.story,)
        )
        name = record.name.casefold()
        return _ListedEntry(
            record,
            Row(
                record.id,
                (record.name, *shown),
                (record.name,),
                icon_of(record),
                picture=picture_of(campaign, record),
            ),
            name,
            " ".join((name, *about, *shown, *record.tags)).casefold(),
            (name, *(x.rank if isinstance(x, Size) else 0 if x is None else x for x in cells)),
            (*cells, getattr(record, "origin", None)),
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _fit_columns(self) -> None:
        """Hides the last columns if the names need the room. The editor shows all that they did."""
        spare = self.width() - NAME_LINES * self.fontMetrics().height()
        for number in range(1, len(self._model.headers)):
            width = self._width(number)
            spare -= width
            self.view.setColumnHidden(number, spare < 0)
            self.view.setColumnWidth(number, width)

    def _width(self, number: int) -> int:
        texts = {each.row.cells[number] for each in self._sorted} | {self._model.headers[number]}
        return max(map(self.fontMetrics().horizontalAdvance, texts)) + 18

    def _sort(self) -> None:
        header = self.view.horizontalHeader()
        number = header.sortIndicatorSection()
        down = header.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder
        self._sorted = sorted(self._listed.values(), key=lambda each: each.order[number], reverse=down)
        self._searches = [("", self._sorted)]

    def _sort_again(self) -> None:
        self._sort()
        self._fill(reset=True)

    def _search_changed(self) -> None:
        self._fill(reset=True)
        self._search_pause.start()

    def _fill(self, reset: bool) -> None:
        tag, words = self._filter.value, self.search.text().casefold().split()
        found = self._matching(" ".join(words))
        if tag is not None:
            found = [each for each in found if tag in each.tags]
        if not reset and (words or tag):  # An edit never takes a selected row away.
            keys = {*(self.selected if self.view.selectedIndexes() else ()), *(x.row.key for x in found)}
            found = [each for each in self._sorted if each.row.key in keys]
        if words:  # Those that have it in their names come first.
            phrase = " ".join(words)
            found = [x for x in found if phrase in x.name] + [x for x in found if phrase not in x.name]
        (self._model.reset_rows if reset else self._model.set_rows)([each.row for each in found])
        if reset or self.view.currentIndex().row() != self._model.position(self.key):
            self._select_key(scroll=not (reset and words))
        total, noun = len(self._sorted), self.tab.plural
        self._count.setText(
            f"{len(found):,} of {total:,} {noun}" if found else f"No {noun} match." * bool(total)
        )

    def _matching(self, query: str) -> list[_ListedEntry]:
        """The entries with every word of the query. Each key searches only what the last one found."""
        self._searches = [step for step in self._searches if query.startswith(step[0])]
        typed, found = self._searches[-1]
        if query != typed:
            for word in query.split():
                found = [each for each in found if word in each.text]
            self._searches.append((query, found))
        return found

    def _select_key(self, scroll: bool) -> None:
        place = self._model.position(self.key)
        self.view.setAutoScroll(scroll)
        self.view.setCurrentIndex(self._model.index(-1 if place is None else place, 0))
        self.view.setAutoScroll(True)

    def _pick_first_match(self) -> None:
        rows = self._model.rows
        if rows and (self.search.text().strip() or self._model.position(self.key) is None):
            self.pick(rows[0].key)

    def _moved(self) -> None:
        index = self.view.currentIndex()
        if not self._model.filling and index.isValid() and self._model.rows[index.row()].key != self.key:
            self._search_pause.stop()
            self.key = self._model.rows[index.row()].key
            self.chosen.emit()
