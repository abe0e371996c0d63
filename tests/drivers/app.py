from time import sleep

from PySide6.QtCore import QAbstractItemModel, QCoreApplication, QEvent, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QStyle,
    QStyleOptionViewItem,
    QWidget,
)

from tdgs_desktop.rules.characters.editing import add_entity
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.ui.common.progress_dialog import ProgressDialog
from tdgs_desktop.ui.widgets.bubble import Bubble
from tests.scripted import perform
from tests.table import make_entity

LEFT = Qt.MouseButton.LeftButton


class App:
    def __init__(self, window, monkeypatch):
        self.window = window
        self._monkeypatch = monkeypatch
        self.patient = True  # Whether each gesture waits for the long work that it starts.

    @property
    def session(self):
        return self.window.session

    @property
    def campaign(self):
        return self.session.campaign

    def entity(self, name):
        """A character or combatant before a bestiary creature of the same name."""
        return named(
            sorted(self.campaign.entities.values(), key=lambda each: each.roster == "creature"), name
        )

    def arrange(self, action, *arguments, **keywords):
        """Set the scene through the rules, for what a test is not about."""
        returned = []
        perform(
            self.session.workspace,
            "Arrange",
            lambda draft: returned.append(action(draft, *arguments, **keywords)),
        )
        self.settle()
        return returned[-1]

    def add(self, name, abilities=None, items=(), **fields):
        self.arrange(add_entity, make_entity(self.campaign, name, abilities, items, **fields))
        return name

    @property
    def working(self):
        if sum(each.isVisible() for each in QApplication.topLevelWindows()) < 2:
            return False  # Much quicker than a search for dialogs.
        return any(
            isinstance(each, ProgressDialog) or getattr(each, "composing", False)
            for each in self.visible(QDialog)
        )

    def settle(self):
        QApplication.processEvents()
        while self.patient and self.working:
            sleep(0.005)  # Unlike Qt's own waiting, this lets the other thread run.
            QApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()

    def visible(self, kind=QWidget, within=None):
        return list(filter(QWidget.isVisible, (within or self.window).findChildren(kind)))

    def find(self, name, kind=QWidget, within=None):
        def called(widget):
            text = widget.text().replace("&&", "&") if isinstance(widget, QAbstractButton) else None
            return name in (widget.accessibleName(), text)

        found = next(filter(called, self.visible(kind, within)), None)
        assert found is not None, f"no visible {kind.__name__} is called {name!r}"
        return found

    def click(self, name, within=None):
        target = self.find(name, QAbstractButton, within)
        assert target.isEnabled(), f"{name} is disabled"
        is_box = target.inherits("QCheckBox") or target.inherits("QRadioButton")
        centre = target.rect().center()
        if is_box:
            centre.setX(8)
        QTest.mouseClick(target, LEFT, pos=centre)
        self.settle()

    def fill(self, name, text, within=None, enter=True):
        field = self.find(name, within=within) if isinstance(name, str) else name
        field.setFocus()
        QTest.keyClick(field, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        QTest.keyClick(field, Qt.Key.Key_Delete)
        QTest.keyClicks(field, str(text))
        if enter:
            QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def choose(self, name, text, within=None):
        box = self.find(name, within=within)
        number = box.findText(text)
        assert number >= 0, f"{name} does not offer {text!r}"
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(number, 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.settle()

    def rows(self, name, within=None):
        model = self.find(name, within=within, kind=QAbstractItemView).model()
        return [
            [model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())
        ]

    def pick(self, name, text, within=None, modifier=Qt.KeyboardModifier.NoModifier):
        """Click the row of a list that has a cell with this text."""
        view = self.find(name, QAbstractItemView, within)
        number = next((n for n, cells in enumerate(self.rows(name, within)) if text in cells), None)
        assert number is not None, f"{name} has no row {text!r}"
        index = view.model().index(number, 0)
        view.scrollTo(index)
        QTest.mouseClick(view.viewport(), LEFT, modifier, view.visualRect(index).center())
        self.settle()

    def double_click(self, name, text, within=None):
        view = self.find(name, QAbstractItemView, within)
        self.pick(name, text, within)
        if view.isVisible():
            QTest.mouseDClick(view.viewport(), LEFT, pos=view.visualRect(view.currentIndex()).center())
        self.settle()

    def list_action(self, name, text):
        """Trigger an item of a list whose menu Qt makes itself, and would wait in."""
        next(each for each in self.find(name, QAbstractItemView).actions() if each.text() == text).trigger()
        self.settle()

    def cell(self, name, text, column, within=None):
        """The table, and the index under the header `column` in the row that has a cell with this text."""
        view = self.find(name, QAbstractItemView, within)
        number = next((n for n, cells in enumerate(self.rows(name, within)) if text in cells), None)
        assert number is not None, f"{name} has no row {text!r}"
        index = view.model().index(number, view.model().headers.index(column))
        view.scrollTo(index)
        return view, index

    def edit_cell(self, name, text, column, value, within=None, enter=True):
        """Click a cell of an editable table, and type or choose a value."""
        view, index = self.cell(name, text, column, within)
        QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(index).center())
        if not index.column():
            QTest.keyClick(view, Qt.Key.Key_F2)
        editor = view.indexWidget(index)
        assert editor, f"{column} of {text} cannot be edited"
        if editor.inherits("QComboBox"):
            self.choose(column, value, view)
        else:
            self.fill(editor, value, enter=enter)

    def tick_cell(self, name, text, column, within=None):
        view, index = self.cell(name, text, column, within)
        option = QStyleOptionViewItem()
        view.initViewItemOption(option)
        option.rect = view.visualRect(index)
        option.features |= QStyleOptionViewItem.ViewItemFeature.HasCheckIndicator
        box = view.style().subElementRect(QStyle.SubElement.SE_ItemViewItemCheckIndicator, option, view)
        QTest.mouseClick(view.viewport(), LEFT, pos=box.center())
        self.settle()

    def press(self, keys):
        self.window.activateWindow()
        QApplication.processEvents()
        QTest.keySequence(QApplication.focusWidget() or self.window, keys)
        self.settle()

    def menu(self, text):
        """Trigger the menu item whose text starts with this."""
        popup = QApplication.activePopupWidget()
        actions = (popup or self.window).findChildren(QAction)
        found = [each for each in actions if each.text().startswith(text) and not each.menu()]
        assert found, f"no menu item starts with {text!r}"
        assert found[0].isEnabled(), f"{text} is disabled"
        if popup:
            popup.close()
        found[0].trigger()
        self.settle()

    def go(self, page):
        bar = self.window.findChild(QWidget, "page_bar")
        if bar.isHidden():
            self.click("Big map")
        self.click(page, bar)

    def undo(self):
        self.click("Undo")

    def redo(self):
        self.click("Redo")

    def roll(self, *results):
        """Type real dice into the strip. None leaves one blank. The last, if they may not be needed, too."""
        fields = [each for each in self.visible(QLineEdit) if " rolls " in each.accessibleName()]
        while len(fields) > len(results) and fields[-1].accessibleName().endswith(", if needed"):
            fields.pop()
        assert len(fields) == len(results), [each.accessibleName() for each in fields]
        for field, result in zip(fields, results, strict=True):
            QTest.keyClicks(field, "" if result is None else str(result))
        QTest.keyClick(fields[-1], Qt.Key.Key_Return)
        self.settle()

    def next_file(self, path):
        """What the system's file dialog will answer."""
        self._monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        self._monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
        self._monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))

    def reopen(self):
        path = self.session.workspace.path
        self.check_models()
        self.window.close_campaign()
        self.settle()
        self.window.open_campaign(path)
        self.settle()

    def text(self, within=None):
        return "\n".join(each.text() for each in self.visible(QLabel, within))

    @property
    def refusal(self):
        return "\n".join(line for bubble in self.visible(Bubble) for line in bubble.lines)

    def check_models(self):
        """A fault is a Qt warning, which fails the test."""
        for model in self.window.findChildren(QAbstractItemModel):
            if type(model).__module__.startswith("tdgs_desktop"):
                QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning, model)
