"""Edits a skill's name, tier, stat bonus and prerequisites. Each change is saved at once."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QFormLayout

from tdgs_desktop.rules.abilities.prerequisites import prerequisite_text
from tdgs_desktop.rules.base_actions import BaseAction
from tdgs_desktop.rules.library.editing import save_entry
from tdgs_desktop.rules.library.effects import StatBonus
from tdgs_desktop.rules.library.entries import Ability, AbilityType, Prerequisite, SkillRequired, StatRequired
from tdgs_desktop.rules.library.scaling import DEFAULT_SCALE
from tdgs_desktop.rules.stats import Stat
from tdgs_desktop.ui.session import Session, View
from tdgs_desktop.ui.widgets.controls import Choice, Number, button, each_of, tool
from tdgs_desktop.ui.widgets.layouts import MARGIN, card, column, row
from tdgs_desktop.ui.widgets.rows import Row, RowView
from tdgs_desktop.ui.widgets.saved_text import SavedLine
from tdgs_desktop.workspace.notice import Notice


class AbilityEditor(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._id: str | None = None
        self._name = SavedLine(session, "Name", lambda text: self._save(name=text))
        self._tier = Number("Tier", 1, 10)
        self._stat = Choice("Bonus stat", [("No bonus", None), *each_of(Stat)])
        self._applies = Choice("Applies to", [("Universal", ()), *((str(x), (x,)) for x in BaseAction)])
        self._needs, self._what = RowView("Prerequisites"), Choice("Required skill or stat")
        self._amount = Number("Required level or value", 1, 100)
        self._tier.valueChanged.connect(lambda tier: self._save(tier=tier))
        self._stat.activated.connect(self._save_bonus)
        self._applies.activated.connect(self._save_bonus)
        form = QFormLayout()
        for field in (self._name, self._tier, self._stat, self._applies):
            form.addRow(field.accessibleName(), field)
        adding = row(self._what, self._amount, button("Add prerequisite", self._require, "add"), None)
        needs = card("Prerequisites", self._needs, adding, tools=(tool("delete", "Remove", self._drop),))
        self.setLayout(column(card("", form), needs, gap=MARGIN))

    @property
    def _ability(self) -> Ability | None:
        found = self.campaign.library.get(self._id or "")
        return found if isinstance(found, Ability) else None

    def show_ability(self, id: str | None) -> None:
        self._name.save_now()
        self._id = id
        self.refresh_all()

    def refresh(self, notice: Notice) -> None:
        if ability := self._ability:
            bonus = next((each for each in ability.effects if isinstance(each, StatBonus)), None)
            skills = (x for x in self.campaign.entries(Ability) if x.type is AbilityType.SKILL)
            self._name.show_text(ability.name)
            self._tier.setEnabled(ability.tier is not None)
            self._tier.show_value(ability.tier or 1)
            self._stat.show_value(bonus.stat if bonus else None)
            self._applies.show_value(bonus.actions[:1] if bonus else ())
            self._what.offer([*each_of(Stat), *((skill.name, skill.id) for skill in skills)])
            self._needs.set_rows(
                Row(str(index), (prerequisite_text(self.campaign, ability, each),), icon="lock")
                for index, each in enumerate(ability.prerequisites)
            )

    def _save(self, **fields: Any) -> None:
        if ability := self._ability:
            edited = replace(ability, **fields)
            self.session.perform(f"Edit {ability.name}", lambda draft: save_entry(draft, edited), self._name)

    def _save_bonus(self) -> None:
        if ability := self._ability:
            others = tuple(each for each in ability.effects if not isinstance(each, StatBonus))
            bonus = StatBonus(self._stat.value, by_level=DEFAULT_SCALE, actions=self._applies.value)
            self._save(effects=(bonus, *others) if self._stat.value else others)

    def _require(self) -> None:
        if ability := self._ability:
            what, amount = self._what.value, self._amount.value()
            new: Prerequisite = (
                StatRequired(what, amount) if isinstance(what, Stat) else SkillRequired(what, amount)
            )
            self._save(prerequisites=(*ability.prerequisites, new))

    def _drop(self) -> None:
        if ability := self._ability:
            self._save(
                prerequisites=tuple(
                    x for i, x in enumerate(ability.prerequisites) if str(i) != self._needs.key
                )
            )
