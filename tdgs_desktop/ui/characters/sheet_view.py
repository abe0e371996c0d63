"""One entity's sheet: stats, the effective stat for each action, abilities and equipment."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from tdgs_desktop.printing.export import export_sheets
from tdgs_desktop.rules.abilities.learning import learn, set_level
from tdgs_desktop.rules.base_actions import BaseAction
from tdgs_desktop.rules.characters.editing import rename, set_stat
from tdgs_desktop.rules.characters.equipment import acquire
from tdgs_desktop.rules.characters.sheet import sheet_of
from tdgs_desktop.rules.library.entries import Ability, Item
from tdgs_desktop.rules.refusal import Refusal
from tdgs_desktop.rules.stats import Stat
from tdgs_desktop.ui.session import Session, View
from tdgs_desktop.ui.widgets.controls import Choice, Number, button, label, set_role
from tdgs_desktop.ui.widgets.file_dialogs import ask_save
from tdgs_desktop.ui.widgets.layouts import MARGIN, card, column, row
from tdgs_desktop.ui.widgets.rows import Row, RowView
from tdgs_desktop.ui.widgets.saved_text import SavedLine
from tdgs_desktop.ui.widgets.sum_view import SumView
from tdgs_desktop.workspace.notice import Notice


class SheetView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._id = ""
        self._name = SavedLine(session, "Name", lambda text: self._do("Rename", self._name, rename, text))
        set_role(self._name, "title")
        self._hp, self._sum = label("", "figure"), SumView()
        self._stats = {stat: Number(stat.full_name, *stat.limits) for stat in Stat}
        self._actions = RowView("Actions", ("Action", "Stat"))
        self._abilities, self._gear = RowView("Abilities", ("Ability", "Level")), RowView("Equipment")
        self._ability, self._item = Choice("Ability to learn"), Choice("Item to add")
        self._level = Number("Skill level", 1, 8)
        for stat, field in self._stats.items():
            field.valueChanged.connect(partial(self._do, f"Set {stat}", field, set_stat, stat))
        self._actions.picked.connect(self._explain)
        self._abilities.picked.connect(self._explain)
        self._level.valueChanged.connect(
            lambda level: self._do("Set level", self._level, set_level, self._abilities.key, level)
        )
        teach = button("Learn", lambda: self._do("Learn", self._ability, learn, self._ability.value))
        give = button("Add item", lambda: self._do("Add item", self._item, acquire, self._item.value))
        head = row((self._name, 1), self._hp, button("Export PDF", self._export, "print"), gap=MARGIN)
        stats = row(*(column(label(stat, "caption"), field, gap=2) for stat, field in self._stats.items()))
        abilities = card("Abilities", self._abilities, row((self._ability, 1), teach), tools=(self._level,))
        gear = card("Equipment", self._gear, row((self._item, 1), give))
        body = row(
            (card("Actions", self._actions), 1), (card("Why", self._sum), 1), (column(abilities, gear), 1)
        )
        self.setLayout(column(card("", head, stats), (body, 1)))

    def show_entity(self, id: str | None) -> None:
        self._name.save_now()
        self._id = id or ""
        self.refresh_all()

    def refresh(self, notice: Notice) -> None:
        if entity := self.campaign.entities.get(self._id):
            sheet = sheet_of(self.campaign, entity)
            self._name.show_text(entity.name)
            self._hp.setText(f"{entity.hp} / {sheet.max_hp.total} HP")
            for stat, field in self._stats.items():
                field.show_value(entity.stats[stat])
            sums = {action: sheet.for_action(action) for action in BaseAction}
            self._actions.set_rows(Row(a, (a, f"{s.label} {s.total}"), value=s) for a, s in sums.items())
            self._abilities.set_rows(
                Row(
                    id, (held.ability.name, str(held.level)), icon=held.ability.type.lower(), value=held.level
                )
                for id, held in sheet.held.items()
            )
            self._gear.set_rows(Row(each.id, ((item or each).name,), icon="bag") for each, item in sheet.gear)
            self._ability.offer((each.name, each.id) for each in self.campaign.entries(Ability))
            self._item.offer((each.name, each.id) for each in self.campaign.entries(Item))
            if self._actions.key is None:
                self._actions.pick(BaseAction.RANGED)
            self._explain()

    def _explain(self) -> None:
        if action := self._actions.current:
            self._sum.show_sums(action.value)
        self._level.setEnabled(self._abilities.current is not None)
        if ability := self._abilities.current:
            self._level.show_value(ability.value)

    def _do(self, step: str, near: QWidget, action: Callable[..., object], *arguments: Any) -> None:
        id = self._id
        self.session.perform(step, lambda draft: action(draft, id, *arguments), near)

    def _export(self) -> None:
        entity = self.campaign.entities[self._id]
        if path := ask_save(self, "Export PDF", f"{entity.name}.pdf", "PDF (*.pdf)"):
            try:
                export_sheets(self.campaign, [entity], path, self.session.workspace.picture)
            except Refusal as refusal:
                self.session.refuse(self._hp, *refusal.reasons)
