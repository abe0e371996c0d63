"""Controls that choose one library entry, or several entries or members of an enum."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.commands.library import AddEntry
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.library.tags import tags_in_use
from tdgs_desktop.rules.library.templates import condition_for
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.rules.sheet.requirements import has_tag
from tdgs_desktop.rules.validation import Problem
from tdgs_desktop.rules.views.labels import label_of
from tdgs_desktop.ui.library.form.control import Control
from tdgs_desktop.ui.widgets.controls import button, each_of, tip, tool
from tdgs_desktop.ui.widgets.layouts import Flow, panel, row
from tdgs_desktop.ui.widgets.picker import Picker
from tdgs_desktop.workspace.workspace import new_id

LONGEST_CHIP = 32


def _name(campaign: Campaign, value: Any) -> str:
    found = campaign.library.get(value) or campaign.entities.get(value)
    return found.name if found else label_of(value or "")


class EntryInput(Control):
    """Chooses one library entry. Text that names none is kept as typed, so that validation reports it."""

    def build(self) -> None:
        self.widget = self.picker = Picker(self.label, self.options, self.field.blank or "Type or choose", 15)
        self.picker.picked.connect(self._picked)

    @property
    def marked(self) -> QWidget:
        return self.picker

    def show(self, value: str | None) -> None:
        self.picker.show_text(_name(self.campaign, value))

    def show_problems(self, problems: list[Problem]) -> list[Problem]:
        if problems and self.value and not self.campaign.find(self.value):
            return [Problem((), self.picker.why_not(self.value, self.noun))]
        return problems

    def _picked(self, text: str) -> None:
        self.set(self.picker.value_of(text) or text.strip() or (None if self.optional else ""))


class ConditionInput(EntryInput):
    """Chooses a condition. A button beside it edits the one chosen, or makes the one that is missing."""

    def build(self) -> None:
        super().build()
        self._new = button("New condition…", self._open, "add", "quiet")
        self._edit = tool("edit", "Edit the condition", self._open)
        self.widget = panel(row(self.picker, self._new, self._edit, gap=2))

    def show(self, value: str | None) -> None:
        super().show(value)
        self._edit.setVisible(value in self.campaign.library)
        self._new.setVisible(value is not None and value not in self.campaign.library)

    def _open(self) -> None:
        self.owner.commit()
        if self.value not in self.campaign.library:
            command = AddEntry(condition_for(self.value, self.context.holders), new_id())
            if not self.owner.session.perform(command, self.picker):
                return
            self.set(command.new_id)
        self.owner.edit_beside(self.value)


class ChipsInput(Control):
    """Chooses several values. Each is a chip that a click removes, and a picker adds more."""

    wide = True

    def build(self) -> None:
        self._shown: list[tuple[object, str]] = []  # Each value, and its name.
        self._chips: list[QWidget] = []
        self._flow = Flow(4)
        self.picker = Picker(self.label, self.options, letters=10)
        self.picker.picked.connect(self._picked)
        self._flow.addWidget(self.picker)
        self.widget = panel(self._flow)

    @property
    def marked(self) -> QWidget:
        return self.picker

    def options(self) -> list[tuple[str, Any]]:
        return [each for each in super().options() if each[1] not in self.value]

    def forget(self) -> None:
        super().forget()
        self.picker.show_text("")

    def show(self, value: Any) -> None:
        self.picker.line.setPlaceholderText("Add…" if value else self.field.blank or "Add…")
        wanted = [(each, _name(self.campaign, each)) for each in value]
        if wanted == self._shown:
            return
        self._shown = wanted
        for chip in self._chips:
            self._flow.removeWidget(chip)
            chip.hide()
            chip.deleteLater()
        self._chips = [self.chip(each, name) for each, name in wanted]
        self._flow.removeWidget(self.picker)
        for widget in (*self._chips, self.picker):
            self._flow.addWidget(widget)
        self.owner.tab_order_stale = True

    def chip(self, value: Any, name: str) -> QWidget:
        text = shortened(name, LONGEST_CHIP)
        made = button(text, partial(self._drop, value), "close", "tag")
        made.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # Puts the cross after the name.
        made.setAccessibleName(f"Remove {name}")
        made.setToolTip(tip(f"Remove {name}"))
        return made

    def add(self, value: Any, text: str) -> None:
        """Adds the option `value`, which is None if `text` names none."""
        if value is not None:
            self.set((*self.value, value))

    def why_not(self, text: str) -> str:
        return self.picker.why_not(text, self.noun)

    def _picked(self, text: str) -> None:
        text, had = text.strip(), self._shown
        needless = not text or text.casefold() in (name.casefold() for _, name in had)
        if not needless:
            self.add(self.picker.value_of(text), text)
        if used := needless or self._shown != had:
            self.picker.empty()
        self.reject("" if used else self.why_not(text))

    def _drop(self, value: Any) -> None:
        self.picker.setFocus()
        self.set(tuple(each for each in self.value if each != value))


class TagsInput(ChipsInput):
    """Free words. Those in use are offered, and keep their spelling."""

    def options(self) -> list[tuple[str, Any]]:
        return each_of(tag for tag in tags_in_use(self.campaign) if not has_tag(self.value, tag))

    def add(self, value: Any, text: str) -> None:
        known, tags = {tag.casefold(): tag for tag in tags_in_use(self.campaign)}, list(self.value)
        for word in map(str.strip, text.split(",")):
            if word and not has_tag(tags, word):
                tags.append(known.get(word.casefold(), word))
        self.set(tuple(tags))

    def why_not(self, text: str) -> str:
        return f"“{shortened(text)}” names no new tag."


class ActionsInput(ChipsInput):
    """Base actions: the rules' own in `actions`, and the campaign's in `own_actions`."""

    noun = "action"

    def options(self) -> list[tuple[str, Any]]:
        own = [(x.name, x.id) for x in self.campaign.entries(Ability) if x.base_action and self.field.also]
        return [each for each in (*own, *each_of(BaseAction)) if each[1] not in self.value]

    def show(self, value: Any) -> None:
        self.value = (*value, *getattr(self.context.form.value, "own_actions", ()))
        super().show(self.value)

    def set(self, value: Any) -> None:
        own = dict.fromkeys(self.field.also, tuple(x for x in value if not isinstance(x, BaseAction)))
        self.context.form.change(actions=tuple(x for x in value if isinstance(x, BaseAction)), **own)
        self.owner.save(self.field.name)

    def why_not(self, text: str) -> str:
        advice = "" if self.picker.near(text) else " For a kind of target, use “Only when” and a tag."
        return super().why_not(text) + advice
