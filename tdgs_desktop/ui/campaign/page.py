"""The campaign's name, over its four tabs. A tab is built when it is first shown."""

from PySide6.QtWidgets import QStackedWidget, QTabBar

from tdgs_desktop.rules.commands.settings import ChangeSetting
from tdgs_desktop.rules.model.campaign import SETTINGS_ID, STASH_ID, Settings
from tdgs_desktop.ui.campaign.journal import JournalTab
from tdgs_desktop.ui.campaign.overview import OverviewTab
from tdgs_desktop.ui.campaign.settings import SettingsTab
from tdgs_desktop.ui.campaign.stash import StashTab
from tdgs_desktop.ui.common.binding import Binding
from tdgs_desktop.ui.common.layout_memory import restore_splitters
from tdgs_desktop.ui.session import Page, Session
from tdgs_desktop.ui.widgets.controls import line_edit, set_role, tip
from tdgs_desktop.ui.widgets.layouts import column, row
from tdgs_desktop.workspace.notice import ChangeNotice

TABS: tuple[tuple[type[Page], str], ...] = (
    (OverviewTab, "Overview"),
    (JournalTab, "Journal"),
    (StashTab, "Stash"),
    (SettingsTab, "Settings"),
)


class CampaignPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._form, name = Binding(session, self, Settings), line_edit("Campaign name")
        self._form.bind(name, lambda settings: settings.name, lambda _, text: ChangeSetting("name", text))
        name.setToolTip(tip("Click to rename the campaign"))
        set_role(name, "title")
        self._tabs, self._stack = QTabBar(expanding=False, usesScrollButtons=False), QStackedWidget()
        self._tabs.setObjectName("campaign_tabs")
        self._tabs.setAccessibleName("Parts of the campaign")
        self._built: dict[type[Page], Page] = {}
        self._kinds = [kind for kind, _ in TABS]
        for _, title in TABS:
            self._tabs.addTab(title)
        self._tabs.currentChanged.connect(lambda number: self._show_tab(self._kinds[number]))
        self.setLayout(column(row((name, 1), self._tabs, gap=24), (self._stack, 1), gap=10, margin=14))
        self.setFocusProxy(self._tabs)
        self.setTabOrder(self._tabs, name)  # The first takes the focus, and a stray key must not rename.
        self._show_tab(OverviewTab)

    def show_record(self, id: str) -> None:
        if id in self.campaign.notes:
            self._show_tab(JournalTab).show_record(id)
        else:
            self._show_tab(StashTab if id == STASH_ID else SettingsTab)

    def refresh(self, notice: ChangeNotice) -> None:
        self._form.show(SETTINGS_ID)

    def _show_tab(self, kind: type[Page]) -> Page:
        self.session.saving.emit()
        if kind not in self._built:
            self._built[kind] = kind(self.session)
            self._stack.addWidget(self._built[kind])
        self._tabs.setCurrentIndex(self._kinds.index(kind))
        self._stack.setCurrentWidget(self._built[kind])
        restore_splitters(self._built[kind])
        return self._built[kind]
