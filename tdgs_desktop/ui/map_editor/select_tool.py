"""Selecting and moving tokens, and opening doors."""

from math import dist

from PySide6.QtCore import Qt

from tdgs_desktop.rules.battlefield.lighting import light_on
from tdgs_desktop.rules.battlefield.things import door_on
from tdgs_desktop.rules.combat.movement.routes import Route
from tdgs_desktop.rules.combat.setup.looting import is_body
from tdgs_desktop.rules.combat.turns.moving import opportunists
from tdgs_desktop.rules.combat.turns.party_walk import leading_route, walks
from tdgs_desktop.rules.commands.battlefield import PlaceTokens, ToggleDoor
from tdgs_desktop.rules.commands.combat import Move
from tdgs_desktop.rules.commands.things import WalkParty
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Footprint, Square, between, distance, squares_text
from tdgs_desktop.rules.grid.segments import distance_to
from tdgs_desktop.rules.maps.doors import bars_the_party
from tdgs_desktop.rules.maps.rooms import thing_at
from tdgs_desktop.rules.model.battle_map import Light, Wall, WallKind
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.things import Container, Room, Thing
from tdgs_desktop.rules.views.aim_preview import preview as aim_preview
from tdgs_desktop.rules.views.labels import LIGHT_WORDS
from tdgs_desktop.rules.views.move_preview import (
    hazards_on,
    paying_mover,
    preview_move,
    spending_text,
    squares_in_reach,
    trade_warning,
)
from tdgs_desktop.rules.views.players.mirror import Dragged
from tdgs_desktop.rules.views.targeting import attempt_under_way
from tdgs_desktop.rules.views.thing_marks import state_text
from tdgs_desktop.ui.canvas.aim_art import draw_aim
from tdgs_desktop.ui.canvas.drawing import cell_rect
from tdgs_desktop.ui.canvas.ground_marks import ground_text
from tdgs_desktop.ui.canvas.legend import LegendEntry
from tdgs_desktop.ui.canvas.palette import DANGER, FIRE, SAFE, SHOT, TURN
from tdgs_desktop.ui.canvas.token_art import token_text
from tdgs_desktop.ui.map_editor.editor import MapEditor
from tdgs_desktop.ui.map_editor.things.cards import open_card
from tdgs_desktop.ui.map_editor.tool import STEPS, Pointer, Tool

NEAR_WALL = 0.3  # Squares.
ON_DOOR = 0.16  # Over a token, only the door as it is drawn takes a click.


def wall_at(editor: MapEditor, at: Pointer) -> Wall | None:
    """The wall near the pointer, preferring a door or a window."""
    near = [
        (distance_to(at.point, (wall.start, wall.end)), wall) for wall in editor.board.walls_near(at.square)
    ]
    found = [(wall.kind is WallKind.WALL, far, wall.id, wall) for far, wall in near if far <= NEAR_WALL]
    wall = min(found)[-1] if found else None
    return wall and (wall if wall.kind is WallKind.DOOR else next(iter(editor.board.doors_of(wall)), wall))


def token_clicked(editor: MapEditor, at: Pointer) -> Id | None:
    """The token that a click is for: the one under the pointer, unless a door lies over it there."""
    doors = (wall for wall in editor.board.walls_near(at.square) if wall.kind is WallKind.DOOR)
    on_door = any(distance_to(at.point, (door.start, door.end)) <= ON_DOOR for door in doors)
    return None if on_door else editor.token_at(at)


class SelectTool(Tool):
    cursor = Qt.CursorShape.ArrowCursor
    keeps_keys = False

    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor)
        self.free = False  # Even whoever's turn it is moves at no cost.
        self._start: Pointer | None = None
        self._dragged: tuple[Id, ...] = ()
        self._shown: tuple[Square, bool] | None = None
        self._reach: frozenset[Square] | None = None
        self._was_selected = False  # Before the press.
        self._under_way = False  # The overlay shows an action that waits for an answer.

    def begin(self) -> None:
        self._show_action_under_way()

    def hover(self, at: Pointer) -> None:
        editor, id = self.editor, token_clicked(self.editor, at)
        token = editor.map_scene.tokens.get(id) if id else None
        ground = [("", text)] if (text := ground_text(editor.board.ground(at.square))) else []
        light = light_on(editor.fight, Footprint(*at.square)) if editor.board.contains(at.square) else None
        ground += [("", LIGHT_WORDS[light].capitalize())] if light and light is not Light.BRIGHT else []
        encounter = editor.fight.encounter
        if token:
            self.legend.say(token.name, [("", token_text(token)), *ground])
        elif door := self._door(at):
            is_open = editor.board.is_open(door)
            lock = door_on(encounter, door)
            state = [("", state_text(encounter, lock))] if lock else []
            barred = lock and bars_the_party(editor.fight, lock)
            hint = "Click to open its card" if barred else "Click to open or shut it"
            self.legend.say("Open door" if is_open else "Shut door", state, hint)
        elif (thing := thing_at(encounter, at.square, Thing)) and not isinstance(thing, Room):
            self.legend.say(
                thing.name, [("", state_text(encounter, thing)), *ground], "Click to open its card"
            )
        else:
            hint = "Press A or double-click to add creatures here" * (at.square == editor.marked)
            self.legend.say("", ground, hint)

    def leave(self) -> None:
        self.legend.say()

    def press(self, at: Pointer) -> bool:
        editor, id = self.editor, self.editor.token_at(at)
        if id is None and not at.shift:
            return False
        if id and at.control:
            editor.choose([x for x in editor.selection if x != id] + [id] * (id not in editor.selection))
            return True
        ids = () if id is None else editor.selection if id in editor.selection else (id,)
        self._was_selected = id in editor.selection
        # A press on a door may yet become a drag of the token under it.
        if token_clicked(editor, at) and ids != editor.selection:
            editor.choose(ids)
        self._start, self._dragged = at, tuple(x for x in ids if x in editor.fight.places)
        self._dragged = tuple(sorted(self._dragged, key=lambda each: each != id))  # The one held leads.
        return True

    def drag(self, at: Pointer) -> None:
        if self._start is None or self._shown == (at.square, at.shift):
            return
        self._shown = (at.square, at.shift)
        self.overlay.clear()
        if not self._dragged:
            self.overlay.shade(between(self._start.square, at.square), SHOT, 40, 1, dashed=True)
            return
        by = (at.square[0] - self._start.square[0], at.square[1] - self._start.square[1])
        for id in self._dragged:
            self.editor.map_scene.offset_token(id, by)
        on_foot = self._paying(self._dragged, at.shift) or self._walking(self._dragged, at.shift)
        self.editor.pointing.emit(
            Dragged(self._dragged, self._moved(self._dragged[0], by)) if on_foot else None
        )
        if mover := self._paying(self._dragged, at.shift):
            self._show_route(mover, self._moved(mover.id, by))
        elif self._walking(self._dragged, at.shift):
            self._show_walk(self._moved(self._dragged[0], by))
        else:
            self.legend.say(f"Free move: {squares_text(distance((0, 0), by))}")

    def release(self, at: Pointer) -> None:
        start, dragged, editor = self._start, self._dragged, self.editor
        self.cancel()
        self._show_action_under_way()
        if start and not dragged:
            boxed = (
                id for square in between(start.square, at.square) for id in editor.fight.standing_on(square)
            )
            editor.choose(tuple(dict.fromkeys(boxed)))
        elif start and not token_clicked(editor, start) and dist(start.point, at.point) < NEAR_WALL:
            self.click(start)
        elif start and start.square != at.square:
            self._move(dragged, (at.square[0] - start.square[0], at.square[1] - start.square[1]), at.shift)
            if (
                not self._was_selected
                and len(group := editor.fight.encounter.active) > 1
                and dragged[0] in group
            ):
                editor.choose(())  # Selected, it would attack without the rest of its group.
        elif start and len(dragged) > 1 and (id := editor.token_at(at)):
            editor.choose((id,))
        elif start and is_body(editor.fight, dragged[0]):
            open_card(editor, dragged[0])
        elif start and (under := thing_at(editor.fight.encounter, at.square, Container)):
            open_card(editor, under.id)

    def click(self, at: Pointer) -> None:
        thing = thing_at(self.editor.fight.encounter, at.square, Thing)
        if door := self._door(at):
            self._use_door(door)
            self.hover(at)
        elif any(bomb.square == at.square for bomb in self.editor.fight.encounter.bombs):
            self.editor.menu_wanted.emit(at, self.editor.mapToGlobal(self.editor.point_of(at.square)))
        elif thing and not isinstance(thing, Room):
            open_card(self.editor, thing.id)
        else:
            deselecting = bool(self.editor.selection)
            self.editor.choose(())
            self.editor.mark(at)
            self.hover(at)
            if thing and not deselecting:
                open_card(self.editor, thing.id)

    def key(self, key: int, shift: bool) -> bool:
        fight = self.editor.fight
        ids = tuple(id for id in self.editor.selection or fight.encounter.active[:1] if id in fight.places)
        if key in STEPS and ids:
            self.editor.pointer = Pointer(Footprint(*self._moved(ids[0], STEPS[key])).centre)
            self._move(ids, STEPS[key], shift, nudge=True)
            self.editor.bring_into_view(cell_rect(self.editor.pointer.square))
        return key in STEPS

    def cancel(self) -> None:
        super().cancel()
        for id in self._dragged:
            self.editor.map_scene.offset_token(id, (0, 0))
        self._start, self._dragged, self._shown, self._reach = None, (), None, None

    def show_campaign(self) -> None:
        if self._start:
            self.cancel()
        elif self.legend.lines:
            self.hover(self.editor.pointer)
        self._show_action_under_way()

    def _show_action_under_way(self) -> None:
        fight = self.editor.fight
        attempt = attempt_under_way(fight) if fight and fight.board else None
        if attempt:
            draw_aim(self.overlay, attempt, aim_preview(attempt))
        elif self._under_way:
            self.overlay.clear()
        self._under_way = attempt is not None

    def _door(self, at: Pointer) -> Wall | None:
        wall = wall_at(self.editor, at)
        return wall if wall and wall.kind is WallKind.DOOR else None

    def _use_door(self, wall: Wall) -> None:
        fight = self.editor.fight
        if (lock := door_on(fight.encounter, wall)) and bars_the_party(fight, lock):
            open_card(self.editor, lock.id)
        else:
            self.editor.perform(ToggleDoor(fight.encounter.id, wall.id))

    def _walking(self, ids: tuple[Id, ...], shift: bool) -> bool:
        return not (shift or self.free) and walks(self.editor.fight, ids)

    def _show_walk(self, square: Square) -> None:
        fight, hint = self.editor.fight, "Hold Shift to place freely"
        here, route = fight.places[self._dragged[0]], leading_route(fight, self._dragged, square)
        if route is None:
            return self.legend.say("No way there", hint=hint)
        self.overlay.line(here.centres_along(route.squares), TURN)
        self.overlay.shade(route.hazards, FIRE, 110)
        return self.legend.say(f"Walk: {squares_text(len(route.squares))}", hint=hint)

    def _moved(self, id: Id, by: Square) -> Square:
        place = self.editor.fight.places[id]
        return place.x + by[0], place.y + by[1]

    def _paying(self, ids: tuple[Id, ...], shift: bool) -> Combatant | None:
        return None if shift or self.free else paying_mover(self.editor.fight, ids)

    def _move(self, ids: tuple[Id, ...], by: Square, shift: bool, nudge: bool = False) -> None:
        editor, fight, mover = self.editor, self.editor.fight, self._paying(ids, shift)
        place = PlaceTokens(fight.encounter.id, tuple((id, self._moved(id, by)) for id in ids), nudge)
        if self._walking(ids, shift):
            editor.perform(WalkParty(fight.encounter.id, ids, self._moved(ids[0], by)))
        elif mover is None:
            editor.perform(place)
        elif (shown := preview_move(fight, mover, square := self._moved(mover.id, by))).route:
            move = Move(mover.id, square)
            if (
                shown.affordable
                and not shown.is_step
                and (text := trade_warning(fight, mover, shown.route.cost))
            ):
                editor.session.refuse(
                    editor.near_pointer, text, offer=("Move anyway", lambda: editor.perform(move))
                )
            else:
                editor.perform(move)
        else:
            text = f"{fight.name(mover)} has no way to that square this turn."
            anyway = ("Put it there anyway", lambda: editor.perform(place))
            editor.session.refuse(editor.near_pointer, text, offer=anyway)

    def _show_route(self, mover: Combatant, square: Square) -> None:
        fight = self.editor.fight
        here, preview = fight.places[mover.id], preview_move(fight, mover, square)
        (route, budget, step), affordable = preview, preview.affordable
        self._reach = self._reach or squares_in_reach(fight, mover)
        self.overlay.shade(self._reach, SHOT, 60, 2)
        entries: list[LegendEntry] = [(SHOT, f"Can move {squares_text(budget)}")]
        hint = "Hold Shift to move freely"
        if route is None or not route.squares:
            self.legend.say("No way there, or too far" if route is None else fight.name(mover), entries, hint)
            return
        points = here.centres_along(route.squares)
        self.overlay.line(points, TURN if affordable else DANGER, dashed=not affordable)
        entries += self._warnings(mover, route)
        text = "Step" if step else f"{route.cost} of {budget}"
        spends = spending_text(fight, mover, route.cost) if affordable and not step else ""
        trades = bool(spends and trade_warning(fight, mover, route.cost))
        text += f": {spends}" * trades
        self.overlay.label(
            square,
            text,
            TURN if trades else SAFE if affordable else DANGER,
            size=here.size,
            low=-0.3 - here.size / 2,
        )
        title = "A Step" if step else f"Costs {route.cost}" if affordable else f"Too far: costs {route.cost}"
        self.legend.say(title + f", and {spends}" * bool(spends), entries, hint)

    def _warnings(self, mover: Combatant, route: Route) -> list[LegendEntry]:
        fight, entries = self.editor.fight, list[LegendEntry]()
        for enemy in opportunists(fight, mover, route):
            place = fight.places[enemy.id]
            self.overlay.shade(place.squares, DANGER, 60)
            self.overlay.label((place.x, place.y), "!", DANGER, size=place.size, low=-0.4)
            entries.append((DANGER, f"Opportunity attack from {fight.name(enemy)}"))
        self.overlay.shade(route.hazards, FIRE, 110)
        for square, fall, grounds in hazards_on(fight, mover, route):
            self.overlay.label(square, "!", FIRE)
            entries += [(FIRE, f"A fall of {squares_text(fall)}")] if fall else []
            entries += ((FIRE, ground_text(ground)) for ground in grounds)
        return list(dict.fromkeys(entries))
