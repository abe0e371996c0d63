"""One ability: its card, its prerequisites and uses, and the controls to learn or forget it."""

from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from tdgs_desktop.rules.characters.cooldowns import RETURNS, uses_left, uses_of
from tdgs_desktop.rules.commands import abilities
from tdgs_desktop.rules.commands.characters import SetEntityField
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.scaling import MAX_LEVEL
from tdgs_desktop.rules.core.time import Duration, Lasts
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.model.entity import GATED, Entity, Source
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Narrative
from tdgs_desktop.rules.sheet.holdings import HeldAbility
from tdgs_desktop.rules.sheet.learnable import lapsed_prerequisites, tier_note
from tdgs_desktop.rules.sheet.learning_path import Access, access
from tdgs_desktop.rules.sheet.prerequisites import PrerequisiteStatus, prerequisite_statuses
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.sheet_options import can_forget
from tdgs_desktop.rules.views.wording.cards import card_of
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.characters.sheet.growing.goal_view import open_goal
from tdgs_desktop.ui.common.card_view import CardView
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import Choice, button, each_of, label, narrow_choice, show_text
from tdgs_desktop.ui.widgets.layouts import card, clear, column, panel, row, scrolling
from tdgs_desktop.ui.widgets.number_fields import Number


class AbilityPanel(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._id: Id = ""
        self._learning = False
        self._card, self._needs, self._note = CardView(), column(gap=0), label("", "warning", wrap=True)
        self._sources, self._uses = label("", "muted", wrap=True), label(wrap=True)
        self._level, self._source = Number("Skill level", 1, MAX_LEVEL), Choice("Source", each_of(Source))
        self._level.setPrefix("Level ")
        self._lasts, self._item = DurationField(), narrow_choice("While this is equipped")
        self._learn = button("Learn", self.learn, "add", "primary")
        self._plan = button("Plan this", self.plan, "star")
        self._forget = button("Forget", self.forget, "delete")
        self._spend = button("Spend a use", lambda: self._perform(abilities.SpendUse, self._spend))
        self._reset = button("Reset", lambda: self._perform(abilities.ResetCooldown, self._reset))
        self._cooldown = panel(row((self._uses, 1), self._spend, self._reset, gap=6))
        self._source.activated.connect(self.refresh_all)
        controls = row(self._level, self._source, None, self._learn, self._forget, gap=6)
        self._foot = card(
            "",
            self._needs,
            row((self._note, 1), self._plan),
            self._sources,
            self._cooldown,
            self._lasts,
            self._item,
            controls,
        )
        self.setLayout(column((scrolling(column(self._card)), 1), self._foot))

    def show_ability(self, id: Id | None, learning: bool) -> None:
        if (id or "", learning) != (self._id, self._learning):
            self._level.setValue(1)
            if not self._learning:
                self._source.show_value(Source.TRAINING)
            self._id, self._learning = id or "", learning
            self.refresh_all()

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        ability = self.campaign.library.get(self._id)
        held = None if self._learning else sheet.held.get(self._id)
        shown = isinstance(ability, Ability) and bool(held or self._learning)
        self._card.setVisible(shown)
        self._foot.setVisible(shown)
        if not (shown and isinstance(ability, Ability)):
            return
        source = self._source.value if self._learning else None
        self._card.show_card(card_of(self.campaign, ability, held.level if held else None))
        self._level.setVisible(self._learning and ability.type is AbilityType.SKILL)
        self._source.setVisible(self._learning)
        self._learn.setVisible(self._learning)
        self._plan.setVisible(self._learning and access(self.campaign, entity, ability) is Access.LOCKED)
        self._forget.setVisible(held is not None and can_forget(entity, held))
        self._lasts.setVisible(source is Source.EFFECT)
        self._item.setVisible(source is Source.ITEM)
        self._item.offer((f"While {(item or each).name} is equipped", each.id) for each, item in sheet.gear)
        self._show_uses(entity, held)
        granted = held and (len(held.grants) > 1 or not held.learned)
        show_text(self._sources, f"From {held.sources}" if held and granted else "")
        checked = (held.learned.source if held and held.learned else source) in GATED
        if held and lapsed_prerequisites(self.campaign, entity, held):
            show_text(self._note, "A prerequisite is no longer met. The ability still works.")
        else:
            show_text(self._note, tier_note(self.campaign, entity, ability) if checked else "")
        clear(self._needs)
        for status in prerequisite_statuses(self.campaign, entity, ability) if checked else ():
            self._needs.addLayout(self._prerequisite_row(status))

    def learn(self) -> None:
        choices = (self._level.value(), self._source.value, self._lasts.value, self._item.value)
        added = f"{self.campaign.library[self._id].name} was added to the sheet."
        command = abilities.LearnAbility(self.entity_id, self._id, *choices)
        self.session.perform(command, self._learn, then=partial(self.session.tell, self._card, added))

    def plan(self) -> None:
        if self.session.perform(SetEntityField(self.entity_id, "goal_id", self._id), self._plan):
            open_goal(self.session, self.entity_id, self._foot)

    def forget(self) -> None:
        self._perform(abilities.ForgetAbility, self._forget)

    def _perform(self, kind: type[abilities.AbilityCommand], near: QWidget) -> None:
        self.session.perform(kind(self.entity_id, self._id), near)

    def _show_uses(self, entity: Entity, held: HeldAbility | None) -> None:
        uses = uses_of(held) if held else None
        self._cooldown.setVisible(uses is not None)
        if held and uses is not None:
            left, resets = uses_left(entity, held), RETURNS[held.ability.cooldown]
            self._uses.setText(f"{left} of {uses} left" + f"; resets {resets}" * (left != uses))
            self._spend.setEnabled(bool(left))
            self._reset.setEnabled(left != uses)

    def _prerequisite_row(self, status: PrerequisiteStatus) -> QLayout:
        if status.met or status.waived:
            text = label(f"{'Met' if status.met else 'Waived'}: {status.text}", "good", wrap=True)
        else:
            text = label(f"Not met: {status.text}; {status.has}", "problem", wrap=True)
        line, needed = row((text, 1), gap=2), status.prerequisite
        commands: list[Command] = []
        if isinstance(needed, Narrative):
            commands.append(abilities.ConfirmPrerequisite(self.entity_id, needed.text, not status.met))
        if not (self._learning or status.met):
            commands.append(abilities.WaivePrerequisite(self.entity_id, self._id, needed, not status.waived))
        for command in commands:
            made = button(command.undo_label(self.campaign), self.handler(command, self._foot), role="quiet")
            made.setAccessibleName(f"{made.text()}: {status.text}")
            line.addWidget(made)
        return line


class DurationField(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lasts, self._rounds = Choice("Lasts", each_of(Lasts)), Number("Rounds", 1, 999)
        self._lasts.currentIndexChanged.connect(
            lambda: self._rounds.setVisible(self._lasts.value is Lasts.ROUNDS)
        )
        self.setLayout(row(label("Lasts"), self._rounds, (self._lasts, 1)))

    @property
    def value(self) -> Duration:
        lasts = self._lasts.value
        return Duration(lasts, self._rounds.value() if lasts is Lasts.ROUNDS else 1)
