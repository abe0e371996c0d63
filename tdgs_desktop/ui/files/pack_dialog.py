"""Choosing what goes into a content pack."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox

from tdgs_desktop.exchange.pack import SECTIONS, pack_json
from tdgs_desktop.exchange.saving import json_text
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.entries import Entry, RollTable
from tdgs_desktop.ui.files.actions import export
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import button, check_box, label, line_edit
from tdgs_desktop.ui.widgets.dialogs import Dialog
from tdgs_desktop.ui.widgets.layouts import card, row


class PackDialog(Dialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session.window, "Export a content pack")
        self.session = session
        campaign = session.campaign
        self._name = line_edit("Name of the pack")
        self._name.setText(campaign.settings.name)
        self._rules = check_box("House rules and starting rules", checked=True)
        self._rules.setAccessibleName("House rules")
        self._parts: dict[QCheckBox, Sequence[Entry | Entity]] = {}
        for section, kind in SECTIONS.items():
            self._offer(
                section.replace("_", " ").capitalize(), campaign.entries(kind), ticked=kind is not RollTable
            )
        self._offer("Creatures", campaign.roster(Roster.BESTIARY), ticked=False)
        self._export = button("Export…", self._save, "export", "primary")
        for box in (self._rules, *self._parts):
            box.toggled.connect(self._enable)
        advice = "Players choose Make a character, open the pack, and send you their character’s file."
        caution = "Players can read all that is in it. Whatever a ticked entry refers to goes with it."
        self.lay_out(
            label(advice, "muted", wrap=True),
            row(label("Name"), (self._name, 1)),
            card("", self._rules, *self._parts),
            label(caution, "muted", wrap=True),
            main=self._export,
            leave="Cancel",
        )
        self.resize(460, self.heightForWidth(460))

    def _offer(self, title: str, records: Sequence[Entry | Entity], *, ticked: bool) -> None:
        box = check_box(f"{title} ({len(records):,})", checked=ticked and bool(records))
        box.setAccessibleName(title)
        box.setEnabled(bool(records))
        self._parts[box] = records

    def _enable(self) -> None:
        self._export.setEnabled(any(box.isChecked() for box in (self._rules, *self._parts)))

    def _save(self) -> None:
        session, name = self.session, self._name.text().strip() or "Content pack"
        records = [each for box, part in self._parts.items() if box.isChecked() for each in part]

        def text() -> str:
            rules = self._rules.isChecked()
            return json_text(
                pack_json(session.campaign, name, records, session.workspace.picture, house_rules=rules)
            )

        if export(session, "the pack", name, ".json", text, self._export):
            self.accept()
