"""One ability: its card, how its prerequisites stand, and all that can be done with it."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout

from tdgs_desktop.rules.characters import learning
from tdgs_desktop.rules.characters.cooldowns import (
    RETURNS,
    reset_cooldown,
    spend_cooldown,
    uses_left,
    uses_of,
)
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.scaling import MAX_LEVEL
from tdgs_desktop.rules.model.entity import GATED, Entity, Source
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Narrative
from tdgs_desktop.rules.sheet.holdings import LENDING, HeldAbility
from tdgs_desktop.rules.sheet.learnable import lapsed_prerequisites, tier_note
from tdgs_desktop.rules.sheet.prerequisites import PrerequisiteStatus, prerequisite_statuses
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.wording import card_of
from tdgs_desktop.ui.characters.parts import DurationField, narrow_choice, say
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.common.card_view import CardView
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import Choice, Number, button, each_of, label
from tdgs_desktop.ui.widgets.layouts import card, clear, column, panel, row, scrolling


class AbilityPanel(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._id: Id = ""
        self._learning = False
        self._card, self._needs, self._note = CardView(), column(gap=0), label("", "warning", wrap=True)
        self._sources, self._uses = label("", "muted", wrap=True), label(wrap=True)
        self._level, self._source = Number("Skill level", 1, MAX_LEVEL), Choice("Source")
        self._level.setPrefix("Level ")
        self._lasts, self._item = DurationField(), narrow_choice("While this is equipped")
        self._learn, self._forget = (
            button("Learn", self.learn, "add", "primary"),
            button("Forget", self.forget, "delete"),
        )
        self._spend = button(
            "Spend a use", lambda: self.do("Spend a use", self._spend, spend_cooldown, self._id)
        )
        self._reset = button(
            "Reset", lambda: self.do("Reset cooldown", self._reset, reset_cooldown, self._id)
        )
        self._cooldown = panel(row((self._uses, 1), self._spend, self._reset, gap=6))
        self._level.valueChanged.connect(self._set_level)
        self._source.activated.connect(self._set_source)
        controls = row(self._level, self._source, None, self._learn, self._forget, gap=6)
        self._foot = card(
            "", self._needs, self._note, self._sources, self._cooldown, self._lasts, self._item, controls
        )
        self.setLayout(column((scrolling(column(self._card)), 1), self._foot))

    def show_ability(self, id: Id | None, learning: bool) -> None:
        if (id or "", learning) != (self._id, self._learning):
            self._id = id or ""
            if learning:
                self._level.show_value(1)
                if not self._learning:
                    self._source.offer(each_of(Source))
                    self._source.show_value(Source.TRAINING)
            self._learning = learning
            self.refresh_all()

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        ability, held = (
            self.campaign.library.get(self._id),
            None if self._learning else sheet.held.get(self._id),
        )
        known = isinstance(ability, Ability) and bool(held or self._learning)
        self._card.setVisible(known)
        self._foot.setVisible(known)
        if not (known and isinstance(ability, Ability)):
            return
        source = self._source.value if self._learning else None
        self._card.show_card(card_of(self.campaign, ability, held.level if held else None))
        self._level.setVisible(ability.type is AbilityType.SKILL)
        self._source.setVisible(held is None or held.learned is not None)
        self._learn.setVisible(held is None)
        bound = any(grant.ability_id == self._id for each in entity.possessions for grant in each.grants)
        self._forget.setVisible(held is not None and (bound or any(each.learned for each in held.grants)))
        self._lasts.setVisible(source is Source.EFFECT)
        self._item.setVisible(source is Source.ITEM)
        self._item.offer((f"While {(item or each).name} is equipped", each.id) for each, item in sheet.gear)
        self._cooldown.setVisible(held is not None and uses_of(held) is not None)
        say(
            self._sources,
            f"From {held.sources}" if held and (len(held.grants) > 1 or not held.learned) else "",
        )
        gated = (held.learned.source if held and held.learned else source) in GATED
        if held and lapsed_prerequisites(self.campaign, entity, held):
            say(self._note, "A prerequisite is no longer met. The ability still works.")
        else:
            say(self._note, tier_note(self.campaign, entity, ability) if gated else "")
        clear(self._needs)
        for verdict in prerequisite_statuses(self.campaign, entity, ability) if gated else ():
            self._needs.addLayout(self._need(verdict))
        if held:
            self._show_held(entity, held)

    def learn(self) -> None:
        step, level, source = (
            f"Learn {self.campaign.library[self._id].name}",
            self._level.value(),
            self._source.value,
        )
        action: tuple[Any, ...] = (learning.learn, self._id, level, source)
        if source is Source.EFFECT:
            action = (learning.lend, self._id, level, self._lasts.value)
        elif source is Source.ITEM and self._item.value is None:
            self.session.refuse(
                self._learn, f"{self.entity.name} has no item. Add one under Equipment first."
            )
            return
        elif source is Source.ITEM:
            action = (learning.bind_to_item, self._id, level, self._item.value)
        name, near = self.campaign.library[self._id].name, self._card
        self.do(step, self._learn, *action, then=lambda: self.session.tell(near, f"{name} is on the sheet."))

    def forget(self) -> None:
        if self._id:
            self.do(f"Forget {self.campaign.library[self._id].name}", self._forget, learning.forget, self._id)

    def _show_held(self, entity: Entity, held: HeldAbility) -> None:
        self._level.show_value(held.lasting_level or held.level)
        if held.learned:
            own = held.learned.source
            self._source.offer(each_of(each for each in Source if each is own or each not in LENDING))
            self._source.show_value(own)
        if (uses := uses_of(held)) is not None:
            left = uses_left(entity, held)
            self._uses.setText(
                f"{left} of {uses} left" + f"; back {RETURNS[held.ability.cooldown]}" * (left != uses)
            )
            self._spend.setEnabled(bool(left))
            self._reset.setEnabled(left != uses)

    def _need(self, verdict: PrerequisiteStatus) -> QLayout:
        if verdict.met or verdict.waived:
            text = label(f"{'Met' if verdict.met else 'Waived'}: {verdict.text}", "good", wrap=True)
        else:
            text = label(f"Not met: {verdict.text}; {verdict.has}", "problem", wrap=True)
        line, needed = row((text, 1), gap=2), verdict.prerequisite
        offers = []
        if isinstance(needed, Narrative):
            word = "Take back" if verdict.met else "Confirm"
            offers.append(
                (
                    word,
                    partial(self.do, word, self._foot, learning.set_confirmed, needed.text, not verdict.met),
                )
            )
        if not (self._learning or verdict.met):
            word = "End waiver" if verdict.waived else "Waive"
            offers.append(
                (
                    word,
                    partial(
                        self.do, word, self._foot, learning.set_waived, self._id, needed, not verdict.waived
                    ),
                )
            )
        for word, handler in offers:
            made = button(word, handler, role="quiet")
            made.setAccessibleName(f"{word}: {verdict.text}")
            line.addWidget(made)
        return line

    def _set_level(self, level: int) -> None:
        if not self._learning:
            self.do("Set skill level", self._level, learning.set_level, self._id, level)

    def _set_source(self) -> None:
        if self._learning:
            self.refresh_all()
        else:
            self.do("Set source", self._source, learning.set_source, self._id, self._source.value)
