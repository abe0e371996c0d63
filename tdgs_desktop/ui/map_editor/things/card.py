"""The card that opens over the map for one thing on it, and the rows that the kinds share."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.things import squares_of
from tdgs_desktop.rules.combat.actions.locks_and_traps import checks_at, task_at
from tdgs_desktop.rules.commands.things import EditThing, PickOrDisable, RemoveThing, SetThingState, StateFlag
from tdgs_desktop.rules.core.records import Id, Record
from tdgs_desktop.rules.core.resolution import percent
from tdgs_desktop.rules.core.stats import MAX_STAT
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.encounter import Encounter
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.model.things import Thing
from tdgs_desktop.ui.canvas.palette import SHOT
from tdgs_desktop.ui.common.binding import Binding, W
from tdgs_desktop.ui.map_editor.editor import MapEditor
from tdgs_desktop.ui.widgets.controls import button, check_box, label, line_edit, narrow_choice, tool
from tdgs_desktop.ui.widgets.layouts import column, panel, row
from tdgs_desktop.ui.widgets.number_fields import Number
from tdgs_desktop.ui.widgets.picker import Picker
from tdgs_desktop.ui.widgets.popover import Popover

T = TypeVar("T", bound=Thing)
INSET = 8


class MapCard(Popover):
    """A popover on the side of the map that is away from the pointer. It follows the campaign."""

    def __init__(self, editor: MapEditor, name: str) -> None:
        self.editor, self.session, self.encounter_id = editor, editor.session, editor.fight.encounter.id
        self._on_right = editor.point_of(editor.pointer.square).x() < editor.width() / 2
        self.body = column(gap=6)
        self.updates: list[Callable[[], object]] = []
        super().__init__(editor, name, self.body)
        self.session.changed.connect(self.refresh)

    @property
    def fight(self) -> Fight:
        return Fight(self.session.campaign, self.encounter_id)

    def add(self, *parts: QWidget | QLayout) -> None:
        for part in parts:
            self.body.addWidget(part if isinstance(part, QWidget) else panel(part))

    def is_gone(self) -> bool:
        """Whether what it shows has been removed."""
        return self.encounter_id not in self.session.campaign.encounters

    def refresh(self) -> None:
        if self.isHidden():
            return None
        if self.is_gone():
            return self.dismiss()
        for update in self.updates:
            update()
        return self.place()

    def place(self) -> None:
        super().place()
        x = self.editor.width() - self.width() - INSET if self._on_right else INSET
        corner = self.editor.mapTo(self.window(), QPoint(x, INSET))
        self.move(max(0, corner.x()), min(corner.y(), self.window().height() - self.height() - INSET))

    def dismiss(self) -> None:
        self.editor.show_selection(self.editor.selection)
        super().dismiss()


class ThingCard(MapCard, Generic[T]):
    def __init__(self, editor: MapEditor, thing: T) -> None:
        super().__init__(editor, f"{type(thing).__name__} card")
        self.thing = thing
        self.form = Binding(self.session, self, Encounter)
        self.title = self.field(line_edit("Name on the map"), "name")
        remove = partial(self.session.perform, RemoveThing(self.encounter_id, thing.id), editor)
        delete = tool("delete", "Remove from the map", remove)
        self.add(row((self.title, 1), delete, gap=4))
        self.updates += (lambda: self.form.show(self.encounter_id), self._outline)
        self.build()
        self.setTabOrder(
            self.previousInFocusChain() or self, delete
        )  # Last, or Tab and a space would press it.
        self.refresh()

    def build(self) -> None:
        raise NotImplementedError

    @property
    def encounter(self) -> Encounter:
        return self.session.campaign.encounters[self.encounter_id]

    def is_gone(self) -> bool:
        if super().is_gone():
            return True
        now = [x for x in self.encounter.things if x.id == self.thing.id and isinstance(x, type(self.thing))]
        self.thing = now[0] if now else self.thing
        return not now

    def edit(self, **fields: Any) -> EditThing:
        return EditThing(self.encounter_id, self.thing.id, fields)

    def field(self, widget: W, name: str) -> W:
        return self.form.bind(
            widget, lambda _: getattr(self.thing, name), lambda _, new: self.edit(**{name: new})
        )

    def number(self, caption: str, name: str) -> QWidget:
        box = self.field(Number(caption, 0, MAX_STAT), name)
        return panel(row(label(caption, "muted"), None, box, gap=6))

    def flag(self, text: str, flag: StateFlag, *details: QWidget) -> QCheckBox:
        """Adds a tick box, and the rows that show only while it is ticked."""
        box = self.form.bind(
            check_box(text),
            lambda x: getattr(x.state_of(self.thing), flag),
            lambda x, on: SetThingState(x.id, self.thing.id, flag, on),
        )
        self.add(box, *details)
        self.updates += (partial(lambda each: each.setVisible(box.isChecked()), each) for each in details)
        return box

    def picker(
        self, name: str, placeholder: str, entries: Callable[[], list[Any]], picked: Callable[[Any], object]
    ) -> Picker:
        """A choice among entries of the library. `picked` gets one, or None when the text is cleared."""
        made = Picker(name, lambda: [(each.name, each) for each in entries()], placeholder)

        def pick(text: str) -> None:
            if text.strip() and made.value_of(text) is None:
                self.session.refuse(made, made.why_not(text, "fitting entry"))
            else:
                picked(made.value_of(text))
                self.refresh()

        made.picked.connect(pick)
        return made

    def show_entry(self, picker: Picker, id: Callable[[], Id | None]) -> None:
        def update() -> None:
            entry: Record | None = self.session.campaign.library.get(id() or "")
            picker.show_text(entry.name if entry else "")

        self.updates.append(update)

    def add_lock(self) -> None:
        key = self.picker(
            "Key",
            "No key",
            lambda: self.session.campaign.entries(Item),
            lambda item: self.session.perform(self.edit(key_id=item and item.id), self),
        )
        self.show_entry(key, lambda: getattr(self.thing, "key_id", None))
        keyed = panel(row(label("Key", "muted"), (key, 1), gap=6))
        self.flag("Locked", "locked", self.number("Pick Lock difficulty", "pick_lock"), keyed)

    def add_task(self) -> None:
        """Adds the row that rolls Pick Lock or Disable Trap, while that can be tried."""
        who = narrow_choice("Who tries")

        def roll() -> None:
            self.session.perform(PickOrDisable(self.encounter_id, self.thing.id, who.value), self.editor)

        go = button("Roll", roll, "dice", "primary")
        self.add(line := panel(row((who, 1), go, gap=6)))

        def update() -> None:
            checks = checks_at(self.fight, self.thing)
            who.offer((f"{shortened(self.fight.name(x), 16)}, {percent(y.chance)}", x.id) for x, y in checks)
            line.setVisible(bool(checks))
            if task := task_at(self.encounter, self.thing):
                go.setText(task[0])
                go.setAccessibleName(task[0])

        self.updates.append(update)

    def _outline(self) -> None:
        self.editor.show_selection(self.editor.selection)
        self.editor.map_scene.selection.shade(squares_of(self.fight, self.thing), SHOT, 25)
