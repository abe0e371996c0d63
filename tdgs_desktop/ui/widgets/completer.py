"""Suggestions under a field, matched anywhere in a name and in any letter case."""

from PySide6.QtCore import QAbstractItemModel, Qt
from PySide6.QtWidgets import QCompleter, QListView, QWidget


def completer_of(model: QAbstractItemModel, parent: QWidget) -> QCompleter:
    completer = QCompleter(model, parent)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    completer.setFilterMode(Qt.MatchFlag.MatchContains)
    popup = QListView(uniformItemSizes=True)
    popup.setObjectName("completions")
    completer.setPopup(popup)
    return completer
