"""The map of one encounter, with its tool bar and the line under it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPoint, Signal
from PySide6.QtWidgets import QProgressBar, QPushButton, QSizePolicy

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Square, square_name
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.grid.segments import centre
from tdgs_desktop.rules.model.declaration import Declaration
from tdgs_desktop.rules.model.markers import Bomb
from tdgs_desktop.rules.views.encounter_view import EncounterView, gm_view, with_unseen_marked
from tdgs_desktop.rules.views.players.mirror import Aimed
from tdgs_desktop.ui.common.command_menu import CommandMenu
from tdgs_desktop.ui.map_editor.aim_tools import AimTool, ThrowOnTool
from tdgs_desktop.ui.map_editor.editor import MapEditor
from tdgs_desktop.ui.map_editor.map_files import MapFiles
from tdgs_desktop.ui.map_editor.menus import fill_caught_menu, fill_map_menu, fill_square_menu
from tdgs_desktop.ui.map_editor.screen_menu import fill_screen_menu
from tdgs_desktop.ui.map_editor.select_tool import token_clicked
from tdgs_desktop.ui.map_editor.setup_tools import AlignTool, SizeTool
from tdgs_desktop.ui.map_editor.tool import Pointer
from tdgs_desktop.ui.map_editor.tool_box import ToolBox
from tdgs_desktop.ui.player_screen.controller import ScreenController
from tdgs_desktop.ui.session import Session, View
from tdgs_desktop.ui.theme.icons import set_icon
from tdgs_desktop.ui.widgets.controls import button, literal, set_role, tip, tool
from tdgs_desktop.ui.widgets.layouts import column, panel, row
from tdgs_desktop.ui.widgets.menus import attach_menu, show_once
from tdgs_desktop.workspace.notice import ChangeNotice

BIG_KEY = "B"


class MapPanel(View):
    """The map and its bar. The Encounter page uses only the signals and the public methods."""

    selected = Signal(tuple)  # The user chose these combatants.
    pointed = Signal(object)  # The user marked this square for new creatures, or None.
    add_wanted = Signal()  # A double click on the marked square.
    aim_moved = Signal(Declaration)  # The action being aimed, as it would be declared by a click now.
    aimed = Signal(Declaration)  # The click. The page performs it.
    aim_cancelled = Signal()
    combatant_menu = Signal(tuple, QPoint)  # A right click on these tokens, at this point of the screen.

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = view = MapEditor(session)
        self._encounter_id: Id | None = None
        self._framed: tuple[Id, int, int] | None = None
        self._tools, self._throw = ToolBox(view), ThrowOnTool(view)
        self._aim = AimTool(view, self.aim_moved.emit, self.aimed.emit)
        self._maps = self._menu_button("Map in use", "map", self._fill_maps)
        self._caught = self._menu_button("Who is caught", "bomb", self._fill_caught)
        set_role(self._caught, "primary")
        set_icon(self._caught, "bomb", "on_accent")
        self._screen = self._menu_button("Player screen", "screen", self._fill_screen)
        self._files, self._controller = MapFiles(session, self._maps), ScreenController.of(session)
        self._progress = QProgressBar(maximum=0)
        self._progress.setMaximumWidth(90)
        # With large text it gives way, or it would push the window off a laptop's screen.
        self._progress.setMinimumWidth(16)
        view.selected.connect(self.selected)
        view.pointed.connect(self.pointed)
        view.add_wanted.connect(self.add_wanted)
        view.pointing.connect(lambda pointing: self._controller.point(self._encounter_id, pointing))
        view.pinged.connect(self._ping)
        view.dismissed.connect(self._dismiss)
        view.menu_wanted.connect(self._pop_up)
        view.tool_changed.connect(self._on_tool)
        view.map_scene.pictures.ready.connect(self._show_progress)
        self._files.busy_changed.connect(self._show_progress)
        self._files.needs_lining_up.connect(self._line_up)
        self._controller.changed.connect(self._on_screen_changed)
        self._aiming = False
        self._brief = False
        self.bar = row(self._maps, self._tools, self._screen, gap=6)  # For the page's header.
        self.big = tool("expand", "Big map")
        self.big.setCheckable(True)
        self.big.setToolTip(tip(f"Big map ({BIG_KEY})", "Puts away everything but the map and the actions."))
        line = row(self._caught, self._tools.strips, (view.legend, 1), self._progress, self.big)
        line.setContentsMargins(10, 1, 4, 1)
        self._line = panel(line)
        self._line.setObjectName("map_line")
        self.setLayout(column((view, 1), self._line, gap=0))
        self._size_line()
        self._show(None)

    def show_encounter(self, id: Id | None) -> None:
        if id != self._encounter_id:
            self._encounter_id = id
            self._tools.activate_select()
            self.refresh_all()

    def select(self, ids: Sequence[Id]) -> None:
        if tuple(ids) != self.view.selection:
            self.view.show_selection(ids)
            if len(ids) == 1 and (box := self.view.map_scene.boxes.get(ids[0])) and not self._aiming:
                self.view.bring_into_view(box)

    def mark(self, square: Square | None) -> None:
        if square != self.view.marked:
            self.view.marked = square
            self.view.show_selection(self.view.selection)

    def point_under_mouse(self) -> None:
        if self.view.isVisible() and self.view.viewport().underMouse():
            self.view.mark(self.view.pointer)

    def aim(self, declaration: Declaration | None) -> None:
        """Starts aiming an action, keeping its modifiers; or with None, stops."""
        if declaration:
            self._aim.aim(declaration)
            self._aiming = True
            if self.view.tool is not self._aim:
                self._tools.activate(self._aim)
                if self.view.isVisible():
                    self.view.setFocus()
            elif declaration.aim.square or declaration.aim.targets:
                self.show_aim(declaration)
        elif self._aiming:
            self._aiming = False
            self._tools.activate_select()

    def show_aim(self, declaration: Declaration) -> None:
        """Draws the preview of an aim that was not chosen on the map."""
        if not self._aiming:
            self.aim(declaration)
        if (fight := self._fight()) and declaration.actor_id in fight.places:
            self.view.fight = fight
            self._aim.show(declaration)
            for id in declaration.aim.targets[:1]:
                if place := fight.places.get(id):
                    self.view.pointer = Pointer(place.centre)
        else:
            self.view.pointing.emit(Aimed(declaration))

    def refresh(self, notice: ChangeNotice) -> None:
        self._show(self._fight())

    def set_brief(self, brief: bool) -> None:
        """While `brief`, the bar's buttons are only icons."""
        self._brief = brief
        self.refresh_all()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self._size_line()

    def _size_line(self) -> None:
        """Gives the line one height whatever is in it, or the map would jump when the tool changes."""
        self._line.setFixedHeight(self.fontMetrics().height() + 6)

    def _menu_button(self, name: str, icon_name: str, fill: Callable[[CommandMenu], None]) -> QPushButton:
        made = button(name, icon_name=icon_name)
        made.setToolTip(tip(name))
        menu = CommandMenu(self.session, made)
        menu.aboutToShow.connect(self.session.saving)
        attach_menu(made, menu, fill)
        return made

    def _fight(self) -> Fight | None:
        id = self._encounter_id
        return self.session.fight(id) if id and id in self.campaign.encounters else None

    def _show(self, fight: Fight | None) -> None:
        view, board = self.view, fight.board if fight else None
        for part in (view, self._tools, self.big):
            part.setVisible(board is not None)
        tall = QSizePolicy.Policy.Expanding if board else QSizePolicy.Policy.Fixed
        self.setSizePolicy(QSizePolicy.Policy.Preferred, tall)
        self._maps.setEnabled(fight is not None)
        name = literal(shortened(board.map.name, 14)) if board else "No map"
        self._maps.setText("▾" if board and self._brief else f"{name} ▾")
        self._maps.setToolTip(tip(board.map.name if board else "", "Choose, make, import or export a map"))
        bomb = self._unplaced_bomb(fight)
        self._caught.setVisible(bomb is not None)
        self._line.setVisible(bool(board or bomb))
        if bomb:
            where = f"It lies {bomb.where} of its target." if bomb.where else ""
            self._caught.setText(
                literal("Caught?" if board else f"{shortened(bomb.payload.name, 20)}: who is caught?")
            )
            self._caught.setToolTip(tip(f"Say whom the {bomb.payload.name} catches.", where))
        self._draw(fight)
        if fight and board:
            view.fight = fight
            if (framed := (board.map.id, board.width, board.height)) != self._framed:
                self._framed = framed
                view.fit()
            view.show_selection(view.selection)
            view.tool.show_campaign()
        elif not self._aiming:
            self._tools.activate_select()
        self._show_progress()
        self._show_screen_state()

    def _draw(self, fight: Fight | None) -> None:
        """While the players have this encounter, it also shows their names for squares."""
        shown = with_unseen_marked(fight, gm_view(fight)) if fight and fight.board else EncounterView()
        watched = self._controller.is_open and self._controller.content.encounter_id == self._encounter_id
        self.view.map_scene.name_squares(watched and self._controller.choices.names)
        self.view.map_scene.show(shown)

    def _on_screen_changed(self) -> None:
        if self.isVisible():
            self._draw(self._fight())
            self._show_screen_state()
        else:
            self.refresh_all()

    def _unplaced_bomb(self, fight: Fight | None) -> Bomb | None:
        """The latest bomb that has no square."""
        return next((x for x in reversed(fight.encounter.bombs) if x.square is None), None) if fight else None

    def _show_progress(self) -> None:
        doing = self._files.busy or "Opening the map’s picture" * bool(self.view.map_scene.pictures.loading)
        self._progress.setVisible(bool(doing))
        self._progress.setAccessibleName(doing)
        self._progress.setToolTip(tip(doing))

    def _show_screen_state(self) -> None:
        state = self._controller.state(self._encounter_id)
        self._screen.setText(f"Players: {state} ▾" if state else "▾" if self._brief else "Player screen ▾")
        set_role(self._screen, "primary" if state else "")
        set_icon(self._screen, "screen", "on_accent" if state else "text")

    def _ping(self, at: Pointer) -> None:
        if self.view.board.contains(at.square):
            done = self._controller.ping(self._encounter_id, centre(at.square))
            text = f"Pinged {square_name(at.square)}" if done else "The players are not looking at this map."
            self.session.tell(self.view.near_pointer, text)

    def _on_tool(self) -> None:
        if self._aiming and self.view.tool is not self._aim:
            self._aiming = False
            self.aim_cancelled.emit()

    def _dismiss(self) -> None:
        if self.view.tool.keeps_keys or self._aiming:
            self.view.setFocus()
            self._tools.activate_select()
        elif self.view.selection:
            self.view.choose(())
        else:
            self.pointed.emit(None)

    def _pop_up(self, at: Pointer, point: QPoint) -> None:
        view, id = self.view, token_clicked(self.view, at)
        bomb_here = any(bomb.square == at.square for bomb in view.fight.encounter.bombs)
        if view.tool in (self._aim, self._throw):
            self._dismiss()
        elif id and not bomb_here:
            if id not in view.selection:
                view.choose((id,))
            self.combatant_menu.emit(view.selection, point)
        else:
            fill = partial(fill_square_menu, view, at, self._throw_on)
            show_once(CommandMenu(self.session, view), point, fill)

    def _throw_on(self, thrower_id: Id, bomb_id: Id) -> None:
        self._throw.thrower_id, self._throw.bomb_id = thrower_id, bomb_id
        self._tools.activate(self._throw)

    def _fill_maps(self, menu: CommandMenu) -> None:
        if fight := self._fight():
            set_up = partial(self._tools.choose, SizeTool)
            fill_map_menu(menu, fight, self._files, set_up, self._line_up)

    def _line_up(self) -> None:
        # The GM may have gone elsewhere while the file was opening.
        if self.view.isVisible() and self.view.board.map.picture_id:
            self._tools.choose(AlignTool)

    def _fill_caught(self, menu: CommandMenu) -> None:
        if (fight := self._fight()) and (bomb := self._unplaced_bomb(fight)):
            fill_caught_menu(menu, fight, bomb)

    def _fill_screen(self, menu: CommandMenu) -> None:
        camera = self.view.seen if self.view.isVisible() else None
        fill_screen_menu(menu, self._controller, self._encounter_id, camera, self._files)
