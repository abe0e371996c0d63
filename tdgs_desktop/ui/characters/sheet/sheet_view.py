"""One entity's sheet: a character's, a bestiary creature's or a combatant's."""

from PySide6.QtWidgets import QTabWidget, QWidget

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.ui.characters.name_tips import NameTips
from tdgs_desktop.ui.characters.sheet.abilities_tab import AbilitiesTab
from tdgs_desktop.ui.characters.sheet.advancement_tab import AdvancementTab
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.characters.sheet.equipment_tab import EquipmentTab
from tdgs_desktop.ui.characters.sheet.growing.goal_view import GoalButton
from tdgs_desktop.ui.characters.sheet.header import SheetHeader
from tdgs_desktop.ui.characters.sheet.play_tab import PlayTab
from tdgs_desktop.ui.characters.sheet.stat_strip import StatStrip
from tdgs_desktop.ui.characters.sheet.story_tab import StoryTab
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import button
from tdgs_desktop.ui.widgets.layouts import card, column, panel, scrolling
from tdgs_desktop.ui.widgets.popover import Popover

TABS: tuple[tuple[str, type[EntityView]], ...] = (
    ("Play", PlayTab),
    ("Abilities", AbilitiesTab),
    ("Equipment", EquipmentTab),
    ("Advancement", AdvancementTab),
    ("Story", StoryTab),
)


class SheetView(QWidget):
    """The header and the stats, above tabs that are each built when first shown."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._id = session, ""
        header, strip = SheetHeader(session), StatStrip(session)
        self.tools = header.tools  # The owner may add buttons of its own.
        self.tools.addWidget(button("Print / PDF", self._print, "print", "quiet"))
        strip.check_wanted.connect(self._offer_check)
        self._tabs, self._tab_layouts = QTabWidget(), [column() for _ in TABS]
        self._tabs.tabBar().setAccessibleName("Sheet tabs")
        for (title, _), layout in zip(TABS, self._tab_layouts, strict=True):
            layout.setContentsMargins(0, 8, 0, 0)
            self._tabs.addTab(panel(layout), title)
        self._tabs.setCornerWidget(GoalButton(session))
        self._tabs.currentChanged.connect(self._build_tab)
        self.setLayout(column(card("", header, strip), (self._tabs, 1), gap=4))
        self._build_tab(0)
        NameTips(session, self, lambda: header.sheet if self._id in session.campaign.entities else None)

    def show_entity(self, id: Id | None) -> None:
        """Shows another entity. What was being typed is first saved to the one shown until now."""
        if (id or "") != self._id:
            self._session.saving.emit()
            for popover in self.window().findChildren(Popover):
                if self.isAncestorOf(popover.near):
                    popover.dismiss()
            self._id = id or ""
            self._show_in(self)

    def _show_in(self, parent: QWidget) -> None:
        # Inner views go first, because an outer one may tell them what to show of the new entity.
        for view in reversed(list(parent.findChildren(EntityView))):
            view.show_entity(self._id)

    def _build_tab(self, number: int) -> None:
        if not self._tab_layouts[number].count():
            tab = scrolling(column(TABS[number][1](self._session)))
            self._show_in(tab)
            self._tab_layouts[number].addWidget(tab)

    def _offer_check(self, stat: str) -> None:
        self._tabs.setCurrentIndex(0)
        if play := self.findChild(PlayTab):
            play.offer_check(Stat(stat))

    def _print(self) -> None:
        from tdgs_desktop.ui.printing.dialog import open_print_dialog  # Slow to load, and seldom needed.

        self._session.saving.emit()
        open_print_dialog(self._session, entity_ids=[self._id])
