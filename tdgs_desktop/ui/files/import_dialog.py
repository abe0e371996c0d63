"""The preview of an import. Nothing changes until it is accepted, and then all of it is one undo step."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QMenu, QStackedWidget, QTextBrowser, QWidget

from tdgs_desktop.exchange.bundle import Bundle
from tdgs_desktop.exchange.importing.plan import ApplyImport, ImportPlan, plan_import
from tdgs_desktop.exchange.importing.proposal import Choices, ImportChoice, Proposal, Status
from tdgs_desktop.exchange.reading.decoding import ENCODINGS, encoding_label
from tdgs_desktop.rules.core.words import counted
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.events import Event
from tdgs_desktop.rules.views.wording.cards import icon_of
from tdgs_desktop.ui.common.progress_dialog import ProgressDialog
from tdgs_desktop.ui.files.proposal_view import CHOICE_TEXTS, ProposalView, findings_table
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets import controls
from tdgs_desktop.ui.widgets.controls import add_action, button, label, set_role
from tdgs_desktop.ui.widgets.dialogs import Dialog
from tdgs_desktop.ui.widgets.layouts import card, column, empty_state, panel, row
from tdgs_desktop.ui.widgets.menus import with_context_menu
from tdgs_desktop.ui.widgets.rows import Row, RowView

T = TypeVar("T")
_NOTES = "notes"
_MOST_NAMED = 3


class ImportDialog(Dialog):
    def __init__(
        self, session: Session, what: str, read: Callable[[str | None], Bundle], parent: QWidget | None = None
    ) -> None:
        """`read` takes the encoding that the user chose, if any."""
        super().__init__(parent or session.window, "Import")
        self.session = session
        self._what, self._read = what, read
        self._read_as: str | None = None
        self._then: Callable[[], object] | None = None
        self._updating = False  # Whether an import without a preview goes into a campaign that is in use.
        self._summary = label("", "muted", wrap=True)
        self._list = RowView("What is imported", ("Name", "Kind", "What happens"))
        self._list.picked.connect(self._show_current)
        with_context_menu(self._list, self._offer_choices)
        self._unchanged = QCheckBox("Show what is already here")
        self._unchanged.toggled.connect(self._fill)
        self._detail = ProposalView()
        self._detail.chosen.connect(lambda choice: self._choose(ImportChoice(choice)))
        self._problems = QTextBrowser(openLinks=False)
        self._problems.setAccessibleName("Problems")
        self._pages = QStackedWidget()
        self._pages.addWidget(
            panel(row((card("", self._list, self._unchanged), 4), (card("", self._detail), 5)))
        )
        self._pages.addWidget(card("", self._problems))
        self._pages.addWidget(
            empty_state("tick", "Nothing to change", "The campaign already has all of this.")
        )
        usual = (ImportChoice.KEEP, ImportChoice.REPLACE, ImportChoice.BOTH)
        self._all = controls.Choice("For every clash", ((CHOICE_TEXTS[x][0], x) for x in usual))
        self._all.activated.connect(self._choose_for_all)
        self._for_all = panel(row(label("For every clash"), self._all))
        self._encoding = controls.Choice("Encoding")
        self._encoding.activated.connect(self._reread)
        self._encoding_row = panel(row(label("Encoding"), self._encoding))
        self._problem_buttons = panel(
            row(button("Copy", self._copy_problems, "copy"), button("Read again", self._reread))
        )
        self._cancel = button("Cancel", self.reject)
        self._import = button("Import", self._carry_out, role="primary")
        self._import.setDefault(True)
        title = label(f"Import {what}", "title", wrap=True)
        foot = row(self._for_all, self._problem_buttons, None, self._cancel, self._import)
        head = row((column(title, self._summary, gap=2), 1), self._encoding_row)
        self.setLayout(column(head, (self._pages, 1), foot, gap=12, margin=16))
        self.resize(1060, 640)

    def preview(self) -> None:
        """Reads the files, and then opens."""
        self._reread()

    def import_at_once(self, then: Callable[[], object]) -> None:
        """Imports, and calls `then`. It opens first only if there is something to read or decide."""
        self._then, self._updating = then, bool(self.session.campaign.party)
        self._reread()

    def _wait_for(self, title: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
        ProgressDialog(
            self if self.isVisible() else self.parentWidget() or self, title, self.session.workspace
        ).run(
            work,
            then,
            lambda error: self.session.refuse(self._import, str(error)),
            self._cancelled,
        )

    def _cancelled(self) -> None:
        if self.isVisible():
            self._encoding.show_value(self._read_as)
            self._show_current()  # The choice that was called off is taken back.
        else:
            self.close()

    def _reread(self) -> None:
        campaign, encoding = self.session.campaign, self._encoding.value

        def read() -> tuple[Bundle, ImportPlan]:
            bundle = self._read(encoding)
            return bundle, plan_import(campaign, bundle)

        def show(found: tuple[Bundle, ImportPlan]) -> None:
            self._bundle, self._choices, self._read_as = found[0], Choices(), encoding
            if encoding is None:
                self._offer_encodings(self._bundle.encodings)
            self._show(found[1])
            if not self.isVisible():
                self.session.changed.connect(self._replan)
                self._list.setFocus()
                if self._then and found[1].is_plain:
                    self._carry_out()
                else:
                    self.open()

        self._wait_for(f"Reading {self._what}", read, show)

    def _offer_encodings(self, guessed: set[str]) -> None:
        names = encoding_label(*guessed) if len(guessed) == 1 else "several"
        self._encoding.offer([(f"Detected: {names}", None), *((text, x) for x, text in ENCODINGS.items())])
        self._encoding_row.setVisible(bool(guessed))

    def _replan(self) -> None:
        if not self.session.workspace.busy:  # Then only the theme can have changed.
            self._plan_with(self._choices, self._show)

    def _plan_with(self, choices: Choices, then: Callable[[ImportPlan], object]) -> None:
        work = partial(plan_import, self.session.campaign, self._bundle, choices)
        self._wait_for("Comparing with the campaign", work, then)

    def _show(self, plan: ImportPlan) -> None:
        self._plan = plan
        clashes = sum(each.status is Status.CLASH for each in plan.proposals)
        worth_showing = plan.notes or any(x.status is not Status.SAME or x.remarks for x in plan.proposals)
        self._pages.setCurrentIndex(1 if plan.problems else 0 if worth_showing else 2)
        self._problem_buttons.setVisible(bool(plan.problems))
        self._for_all.setVisible(clashes > 1 and not plan.problems)
        self._import.setEnabled(bool(plan.records) and not plan.problems)
        self._summary.setText(self._summary_text())
        set_role(self._summary, "problem" if plan.problems else "muted")
        self._problems.setHtml(findings_table(plan.problems, "Problem"))
        self._fill()

    def _summary_text(self) -> str:
        plan = self._plan
        if plan.problems:
            return f"{counted(len(plan.problems), 'problem')}. Nothing is imported until all are fixed."
        statuses = [each.status for each in plan.proposals]
        words = {Status.CLASH: "differing from yours"}
        parts = (f"{n:,} {words.get(x, x.lower())}" for x in Status if (n := statuses.count(x)))
        return f"{', '.join(parts)}."

    def _fill(self) -> None:
        self._unchanged.setVisible(any(each.status is Status.SAME for each in self._plan.proposals))
        self._list.set_rows(self._rows())
        if self._list.current is None and (rows := self._list.table.rows):
            self._list.pick(next((each.key for each in rows if each.key != _NOTES), _NOTES))
        self._show_current()

    def _rows(self) -> Iterator[Row]:
        def urgency(each: Proposal) -> tuple[bool, ...]:
            character = isinstance(each.theirs, Entity) and each.theirs.roster is Roster.CHARACTER
            return not each.unearned, not character, each.choice is None, each.status is Status.SAME

        if self._plan.problems:
            return
        if notes := self._plan.notes:
            yield Row(_NOTES, ("Notes on reading", "", counted(len(notes), "note")), (), "note", "warning")
        for each in sorted(self._plan.proposals, key=urgency):
            if each.status is not Status.SAME or each.remarks or self._unchanged.isChecked():
                yield _row(each)

    def _show_current(self) -> None:
        if current := self._list.current:
            if current.key != _NOTES:
                self._detail.show_proposal(self._proposal(current.key), self._plan.pictures)
            else:
                self._detail.show_notes(self._plan.notes)

    def _proposal(self, key: str) -> Proposal:
        return next(each for each in self._plan.proposals if each.key == key)

    def _offer_choices(self, menu: QMenu) -> None:
        key = self._list.key
        for choice in self._proposal(key).options if key and key != _NOTES else ():
            add_action(menu, CHOICE_TEXTS[choice][0], partial(self._choose, choice))

    def _choose(self, choice: ImportChoice) -> None:
        self._try(Choices({**self._choices.each, self._list.key or "": choice}))

    def _choose_for_all(self) -> None:
        # A character that changed on both sides keeps its own choice: that is no clash.
        keys = (each.key for each in self._plan.proposals if each.status is Status.CLASH)
        self._try(Choices({**self._choices.each, **dict.fromkeys(keys, self._all.value)}))

    def _try(self, choices: Choices) -> None:
        """Adopts new choices, unless they would break the library: then the earlier ones stand."""

        def adopt(plan: ImportPlan) -> None:
            if plan.problems:
                self.session.refuse(self._list, *(each.text for each in plan.problems))
            else:
                self._choices = choices
            self._show(self._plan if plan.problems else plan)

        self._plan_with(choices, adopt)

    def _copy_problems(self) -> None:
        QGuiApplication.clipboard().setText("\n".join(map(str, self._plan.problems)))

    def _carry_out(self) -> None:
        workspace, plan = self.session.workspace, self._plan
        work = partial(workspace.save, workspace.start(ApplyImport(plan, self._what)), plan.pictures.values())
        self._wait_for(f"Importing {self._what}", work, self._imported)

    def _imported(self, show: Callable[[], tuple[Event, ...]]) -> None:
        plan, session = self._plan, self.session
        session.changed.disconnect(self._replan)
        show()
        self.accept()
        if self._then:
            self._then()
            if self._updating and plan.records:
                session.tell(None, f"Imported {self._what}.", _outcome(plan))
            return
        shown = [each for each in plan.records if isinstance(each, Entity)] or plan.records
        offer = ("Show", lambda: session.show_requested.emit(shown[0].id))
        session.tell(None, f"Imported {self._what}.", _outcome(plan), offer=offer)


def _outcome(plan: ImportPlan) -> str:
    """What changed: by name if that is little, as with a player's sheet, or else in counts."""
    changed = [f"{each.outcome} {each.title}." for each in plan.proposals if each.result]
    plain = all(each.choice is not ImportChoice.BOTH for each in plan.proposals)
    return " ".join(changed) if plain and len(changed) <= _MOST_NAMED else plan.summary


def _row(proposal: Proposal) -> Row:
    record, status, choice = proposal.theirs, proposal.status, proposal.choice
    icon, tone = icon_of(record), ""
    if (
        status in (Status.CLASH, Status.BOTH_CHANGED)
        or (isinstance(record, Entity) and proposal.remarks)
        or proposal.unearned
    ):
        icon = tone = "warning"
    elif status is Status.SAME:
        tone = "muted"
    will = CHOICE_TEXTS[choice][0] if choice else "New" if status is Status.NEW else "Already here"
    if status is Status.CHANGED and choice in (ImportChoice.MERGE, ImportChoice.REPLACE):
        will = "Update"
    will = {Status.CLASH: "Clash: ", Status.DELETED: "Deleted: "}.get(status, "") + will
    cells = (proposal.title, proposal.noun.capitalize(), will.capitalize())
    return Row(proposal.key, cells, (proposal.title, *proposal.unearned, *proposal.remarks), icon, tone)
