"""One entity's sheet: a character's, a bestiary creature's or a combatant's."""

from importlib import import_module

from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.characters.sheet.header import SheetHeader
from tdgs_desktop.ui.characters.sheet.play_tab import PlayTab
from tdgs_desktop.ui.characters.sheet.stat_strip import StatStrip
from tdgs_desktop.ui.common.saved_text import SavedLine, SavedText
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import button
from tdgs_desktop.ui.widgets.layouts import card, column, panel, scrolling
from tdgs_desktop.ui.widgets.popover import Popover

# Each is the class `<Title>Tab` in `<title>_tab.py`, and is built when it is first shown.
TABS = ("Play", "Abilities", "Equipment", "Advancement", "Story")


class SheetView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._id = session, ""
        self._header, strip = SheetHeader(session), StatStrip(session)
        self._views: dict[str, EntityView] = {"header": self._header, "stats": strip}
        self._header.tools.addWidget(button("Print / PDF", self._print, "print", "quiet"))
        strip.check_wanted.connect(self._check)
        self._tabs = QTabWidget()
        self._tabs.tabBar().setAccessibleName("Sheet tabs")
        self._holders = [column() for _ in TABS]
        for title, holder in zip(TABS, self._holders, strict=True):
            holder.setContentsMargins(0, 8, 0, 0)
            self._tabs.addTab(panel(holder), title)
        self._tabs.currentChanged.connect(self._build)
        self.setLayout(column(card("", self._header, strip), (self._tabs, 1), gap=4))
        self._build(0)

    @property
    def tools(self) -> QLayout:
        """Where an owner can put buttons of its own."""
        return self._header.tools

    def show_entity(self, id: Id | None) -> None:
        if (id or "") == self._id:
            return
        # Text that is still in a field belongs to the one shown until now.
        fields: list[SavedLine | SavedText] = [*self.findChildren(SavedLine), *self.findChildren(SavedText)]
        for field in fields:
            field.save_now()
        for popover in self.window().findChildren(Popover):
            if self.isAncestorOf(popover.near):
                popover.dismiss()
        self._id = id or ""
        for view in self._views.values():
            view.show_entity(id)

    def _build(self, number: int) -> None:
        title = TABS[number]
        if title not in self._views:
            module = import_module(f"{__package__}.{title.lower()}_tab")
            self._views[title] = view = getattr(module, f"{title}Tab")(self._session)
            view.show_entity(self._id)
            self._holders[number].addWidget(scrolling(column(view)))

    def _check(self, stat: str) -> None:
        self._tabs.setCurrentIndex(0)
        if isinstance(play := self._views[TABS[0]], PlayTab):
            play.offer_check(Stat(stat))

    def _print(self) -> None:
        from tdgs_desktop.ui.printing.dialog import open_print_dialog  # Slow to load, and seldom needed.

        self._session.saving.emit()
        open_print_dialog(self._session, entity_ids=[self._id])
