"""Choosing what to print, seeing it, and sending it to a file or a printer."""

from collections.abc import Sequence
from functools import partial
from math import inf
from time import monotonic

from PySide6.QtCore import QMarginsF, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QButtonGroup, QDialog, QRadioButton, QStackedWidget

from tdgs_desktop.printing.documents import Document
from tdgs_desktop.printing.export import character_files, draw_pages, save_pdf
from tdgs_desktop.printing.paper import Paper, usual_paper
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.words import counted
from tdgs_desktop.rules.model.campaign import by_name
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.ui.preferences import preferences
from tdgs_desktop.ui.printing.composer import Composer
from tdgs_desktop.ui.printing.preview import PrintPreview
from tdgs_desktop.ui.printing.subjects import DocumentKind, subject_rows
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import Choice, add_action, button, check_box, each_of, label, search_box
from tdgs_desktop.ui.widgets.dialogs import Dialog
from tdgs_desktop.ui.widgets.file_dialogs import ask_save
from tdgs_desktop.ui.widgets.layouts import MARGIN, card, column, empty_state, panel, row
from tdgs_desktop.ui.widgets.rows import Row
from tdgs_desktop.ui.widgets.ticks import TickList

_LONGEST_FILE_NAME = 60
_REST_MS = 60  # The preview follows a tick after this long, so that the tick shows first.
_SLICE_SECONDS = 0.015


def open_print_dialog(
    session: Session, entity_ids: Sequence[Id] = (), ability_ids: Sequence[Id] = (), kit_id: Id | None = None
) -> "PrintDialog":
    """Opens the print dialog on these records, or with no ids on the party."""
    session.saving.emit()
    dialog = PrintDialog(session, entity_ids, ability_ids, kit_id)
    dialog.open()
    return dialog


class PrintDialog(Dialog):
    def __init__(
        self, session: Session, entity_ids: Sequence[Id], ability_ids: Sequence[Id], kit_id: Id | None = None
    ) -> None:
        super().__init__(session.window, "Print")
        self._session = session
        self._asked = dict.fromkeys([*entity_ids, *ability_ids])
        self._offered: list[Row] = []
        self.document = Document("")
        self._timer = QTimer(self)
        self._timer.timeout.connect(lambda: self._lay_out_for(_SLICE_SECONDS))
        campaign = session.campaign
        people = frozenset(entity_ids or (each.id for each in campaign.party))
        first_kit = by_name(campaign.encounters.values())[:1]
        self._ticks = {
            DocumentKind.SHEETS: people,
            DocumentKind.PHONE: people,
            DocumentKind.CARDS: frozenset(self._asked) or people,
            DocumentKind.BLOCKS: frozenset(entity_ids),
            DocumentKind.OVERVIEW: people,
            DocumentKind.KITS: frozenset([kit_id] if kit_id else [each.id for each in first_kit]),
            DocumentKind.BLANK: frozenset[Id](),
        }
        if kit_id:
            self._kind = DocumentKind.KITS
        elif ability_ids:
            self._kind = DocumentKind.CARDS
        elif any(campaign.entities.need(id).roster is Roster.CHARACTER for id in people):
            self._kind = DocumentKind.SHEETS
        else:
            self._kind = DocumentKind.BLOCKS if people else DocumentKind.BLANK
        self._build()
        self.resize(min(1060, session.window.width()), max(480, min(960, session.window.height() - 48)))
        self.finished.connect(self._timer.stop)
        session.changed.connect(self._offer)
        self._offer()

    @property
    def composing(self) -> bool:
        """Whether `document` has yet to catch up with what is chosen."""
        return self._timer.isActive()

    def _build(self) -> None:
        kinds = QButtonGroup(self)
        for kind in DocumentKind:
            option = QRadioButton(kind)
            option.setAccessibleName(kind)
            option.setChecked(kind is self._kind)
            option.clicked.connect(partial(self._choose, kind))
            kinds.addButton(option)
        self._search, self._list = search_box("Find"), TickList("Include")
        self._search.textChanged.connect(self._filter)
        self._list.table.ticks_changed.connect(self._compose)
        add_action(self._list, "Tick all", self._all)
        add_action(self._list, "Tick none", self._none)
        self._list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        shortcuts = (button("All", self._all, role="quiet"), button("None", self._none, role="quiet"))
        self._include = card("Include", self._search, (self._list, 1), tools=shortcuts)

        self._fresh = check_box("Without wounds and conditions", checked=True)  # Paper outlasts the scene.
        self._fresh.clicked.connect(self._offer)
        self._attach = check_box("Attach the character file", checked=True)
        self._fillable = check_box("Add fields to type in")
        self._fillable.setToolTip("HP, XP and coin that are typed in the PDF come back when it is imported.")
        self._about = label(role="muted", wrap=True)
        self._sheet_options = panel(column(self._fillable, self._attach, self._about))
        self._options = panel(column(self._fresh, self._sheet_options))
        self._options.setContentsMargins(0, MARGIN, 0, 0)
        self._paper = Choice("Paper", each_of(Paper))
        remembered = preferences().value("paper")
        self._paper.show_value(next((each for each in Paper if each == remembered), usual_paper()))
        self._paper.activated.connect(self._change_paper)
        self._preview, self._pages = PrintPreview(), QStackedWidget()
        zoom = Choice("Zoom", [("Whole page", True), ("Page width", False)])
        zoom.activated.connect(lambda: self._preview.show_whole_page(zoom.value))
        self._pages.addWidget(self._preview)
        self._pages.addWidget(empty_state("print", "Nothing to print yet", "Tick something in the list."))
        self._count, self._warning = label(role="muted"), label(role="warning", wrap=True)
        self._print = button("Print", self._ask_printer, "print")
        self._save = button("Save PDF", self._save_pdf, "export", "primary")
        self._save.setDefault(True)

        choices = column(card("What to print", *kinds.buttons(), self._options), (self._include, 100), None)
        side = panel(choices)
        side.setFixedWidth(self.fontMetrics().averageCharWidth() * 40)
        top = row(label("Paper"), self._paper, self._count, None, zoom)
        buttons = row((self._warning, 100), None, button("Close", self.reject), self._print, self._save)
        self.setLayout(row(side, (column(top, (self._pages, 1), buttons), 1), gap=MARGIN, margin=MARGIN))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._search.hasFocus() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._list.setFocus()  # Elsewhere, Enter saves.
        else:
            super().keyPressEvent(event)

    def _choose(self, kind: DocumentKind, *_: object) -> None:
        self._kind = kind
        self._search.clear()
        self._offer()
        self._preview.scrollToTop()

    def _offer(self, *_: object) -> None:
        self._offered = subject_rows(self._session.campaign, self._kind, self._asked)
        self._include.setVisible(self._kind is not DocumentKind.BLANK)
        self._options.setVisible(self._kind.can_be_unwounded)
        self._sheet_options.setVisible(self._kind.is_sheet)
        self._paper.setEnabled(self._kind is not DocumentKind.PHONE)
        self._filter()
        session, unwounded = self._session, self._fresh.isChecked()
        self._composer = Composer(
            session.campaign, self._kind, self._paper.value, session.workspace.picture, unwounded
        )
        self._list.table.set_ticked(self._ticks[self._kind])
        self._lay_out_for(0.2)  # A usual document is there at once.

    def _filter(self, *_: object) -> None:
        sought = self._search.text().strip().casefold()
        self._list.table.set_rows(each for each in self._offered if sought in each.cells[0].casefold())

    def _all(self) -> None:
        table = self._list.table
        table.set_ticked(table.ticked | {each.key for each in table.rows})

    def _none(self) -> None:
        self._list.table.set_ticked(())

    def _change_paper(self) -> None:
        preferences().setValue("paper", str(self._paper.value))
        self._offer()

    def _compose(self) -> None:
        ticked = self._ticks[self._kind] = self._list.table.ticked
        whose = "everyone’s notes, for any reader" if len(ticked) > 1 else "the whole character, notes too"
        self._about.setText(f"The PDF can then be imported. It holds {whose}.")
        self._steps = self._composer.steps([each.key for each in self._offered if each.key in ticked])
        self._timer.start(_REST_MS)

    def _lay_out_for(self, seconds: float) -> None:
        """Goes on with the document, and shows it if it is finished in this time."""
        self._timer.stop()
        end = monotonic() + seconds
        try:
            share = next(self._steps)
            while monotonic() < end:
                share = next(self._steps)
        except StopIteration as finished:
            self._show(finished.value)
        else:
            self._count.setText(f"Laying out… {share:.0%}")
            self._timer.start(0)

    def _catch_up(self) -> bool:
        """Finishes the document now, and returns whether it has any page."""
        if self.composing:
            self._lay_out_for(inf)
        return bool(self.document.pages)

    def _show(self, document: Document) -> None:
        self.document = document
        count = len(self.document.pages)
        self._preview.show_pages(self.document.pages)
        self._pages.setCurrentIndex(0 if count else 1)
        self._count.setText(counted(count, "page") if count else "")
        self._warning.setText("\n".join(self.document.warnings[-2:]))
        self._print.setEnabled(count > 0 and self._kind is not DocumentKind.PHONE)
        self._save.setEnabled(count > 0)

    def _save_pdf(self) -> None:
        if not self._catch_up():
            return
        name = f"{self.document.title[:_LONGEST_FILE_NAME].strip()}.pdf"
        if path := ask_save(self, "Save PDF", name, "PDF (*.pdf)"):
            with self._session.showing_refusal(self._save):
                fillable = self._kind.is_sheet and self._fillable.isChecked()
                save_pdf(self.document, path, self._attached(), fillable=fillable)
                self._finish(f"Saved {path.name}.")

    def _attached(self) -> dict[str, bytes]:
        """The characters as they are, even if printed without wounds: importing a sheet heals nobody."""
        if not (self._kind.is_sheet and self._attach.isChecked()):
            return {}
        campaign, ticked = self._session.campaign, self._ticks[self._kind]
        entities = [campaign.entities[each.key] for each in self._offered if each.key in ticked]
        return character_files(campaign, entities, self._session.workspace.picture)

    def _ask_printer(self) -> None:
        if not self._catch_up():
            return
        # Made only now, because looking for printers can take seconds.
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        if not printer.printerName():
            # The system's dialog would offer only a file or, on Windows, silently not open.
            self._session.tell(self._print, "No printer is installed. Save a PDF, and print that elsewhere.")
            return
        printer.setDocName(self.document.title)
        printer.setPageSize(self._paper.value.page_size)
        printer.setFullPage(True)  # The pages have margins of their own.
        printer.setPageMargins(QMarginsF())
        asking = QPrintDialog(printer, self)
        asking.setMinMax(1, len(self.document.pages))
        asking.finished.connect(lambda accepted: self._send(printer) if accepted else None)
        QDialog.open(asking)  # Its own `open` insists on a slot.

    def _send(self, printer: QPrinter) -> None:
        ranges = printer.pageRanges()
        pages = [
            page for n, page in enumerate(self.document.pages, 1) if ranges.isEmpty() or ranges.contains(n)
        ]
        if printer.pageOrder() is QPrinter.PageOrder.LastPageFirst:
            pages.reverse()
        with self._session.showing_refusal(self._print):
            draw_pages(pages * (1 if printer.supportsMultipleCopies() else printer.copyCount()), printer)
            self._finish(f"Sent {self.document.title} to the printer.")

    def _finish(self, news: str) -> None:
        self.accept()
        self._session.tell(None, news, *self.document.warnings)
