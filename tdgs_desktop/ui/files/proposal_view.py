"""One line of an import in full: what it is, how the versions differ, and what to do about that."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from html import escape

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QTextBrowser, QWidget

from tdgs_desktop.exchange.importing.differences import differences
from tdgs_desktop.exchange.importing.grouping import grouped_messages
from tdgs_desktop.exchange.importing.proposal import ImportChoice, Proposal, Status
from tdgs_desktop.exchange.reading.source_value import ImportMessage
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Entry
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.rules.sheet.status import condition_text
from tdgs_desktop.rules.views.wording.cards import CardText, card_of
from tdgs_desktop.rules.views.wording.stat_block import base_stat_block
from tdgs_desktop.ui.common.card_view import CardView
from tdgs_desktop.ui.files.map_preview import MapPreview
from tdgs_desktop.ui.files.unearned_box import UnearnedBox
from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.widgets.controls import label, show_text, tip
from tdgs_desktop.ui.widgets.layouts import column, row, scrolling

CHOICE_TEXTS = {
    ImportChoice.KEEP: ("Keep yours", "Leave the campaign’s version as it is."),
    ImportChoice.MERGE: ("Merge", "Take the file’s changes and keep yours, such as XP awards, HP and gifts."),
    ImportChoice.REPLACE: ("Use the file’s", "Replace the campaign’s version, wherever it is used."),
    ImportChoice.BOTH: ("Keep both", "Add the file’s version under another name."),
    ImportChoice.LEAVE_OUT: ("Leave it out", "It stays deleted."),
    ImportChoice.RESTORE: ("Add it again", "It comes back as this release has it."),
}
_STATUS_LABELS = {
    Status.NEW: "New to this campaign",
    Status.SAME: "Already in this campaign",
    Status.CHANGED: "Changed in the file, and not here",
    Status.BOTH_CHANGED: "Changed on both sides",
    Status.CLASH: "Differs from yours",
    Status.DELETED: "Deleted from this campaign",
}
_MOST_ROWS = 1000


def text_table(headers: Sequence[str], rows: Iterable[Sequence[str]], first_width: int = 26) -> str:
    """Rich text in which every cell is shown as it is. The first column names the row."""
    tones = colours()
    line = f"border-bottom: 1px solid {tones.border}; padding: 5px 10px 5px 0"

    def cells(texts: Sequence[str], style: str = "") -> str:
        widths = [first_width, *[(100 - first_width) // (len(texts) - 1)] * (len(texts) - 1)]
        return "".join(
            f'<td width="{width}%" style="{line}; {style or f"color: {tones.muted}" * (number == 0)}">'
            f"{escape(text[:2000]).replace(chr(10), '<br>') or '–'}</td>"
            for number, (text, width) in enumerate(zip(texts, widths, strict=True))
        )

    listed = list(rows)
    if len(listed) > _MOST_ROWS:
        listed[_MOST_ROWS:] = [[f"… and {len(listed) - _MOST_ROWS:,} more", *[""] * (len(headers) - 1)]]
    body = "".join(f"<tr>{cells(each)}</tr>" for each in listed)
    head = cells(headers, f"color: {tones.muted}; font-weight: bold")
    return f'<table width="99%" style="border-collapse: collapse"><tr>{head}</tr>{body}</table>'


def findings_table(findings: Sequence[ImportMessage], title: str) -> str:
    return text_table(
        ("Where", title), ((str(each.place), each.text) for each in grouped_messages(findings)), 38
    )


def _entity_card(campaign: Campaign, entity: Entity) -> CardText:
    """Its card as it is built, and then what else comes with it: savings, wounds and conditions."""
    hurt = [f"{entity.hp} HP"] * (entity.hp < sheet_of(campaign, entity).max_hp.total)
    state = ["Dead"] * entity.dead + hurt + [condition_text(campaign, each) for each in entity.conditions]
    savings = f"{entity.xp:,} XP, {entity.purse:,} coin" * bool(entity.xp or entity.purse)
    more = (("To spend", savings), ("Arrives with", ", ".join(state)))
    card = base_stat_block(campaign, entity)
    return replace(card, facts=(*card.facts, *(each for each in more if each[1])))


class ProposalView(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._state = label("", "caption", wrap=True)
        self._title = label("", "heading", wrap=True)
        self._remarks = label("", "warning", wrap=True)
        self._unearned = UnearnedBox()
        self._group = QButtonGroup(self)
        self._choices: dict[ImportChoice, QRadioButton] = {}
        for choice, (text, meaning) in CHOICE_TEXTS.items():
            self._choices[choice] = option = QRadioButton(text)
            option.setToolTip(tip(meaning))
            option.clicked.connect(lambda _=False, choice=choice: self.chosen.emit(choice.value))
            self._group.addButton(option)
        self._meaning = label("", "muted", wrap=True)
        self._table = QTextBrowser(openLinks=False)
        self._table.setAccessibleName("Details")
        self._table.document().setDocumentMargin(0)
        self._card, self._map = CardView(), MapPreview()
        self._card_area = scrolling(column(self._remarks, self._card, None))
        head = column(self._state, self._title, gap=2)
        options = row(*self._choices.values(), None, gap=16)
        self.setLayout(
            column(
                head,
                self._unearned,
                options,
                self._meaning,
                self._map,
                (self._table, 1),
                (self._card_area, 1),
            )
        )

    def show_proposal(self, proposal: Proposal, pictures: Mapping[Id, bytes]) -> None:
        self._show(f"{_STATUS_LABELS[proposal.status]} · {proposal.file}", proposal.title, proposal)
        record, world = proposal.theirs, proposal.context
        if (proposal.choice is None or proposal.ours is None) and isinstance(record, Entry | Entity):
            self._card.show_card(
                card_of(world, record) if isinstance(record, Entry) else _entity_card(world, record)
            )
            show_text(self._remarks, "\n".join(proposal.remarks))
            self._title.hide()
            self._table.hide()
            self._card_area.show()
            return
        if isinstance(record, BattleMap):
            self._map.show_map(record, pictures.get(record.picture_id or "", b""))
        rows = differences(proposal)
        if proposal.ours is None:
            table = text_table(("Field", "In the file"), ((x.label, x.theirs) for x in rows))
        elif proposal.choice is ImportChoice.MERGE and proposal.status is not Status.CHANGED:
            table = text_table(("Field", "Yours", "In the file", "Merged"), rows, 34)
        else:
            table = text_table(("Field", "Yours", "In the file"), (each[:3] for each in rows)) * bool(rows)
        remarks = "".join(
            f'<p style="color: {colours().warning}; margin: 0 0 8px 0">{escape(x)}</p>'
            for x in proposal.remarks
        )
        self._table.setHtml(remarks + table)

    def show_notes(self, notes: Sequence[ImportMessage]) -> None:
        self._show("What was skipped or assumed", "Notes on reading", None)
        self._table.setHtml(findings_table(notes, "Note"))

    def _show(self, state: str, title: str, proposal: Proposal | None) -> None:
        self._state.setText(state)
        self._title.setText(title)
        self._title.show()
        self._table.show()
        self._card_area.hide()
        self._map.hide()
        self._unearned.show_lines(proposal.unearned if proposal else ())
        choice = proposal.choice if proposal else None
        for each, option in self._choices.items():
            option.setVisible(proposal is not None and each in proposal.options)
            option.setChecked(each is choice)
        show_text(self._meaning, CHOICE_TEXTS[choice][1] if choice else "")
