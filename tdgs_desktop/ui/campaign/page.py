"""The campaign's name, over its four tabs. A tab is built when it is first shown."""

from importlib import import_module

from PySide6.QtWidgets import QStackedWidget, QTabBar

from tdgs_desktop.rules.model.campaign import STASH_ID, Settings
from tdgs_desktop.rules.party.settings import change_settings
from tdgs_desktop.ui.common.layout_memory import restore_splitters
from tdgs_desktop.ui.common.saved_text import SavedLine
from tdgs_desktop.ui.session import Page, Session
from tdgs_desktop.ui.widgets.controls import set_role, tip
from tdgs_desktop.ui.widgets.layouts import column, row
from tdgs_desktop.workspace.notice import ChangeNotice

# Each is the class `<Title>Tab` in `<title>.py`.
TABS = ("Overview", "Journal", "Stash", "Settings")


class CampaignPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._name = SavedLine(session, "Campaign name", self._rename)
        self._name.setToolTip(tip("Click to rename the campaign"))
        set_role(self._name, "title")
        self._tabs, self._stack = QTabBar(expanding=False, usesScrollButtons=False), QStackedWidget()
        self._tabs.setObjectName("campaign_tabs")
        self._tabs.setAccessibleName("Parts of the campaign")
        self._built: dict[str, Page] = {}
        for title in TABS:
            self._tabs.addTab(title)
        self._tabs.currentChanged.connect(lambda number: self.show_tab(TABS[number]))
        self.setLayout(column(row((self._name, 1), self._tabs, gap=24), (self._stack, 1), gap=10, margin=14))
        self.setFocusProxy(self._tabs)
        self.setTabOrder(
            self._tabs, self._name
        )  # The first takes the focus, and a stray key must not rename.
        self.show_tab(TABS[0])

    def show_tab(self, title: str) -> Page:
        self.session.saving.emit()
        if title not in self._built:
            module = import_module(f"{__package__}.{title.lower()}")
            self._built[title] = getattr(module, f"{title}Tab")(self.session)
            self._stack.addWidget(self._built[title])
        self._tabs.setCurrentIndex(TABS.index(title))
        self._stack.setCurrentWidget(self._built[title])
        restore_splitters(self._built[title])
        return self._built[title]

    def show_record(self, id: str) -> None:
        if id in self.campaign.notes:
            self.show_tab("Journal").show_record(id)
        else:
            self.show_tab("Stash" if id == STASH_ID else "Settings")

    def refresh(self, notice: ChangeNotice) -> None:
        if notice.touches(Settings):
            self._name.show_text(self.campaign.settings.name)

    def _rename(self, name: str) -> None:
        self.session.perform_closure(
            "Rename campaign", lambda draft: change_settings(draft, name=name), self._name
        )
        self._name.show_text(self.campaign.settings.name)
