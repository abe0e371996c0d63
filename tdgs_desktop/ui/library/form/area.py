"""The control for an area of effect."""

from contextlib import suppress
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.grid.areas import MAX_EXTENT, Area, Shape, parse_area
from tdgs_desktop.ui.library.form.control import Control
from tdgs_desktop.ui.library.form.number_box import NumberBox
from tdgs_desktop.ui.widgets.controls import Choice, line_edit
from tdgs_desktop.ui.widgets.editors import editor_for
from tdgs_desktop.ui.widgets.layouts import Part, captioned, panel, row

_FIRST_SIZES = {Shape.CIRCLE: (2, 1), Shape.CONE: (3, 1), Shape.LINE: (6, 1), Shape.RECTANGLE: (3, 3)}


class AreaInput(Control):
    """An area, chosen by shape and size or typed in the rulebook's notation. Each follows the other."""

    captioned, own_captions = False, True

    def build(self) -> None:
        self._area = Area(Shape.CIRCLE, 1)
        line = line_edit(self.label, self.field.blank)
        line.setFixedWidth(line.fontMetrics().horizontalAdvance("Rec10x10") + 20)
        self._notation = editor_for(line, self.set, self.context.report)
        shape = Choice("Area shape", [("None", None), *((each.name.title(), each) for each in Shape)])
        self._shape = editor_for(shape, self._shape_chosen)
        self._sizes = {
            "Radius": editor_for(
                NumberBox(self, "Radius", 0, MAX_EXTENT, 2), lambda n: self._resize(length=n)
            ),
            "Length": editor_for(
                NumberBox(self, "Length", 1, MAX_EXTENT, 2), lambda n: self._resize(length=n)
            ),
            "Width": editor_for(NumberBox(self, "Width", 1, MAX_EXTENT, 2), lambda n: self._resize(width=n)),
        }
        self._boxes = {name: panel(captioned(name, each.widget)) for name, each in self._sizes.items()}
        parts: tuple[Part, ...] = (
            captioned("Area", shape),
            *self._boxes.values(),
            captioned("or type it", line),
        )
        self.widget = panel(row(*parts, gap=4))

    @property
    def marked(self) -> QWidget:
        return self._notation.widget

    def show(self, value: str) -> None:
        self._notation.show(value)
        shape = None
        with suppress(Refusal):  # Validation says why it cannot be read.
            self._area = parse_area(value)
            shape = self._area.shape
        shape = shape or (self._shape.value() if value else None)  # Nothing moves while a word is half typed.
        self._shape.show(shape)
        wanted = {
            "Radius": shape is Shape.CIRCLE,
            "Length": shape not in (Shape.CIRCLE, None),
            "Width": shape in (Shape.LINE, Shape.RECTANGLE),
        }
        for name, size in self._sizes.items():
            size.show(self._area.width if name == "Width" else self._area.length)
            self._boxes[name].setVisible(wanted[name])

    def _shape_chosen(self, shape: Shape | None) -> None:
        same = self.value and shape is self._area.shape
        self.set((self._area if same else Area(shape, *_FIRST_SIZES[shape])).notation if shape else "")

    def _resize(self, length: int | None = None, width: int | None = None) -> None:
        area = self._area
        self.set(
            replace(
                area, length=area.length if length is None else length, width=width or area.width
            ).notation
        )
