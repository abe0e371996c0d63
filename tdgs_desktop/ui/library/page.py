"""The Library page: a list of entries, the editor and the card; or the prerequisite map."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QStackedWidget, QTabBar, QWidget

from tdgs_desktop.rules.commands.library import AddEntry, DeleteEntries, DuplicateEntry
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.library.editing import LibraryRecord
from tdgs_desktop.rules.library.templates import fit_start
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ability, Entry
from tdgs_desktop.rules.views.wording import icon_of
from tdgs_desktop.ui.common.scale_dialog import ScaleDialog
from tdgs_desktop.ui.files import actions as files
from tdgs_desktop.ui.library.editor import EntryEditor
from tdgs_desktop.ui.library.entry_list import EntryList
from tdgs_desktop.ui.library.map.view import PrerequisiteMap
from tdgs_desktop.ui.library.preview import EntryPreview
from tdgs_desktop.ui.library.tabs import TABS, LibraryTab
from tdgs_desktop.ui.session import Page, Session
from tdgs_desktop.ui.widgets.controls import Handler, add_action, button, label, tool
from tdgs_desktop.ui.widgets.keys import DELETE_KEYS
from tdgs_desktop.ui.widgets.layouts import MARGIN, clear, column, empty_state, panel, row, splitter
from tdgs_desktop.ui.widgets.menus import attach_menu, pop_up
from tdgs_desktop.workspace.notice import ChangeNotice
from tdgs_desktop.workspace.workspace import new_id

MAP_TAB = len(TABS)


class LibraryPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._tabs = QTabBar(expanding=False)
        self._tabs.setAccessibleName("Library tabs")
        for title in (*(tab.plural.capitalize() for tab in TABS), "Prerequisite map"):
            self._tabs.addTab(title)
        self._lists: dict[int, EntryList] = {}
        self._map: PrerequisiteMap | None = None
        self._list_stack, self._views = QStackedWidget(), QStackedWidget()
        self._editor, self._preview = EntryEditor(session), EntryPreview(session)
        self._empty = empty_state("library", "Nothing here yet", "Start an entry with New, or import some.")
        self._new = row(gap=4)
        self._delete = tool("delete", "Delete", self._delete_chosen)
        self._duplicate = tool("copy", "Duplicate", self._duplicate_chosen)
        more = tool("more", "More")
        attach_menu(more, QMenu(more), self._fill_menu)
        more.setPopupMode(more.ToolButtonPopupMode.InstantPopup)
        side = column(row(self._new, None, self._duplicate, self._delete, gap=2), self._list_stack, margin=10)
        parts = {panel(side, "card"): 3700, self._editor: 5600, self._preview: 3100, self._empty: 8700}
        for part, share in parts.items():
            part.setMinimumWidth(share // 15)
        self._empty.hide()
        self._views.addWidget(splitter("library_splitter", parts))
        head = row(label("Library", "title"), (self._tabs, 1), more, gap=MARGIN * 2)
        self.setLayout(column(head, (self._views, 1), margin=MARGIN))
        self._tabs.currentChanged.connect(self._show_tab)
        self._editor.record_changed.connect(self._show_card)
        _shortcut("Ctrl+F", self, self._start_search, "Search the library")
        _shortcut("Ctrl+D", self, self._duplicate_chosen, "Duplicate the entry")
        self._show_tab()

    @property
    def _list(self) -> EntryList | None:
        return self._lists.get(self._tabs.currentIndex())

    def show_record(self, id: str) -> None:
        record = self.campaign.find(id)
        self._tabs.setCurrentIndex(next(n for n, tab in enumerate(TABS) if isinstance(record, tab.kind)))
        if self._list:
            self._list.refresh(self.campaign)
            self._list.pick(id)

    def refresh(self, notice: ChangeNotice) -> None:
        if self._list:
            if notice.touches(Entry, Entity):
                self._list.refresh(self.campaign)
            self._show_chosen()

    def _show_tab(self) -> None:
        number = self._tabs.currentIndex()
        self.session.saving.emit()
        if number == MAP_TAB:
            self._views.setCurrentWidget(self._map_view())
            return
        if number not in self._lists:
            made = self._lists[number] = EntryList(TABS[number])
            made.chosen.connect(self._show_chosen)
            made.view.customContextMenuRequested.connect(
                lambda at: pop_up(made.view.viewport(), at, self._fill_menu)
            )
            for key in DELETE_KEYS:
                _shortcut(key, made.view, self._delete_chosen, "Delete the selected entries")
            self._list_stack.addWidget(made)
        self._list_stack.setCurrentWidget(self._lists[number])
        self._views.setCurrentIndex(0)
        clear(self._new)
        self._offer_new(TABS[number])
        self.refresh_all()

    def _offer_new(self, tab: LibraryTab) -> None:
        usual, *others = tab.templates
        if tab.patterns:
            opener, groups = (
                button(f"New {tab.kind.noun}", None, "add", "primary"),
                [tab.patterns, tab.templates],
            )
        else:
            self._new.addWidget(button(usual.name, partial(self._add, usual), "add", "primary"))
            if not others:
                return
            opener, groups = button("Other…"), [tuple(others)]
        self._new.addWidget(opener)
        opener.setMenu(menu := QMenu(opener))
        for group in groups:
            for each in group:
                title = each.name.removeprefix("New ").capitalize()
                add_action(menu, title, partial(self._add, each), icon_name=icon_of(each))
            menu.addSeparator()

    def _map_view(self) -> PrerequisiteMap:
        if self._map is None:
            self._map = PrerequisiteMap(self.session)
            self._views.addWidget(self._map)
        return self._map

    def _show_chosen(self) -> None:
        self._editor.show_record(self._list.key if self._list else None)
        record = self._editor.record
        for widget in (self._editor, self._preview):
            widget.setVisible(record is not None)
        for each in (self._delete, self._duplicate):
            each.setEnabled(record is not None)
        self._empty.setVisible(record is None)

    def _show_card(self) -> None:
        if self._editor.record is not None:
            self._preview.show_record(self._editor.record, not self._editor.problems)

    def _start_search(self) -> None:
        box = self._list.search if self._list else self._map_view().finder
        box.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _add(self, template: LibraryRecord) -> None:
        fit = fit_start(template)
        if self._create(AddEntry(fit, new_id())) and isinstance(template, Ability) and fit != template:
            self._editor.propose(use=template.use)

    def _duplicate_chosen(self) -> None:
        if self._list and self._list.key:
            self._create(DuplicateEntry(self._list.key, new_id()))

    def _create(self, command: AddEntry | DuplicateEntry) -> bool:
        self.session.saving.emit()
        if done := self.session.perform(command, self._duplicate):
            self.show_record(command.new_id)
            self._editor.start_naming()
        return done

    def _delete_chosen(self) -> None:
        if self._list and (ids := self._list.selected):
            self.session.saving.emit()
            self.session.perform(DeleteEntries(tuple(ids)), self._delete)

    def _fill_menu(self, menu: QMenu) -> None:
        session, shown = self.session, self._list
        session.saving.emit()
        if shown and (ids := shown.selected):
            add_action(menu, "Duplicate", self._duplicate_chosen, icon_name="copy")
            add_action(menu, "Delete", self._delete_chosen, icon_name="delete")
            if shown.tab.kind is Ability:
                add_action(
                    menu, "Show on the prerequisite map", partial(self._show_on_map, ids[0]), "", "map"
                )
                add_action(menu, "Print cards…", lambda: self._print(ability_ids=ids), icon_name="print")
                add_action(menu, "Export as text…", lambda: files.export_abilities_text(session, ids))
            elif shown.tab.kind is Entity:
                add_action(menu, "Scale to a power tier…", lambda: ScaleDialog(session, self, ids).open())
                add_action(menu, "Print…", lambda: self._print(entity_ids=ids), icon_name="print")
            menu.addSeparator()
        add_action(menu, "Paste abilities…", lambda: files.paste_abilities(session))
        add_action(menu, "Import…", lambda: files.choose_and_import(session), icon_name="import")
        if shown and (kind := shown.tab.plural) in files.TABLE_KINDS:
            add_action(menu, f"Export all {kind} as a table…", lambda: files.export_table(session, kind))
        add_action(menu, "Export a content pack…", lambda: files.export_pack(session), icon_name="export")
        add_action(menu, "Update the starter library…", lambda: files.update_starter(session))

    def _show_on_map(self, id: str) -> None:
        self._tabs.setCurrentIndex(MAP_TAB)
        self._map_view().centre_on(id)

    def _print(self, entity_ids: Sequence[Id] = (), ability_ids: Sequence[Id] = ()) -> None:
        from tdgs_desktop.ui.printing.dialog import open_print_dialog  # Slow to load, and seldom needed.

        open_print_dialog(self.session, entity_ids, ability_ids)


def _shortcut(keys: str | QKeySequence, within: QWidget, handler: Handler, purpose: str) -> None:
    context = Qt.ShortcutContext.WidgetWithChildrenShortcut
    QShortcut(QKeySequence(keys), within, handler, context=context).setWhatsThis(purpose)
