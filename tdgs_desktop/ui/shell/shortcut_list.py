"""Every keyboard shortcut, gathered from the actions and shortcuts themselves."""

from collections.abc import Iterator, Mapping

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QMainWindow, QWidget

from tdgs_desktop.ui.widgets.controls import search_box
from tdgs_desktop.ui.widgets.dialogs import Dialog
from tdgs_desktop.ui.widgets.layouts import card
from tdgs_desktop.ui.widgets.rows import Row, RowView


class ShortcutList(Dialog):
    def __init__(self, window: QMainWindow, pages: Mapping[str, QWidget]) -> None:
        super().__init__(window, "Keyboard shortcuts")
        places: dict[str, QObject] = {f"{title} page": page for title, page in pages.items()}
        self._all = [("Anywhere", *each) for each in _gathered(window, frozenset(places.values()))]
        self._all += [(place, *each) for place, page in places.items() for each in _gathered(page)]
        self._list, search = (
            RowView("Shortcuts", ("Where", "Action", "Keys"), stretch=1),
            search_box("Search the shortcuts"),
        )
        search.textChanged.connect(self._fill)
        self.lay_out(search, (card("", self._list), 1))
        self.resize(36 * self.fontMetrics().height(), min(640, window.height()))
        self._fill("")

    def _fill(self, query: str) -> None:
        words = query.casefold().split()
        self._list.set_rows(
            Row(str(number), (f"{place}   ", does, keys), (does,))
            for number, (place, does, keys) in enumerate(self._all)
            if all(word in f"{place} {does} {keys}".casefold() for word in words)
        )


def _gathered(root: QObject, leaving_out: frozenset[QObject] = frozenset()) -> list[tuple[str, str]]:
    """The shortcuts under `root`, as (what it does, its keys). Keys with one description share a line."""
    keys_of: dict[str, dict[str, None]] = {}
    for does, keys in _walk(root, leaving_out):
        for each in keys:
            if does and not each.isEmpty():
                keys_of.setdefault(does, {})[each.toString(QKeySequence.SequenceFormat.NativeText)] = None
    return [(does, _listed(list(keys))) for does, keys in keys_of.items()]


def _walk(root: QObject, leaving_out: frozenset[QObject]) -> Iterator[tuple[str, list[QKeySequence]]]:
    for child in root.children():
        if isinstance(child, QAction):
            yield child.whatsThis() or child.iconText().removesuffix("…"), child.shortcuts()
        elif isinstance(child, QShortcut):
            yield child.whatsThis(), child.keys()
        elif isinstance(child, QAbstractButton):
            yield child.whatsThis() or child.accessibleName(), [child.shortcut()]
        if child not in leaving_out:
            yield from _walk(child, leaving_out)


def _listed(keys: list[str]) -> str:
    return f"{keys[0]} … {keys[-1]}" if len(keys) > 4 else "  or  ".join(keys)
