"""Controls for one plain value."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QSize, QStringListModel
from PySide6.QtWidgets import QLineEdit, QToolButton

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.time import Duration, Lasts
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.validation.limits import MAX_TEXT, limits
from tdgs_desktop.rules.validation.placement import Holders
from tdgs_desktop.ui.common.emblem_picker import bare_picture, pick_emblem
from tdgs_desktop.ui.common.portraits import choose_portrait, entity_picture
from tdgs_desktop.ui.library.form.control import Control, FieldContext
from tdgs_desktop.ui.library.form.number_box import DecimalBox, NumberBox
from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.controls import (
    Choice,
    check_box,
    each_of,
    line_edit,
    set_role,
    text_box,
    tool,
)
from tdgs_desktop.ui.widgets.editors import InputWidget, editor_for
from tdgs_desktop.ui.widgets.layouts import panel, row
from tdgs_desktop.ui.widgets.picker import completer_of

PORTRAIT_SIDE = 20


class _SingleInput(Control):
    """A control that is one input widget. Text is checked as it is typed, and saved when it is finished."""

    def adapt(self, widget: InputWidget) -> None:
        widget.setAccessibleName(self.label)
        self.widget, self._editor = widget, editor_for(widget, self.set, self.context.report)

    def show(self, value: Any) -> None:
        self._editor.show(value)


class BoolInput(_SingleInput):
    captioned = False

    def build(self) -> None:
        self.adapt(check_box(self.label))


class IntInput(_SingleInput):
    """A whole number. The lowest step reads as the field's `blank`, and is None if the field allows that."""

    def __init__(self, context: FieldContext, unit: str = "") -> None:
        self._unit = unit
        super().__init__(context)

    def build(self) -> None:
        (low, high), blank = self.limits, self.field.blank
        self._lowest = low - 1 if self.optional and blank else low
        digits = (3 if high < 100_000 else 5) + len(self._unit)
        box = NumberBox(self, self.label, self._lowest, high, max(len(blank), digits))
        box.setSuffix(self._unit)
        box.setSpecialValueText(blank)
        self.adapt(box)

    def show(self, value: int | None) -> None:
        super().show(self._lowest if value is None else value)

    def set(self, value: int) -> None:
        super().set(None if value < self.limits[0] else value)


class WeightInput(_SingleInput):
    def build(self) -> None:
        self.adapt(DecimalBox(self, self.limits[1]))


class EnumInput(_SingleInput):
    widget: Choice

    def build(self) -> None:
        self.adapt(Choice(self.label))

    def show(self, value: Any) -> None:
        self.widget.offer([(self.field.blank, None)] * bool(self.field.blank) + self.options())
        super().show(value)


class EitherInput(_SingleInput):
    """Yes or no, as a choice of two phrases. `words` gives them, no first, from what holds the field."""

    widget: Choice

    def __init__(self, context: FieldContext, words: Callable[[Holders], tuple[str, str]]) -> None:
        self._words = words
        super().__init__(context)

    def build(self) -> None:
        self.adapt(Choice(self.label))
        self.widget.setMinimumContentsLength(0)

    def show(self, value: bool) -> None:
        self.widget.offer(zip(self._words(self.context.holders), (False, True), strict=True))
        super().show(value)


class TextInput(_SingleInput):
    widget: QLineEdit
    letters = 14

    def build(self) -> None:
        self.adapt(line_edit(self.label, self.field.blank))
        if not self.wide:
            self.widget.setFixedWidth(self.widget.fontMetrics().horizontalAdvance("0" * self.letters) + 16)


class ShortTextInput(TextInput):
    letters = 10


class LongTextInput(TextInput):
    letters = 28


class WideTextInput(TextInput):
    wide = True


class TitleInput(WideTextInput):
    captioned = False

    def build(self) -> None:
        super().build()
        set_role(self.widget, "title")


class AutocompleteInput(TextInput):
    """Free text that offers the words already in use, so that one thing keeps one spelling."""

    def __init__(self, context: FieldContext, words: Callable[[Campaign], Iterable[str]]) -> None:
        super().__init__(context)
        self._words, self._model = words, QStringListModel(self.widget)
        completer = completer_of(self._model, self.widget)
        completer.activated.connect(self.set)
        self.widget.setCompleter(completer)
        self.widget.textEdited.connect(self._offer)

    def _offer(self, text: str) -> None:
        if len(text) == 1:  # At the start of a word, before what is being typed is itself in use.
            self._model.setStringList(sorted(set(self._words(self.campaign)) - {"", text}))


class MultilineInput(_SingleInput):
    wide = True

    def build(self) -> None:
        self.adapt(text_box(self.label, self.field.blank))

    def show(self, value: str) -> None:
        super().show(value)
        lines = sum(1 + len(line) // 70 for line in value[:MAX_TEXT].split("\n"))
        self.widget.setFixedHeight(self.widget.fontMetrics().lineSpacing() * min(10, max(2, lines)) + 20)


class DurationInput(Control):
    def build(self) -> None:
        blank = self.field.blank
        lasts = Choice(self.label, [(blank, None)] * bool(blank) + each_of(Lasts))
        rounds = NumberBox(self, "Rounds", *limits(Duration, "rounds"), 3)
        self._lasts = editor_for(lasts, self._chosen)
        self._rounds = editor_for(rounds, lambda count: self.set(Duration(Lasts.ROUNDS, count)))
        self.widget = panel(row(lasts, rounds, gap=4))

    def show(self, value: Duration | None) -> None:
        self._lasts.show(value and value.lasts)
        self._rounds.show(value.rounds if value else 1)
        self._rounds.widget.setVisible(self._lasts.value() is Lasts.ROUNDS)

    def _chosen(self, lasts: Lasts | None) -> None:
        self.set(lasts and Duration(lasts, self._rounds.value() if lasts is Lasts.ROUNDS else 1))


class EmblemInput(Control):
    def build(self) -> None:
        self.widget = self._button = QToolButton()
        self._button.setAccessibleName("Choose an emblem")
        self._button.setToolTip("Choose an emblem")
        self._button.setIconSize(QSize(PORTRAIT_SIDE, PORTRAIT_SIDE))
        self._button.clicked.connect(self._ask)

    def show(self, value: str) -> None:
        self._button.setIcon(bare_picture(self.owner.session, self.owner.record, PORTRAIT_SIDE))

    def _ask(self) -> None:
        pick_emblem(self.owner.session, self._button, self.owner.record, lambda _, key: self.set(key))


class PortraitInput(Control):
    """The picture that a creature's tokens and cards carry."""

    def build(self) -> None:
        self._choose = QToolButton()
        self._choose.setAccessibleName("Choose a picture")
        self._choose.setToolTip("Choose a picture")
        self._choose.clicked.connect(self._ask)
        self._choose.setIconSize(QSize(PORTRAIT_SIDE, PORTRAIT_SIDE))
        self._remove = tool("close", "Remove the picture", lambda: self.set(None))
        self.widget = panel(row(self._choose, self._remove, gap=2))

    def show(self, value: Id | None) -> None:
        picture = entity_picture(self.owner.session, self.owner.record, PORTRAIT_SIDE)
        self._choose.setIcon(picture if value else icon("person"))
        self._remove.setVisible(value is not None)

    def _ask(self) -> None:
        if id := choose_portrait(self.owner.session, self._choose):
            self.set(id)
