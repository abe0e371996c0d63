"""The buttons that choose a tool, and the strip that holds its options."""

from functools import partial

from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton, QWidget

from tdgs_desktop.ui.map_editor.brush_tools import FogTool, TerrainTool
from tdgs_desktop.ui.map_editor.editor import MapEditor
from tdgs_desktop.ui.map_editor.measuring_tools import AreaTool, RulerTool
from tdgs_desktop.ui.map_editor.select_tool import SelectTool
from tdgs_desktop.ui.map_editor.things.tool import ThingTool
from tdgs_desktop.ui.map_editor.tool import Tool
from tdgs_desktop.ui.map_editor.wall_tool import WallTool
from tdgs_desktop.ui.widgets.controls import tip, tool
from tdgs_desktop.ui.widgets.keys import key_name
from tdgs_desktop.ui.widgets.layouts import column, panel, row

_TOOLS: tuple[tuple[type[Tool], str, str, str], ...] = (
    (SelectTool, "pointer", "Select and move", "Alt+1"),
    (RulerTool, "ruler", "Ruler", "Alt+2"),
    (AreaTool, "area", "Pin an area", "Alt+3"),
    (TerrainTool, "terrain", "Paint ground", "Alt+4"),
    (WallTool, "wall", "Draw walls", "Alt+5"),
    (FogTool, "fog", "Fog of war", "Alt+6"),
    (ThingTool, "chest", "Rooms, traps and containers", "Alt+7"),
)


class ToolBox(QWidget):
    def __init__(self, editor: MapEditor) -> None:
        super().__init__()
        self._editor, self._select = editor, SelectTool(editor)
        self._tools: dict[type[Tool], Tool] = {SelectTool: self._select}
        self.strips = column(gap=0)  # For the panel to place.
        self._strips: dict[Tool, QFrame] = {}
        self._buttons: dict[type[Tool], QToolButton] = {}
        for kind, icon_name, name, keys in _TOOLS:
            self._buttons[kind] = made = tool(icon_name, name, partial(self.choose, kind))
            made.setCheckable(True)
            made.setToolTip(tip(f"{name} ({key_name(keys)})"))
            QShortcut(keys, editor, made.click).setWhatsThis(f"Map: {name.lower()}")
        free = tool("move", "Free move")
        free.setCheckable(True)
        free.setToolTip(tip("Free move", "Whoever’s turn it is moves at no cost too. Shift does this once."))
        free.toggled.connect(lambda on: setattr(self._select, "free", on))
        extras = (free, tool("fit", "Show the whole map", editor.fit))
        layout = row(*self._buttons.values(), gap=2)
        layout.addSpacing(10)
        for extra in extras:
            layout.addWidget(extra)
        self.setLayout(layout)
        self.activate(self._select)

    def choose(self, kind: type[Tool]) -> None:
        if kind not in self._tools:
            self._tools[kind] = made = kind(self._editor)
            if options := made.options():
                self._strips[made] = strip = panel(row(*options, gap=6))
                strip.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
                strip.setMinimumWidth(1)  # With large text it gives way, or the window would grow.
                self.strips.addWidget(strip)
        self._editor.setFocus()
        self.activate(self._tools[kind])

    def activate(self, chosen: Tool) -> None:
        for kind, button in self._buttons.items():
            button.setChecked(type(chosen) is kind)
        for each, strip in self._strips.items():
            strip.setVisible(each is chosen)
        self._editor.activate(chosen)

    def activate_select(self) -> None:
        self.activate(self._select)
