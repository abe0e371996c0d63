"""Step 3: the class, and what it gives."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker

from tdgs_desktop.rules.commands.advancement import MAX_XP
from tdgs_desktop.rules.creation.plan import CharacterPlan, planned_stats, rules_for, unmet_minimums
from tdgs_desktop.rules.creation.roles import suiting
from tdgs_desktop.rules.creation.starting_rules import allowed
from tdgs_desktop.rules.model.entries import CharacterClass
from tdgs_desktop.rules.sheet.looks import Look
from tdgs_desktop.rules.validation.limits import MAX_CLASS_LEVEL
from tdgs_desktop.rules.views.wording.cards import gain_text
from tdgs_desktop.ui.characters.builder.planner import Planner, PlanView
from tdgs_desktop.ui.characters.delegates import TwoLineDelegate
from tdgs_desktop.ui.widgets.controls import check_box, label, show_text
from tdgs_desktop.ui.widgets.layouts import captioned, column, empty_state, panel, row
from tdgs_desktop.ui.widgets.number_fields import Number
from tdgs_desktop.ui.widgets.rows import Row, RowView


class ClassStep(PlanView):
    advice = "A class is what you have trained in. Its recommended stats are only advice."

    def __init__(self, planner: Planner) -> None:
        super().__init__(planner)
        self._list, self._table = RowView("Classes"), RowView("Class table", ("Level", "Gains"), stretch=1)
        TwoLineDelegate(self._list)
        self._list.setObjectName("plan_choices")
        self._several = check_box("More than one class", checked=len(planner.plan.classes) > 1)
        self._name, self._about = label("", "heading", wrap=True), label(wrap=True)
        self._fit, self._unmet = label("", "good"), label("", "warning", wrap=True)
        self._level = Number("Starting level", 0, MAX_CLASS_LEVEL)
        xp = planner.bind_xp(Number("Starting XP", 0, MAX_XP))
        self._level.setSpecialValueText("Not taken")
        self._list.picked.connect(self._choose)
        self._several.clicked.connect(self._choose)
        planner.bind(self._level, lambda plan: plan.classes.get(self._list.key or "", 0), self._with_level)
        numbers = row(captioned("Starting level", self._level), captioned("XP still to spend", xp), None)
        about = (self._name, self._about, self._fit, self._unmet)
        self._details = panel(column(*about, numbers, (self._table, 1)))
        self._empty = empty_state("skill", "Choose a class", "The list shows which ones suit your stats.")
        choices = column((self._list, 1), self._several)
        self.setLayout(row(choices, (self._details, 1), (self._empty, 1), gap=20))

    def show_plan(self, plan: CharacterPlan) -> None:
        campaign = self.planner.campaign
        stats = planned_stats(campaign, plan)
        classes = allowed(campaign, CharacterClass) if plan.is_player else campaign.entries(CharacterClass)
        rows, best = [], suiting(classes, stats)
        for each in classes:
            fit = "suits you" if each in best else "your stats are low" * bool(unmet_minimums(each, stats))
            about = " · ".join(filter(None, (", ".join(each.primary_stats), fit)))
            tick, look = "tick" * (each.id in plan.classes), Look(each.name, each.emblem)
            rows.append(Row(each.id, (each.name,), icon=tick, value=about, picture=look))
        with QSignalBlocker(self._list):
            self._list.set_rows(rows)
            if not self._several.isChecked() or self._list.key is None:
                self._list.pick(next(iter(plan.classes), None))
        self._details.setVisible(self._list.key is not None)
        self._empty.setVisible(self._list.key is None)
        if self._list.key:
            chosen = campaign.entry(CharacterClass, self._list.key)
            level, unmet = plan.classes.get(chosen.id, 0), unmet_minimums(chosen, stats)
            show_text(self._name, chosen.name)
            show_text(self._about, chosen.description)
            show_text(self._unmet, "\n".join(unmet))
            wanted = ", ".join(f"{stat} {least}" for stat, least in chosen.minimums.items())
            show_text(self._fit, f"You have the recommended {wanted}." if wanted and not unmet else "")
            self._table.set_rows(
                Row(str(n), (str(gain.level), text), tone="" if gain.level <= level else "muted")
                for n, gain in enumerate(chosen.table)
                if (text := gain_text(campaign, gain))
            )

    def _choose(self) -> None:
        classes, key = self.planner.plan.classes, self._list.key
        if key and not (self._several.isChecked() and classes):
            level = rules_for(self.planner.campaign, self.planner.plan).starting_level
            classes = {key: classes.get(key) or next(iter(classes.values()), level)}
        self.planner.set_plan(replace(self.planner.plan, classes=classes))

    def _with_level(self, plan: CharacterPlan, level: int) -> CharacterPlan:
        classes = plan.classes | {self._list.key or "": level}
        return replace(plan, classes={id: each for id, each in classes.items() if each})
