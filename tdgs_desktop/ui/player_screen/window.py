"""The players' window: the map, the order and what has just happened; or a handout; or nothing."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.grid.segments import Point, centre
from tdgs_desktop.rules.views.encounter_view import EncounterView
from tdgs_desktop.rules.views.handouts import Handout
from tdgs_desktop.rules.views.players.mirror import Mirror
from tdgs_desktop.rules.views.players.replay import Replay, Spoils
from tdgs_desktop.rules.views.players.turn_order import DiceWanted, TurnOrder
from tdgs_desktop.ui.canvas.aim_art import draw_aim
from tdgs_desktop.ui.canvas.drawing import scene_point
from tdgs_desktop.ui.canvas.palette import DANGER, SHOT, TURN
from tdgs_desktop.ui.canvas.pictures import Picture
from tdgs_desktop.ui.player_screen.board_view import BoardView
from tdgs_desktop.ui.player_screen.camera import FOOT
from tdgs_desktop.ui.player_screen.caption import Caption
from tdgs_desktop.ui.player_screen.choices import ScreenChoices
from tdgs_desktop.ui.player_screen.clock import Clock, progress
from tdgs_desktop.ui.player_screen.effects import draw_ping, draw_replay
from tdgs_desktop.ui.player_screen.handout_panel import HandoutPanel
from tdgs_desktop.ui.player_screen.order_panel import OrderPanel
from tdgs_desktop.ui.player_screen.portraits import Portraits
from tdgs_desktop.ui.player_screen.timeline import TUMBLE, Timeline
from tdgs_desktop.ui.session import Session

SIDE_SHARE = 0.24  # Of the width, for the order beside a map.
PING = 2.2  # Seconds.


class Framing(NamedTuple):
    """Where a camera is held. Without a box that is on the map, it has the whole map."""

    box: QRectF | None
    cell: int | None


class PlayerScreen(QWidget):
    closed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setWindowTitle("Players – TDGS Desktop")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        portraits = Portraits(session)
        self.view = BoardView(session, self, self._draw_effects)
        self.order_panel, self.caption = OrderPanel(self, portraits), Caption(self, portraits)
        self.handout_panel = HandoutPanel(self)
        self._choices = ScreenChoices()
        self._held: Framing | None = None
        self._timeline = Timeline(Replay(), EncounterView(), EncounterView())
        self._stage, self._order = -1, TurnOrder()
        self._mirror, self._pinged = Mirror(), (0.0, 0.0)
        self._wanted: Sequence[DiceWanted] = ()
        self._spoils: Spoils | None = None
        self._clock, self._ping = Clock(self, self._tick), Clock(self, self.view.viewport().update)
        self.resize(1024, 600)

    @property
    def encounter_view(self) -> EncounterView:
        """As it is saved, though an animation may not have got there yet."""
        return self._timeline.after

    def set_up(self, choices: ScreenChoices, held: Framing | None) -> None:
        self._choices, self._held = choices, held
        self.view.turn(choices.turns)
        self.view.map_scene.name_squares(choices.names)

    def show_view(
        self, view: EncounterView, order: TurnOrder, replay: Replay | None, spoils: Spoils | None = None
    ) -> None:
        """Shows a view. With a `replay` it grows out of the last; with None it is simply there."""
        before, playing = self.encounter_view, self._timeline.replay
        if replay == Replay() and not spoils and _news(before) == _news(view):
            self._timeline.after = view  # Not even a pause tells the players of a secret change.
        else:
            self._settle_tokens()
            self._timeline, self._spoils = Timeline(replay or Replay(), before, view), spoils
            self._clock.run(self._timeline.length * self._choices.animated)
        if replay is not None and self._choices.animated and _lighting(before) != _lighting(view):
            self.view.fade_ground()
        self._stage, self._order = -1, order
        self.order_panel.describe(view)
        self.handout_panel.hide()
        self.view.setVisible(view.board is not None)
        self.order_panel.show()
        self.caption.show()
        self._lay_out()
        self._tick()
        if playing is not self._timeline.replay or self._held:
            self._aim_camera()

    def show_mirror(self, mirror: Mirror) -> None:
        if mirror == self._mirror:
            return
        self._mirror, overlay = mirror, self.view.map_scene.gesture
        overlay.clear()
        if mirror.attempt and self.encounter_view.board:
            draw_aim(overlay, mirror.attempt, mirror.aim)
        for place, word in mirror.words:
            overlay.label((place.x, place.y), word, size=place.size, low=-0.2, hung=True)
        overlay.shade(mirror.reach, SHOT, 60)
        overlay.shade(mirror.dangers, DANGER, 90)
        if mirror.end:
            colour = DANGER if mirror.refused else TURN
            overlay.line(mirror.line, colour, dashed=mirror.refused)
            overlay.shade(mirror.end.squares, colour, 70)
        self._show_caption()
        if self._points:
            self._aim_camera()

    def show_wanted(self, wanted: Sequence[DiceWanted]) -> None:
        if wanted != self._wanted:
            self._wanted = wanted
            self._show_caption()

    def ping(self, point: Point) -> None:
        self._pinged = point
        self._ping.run(PING)
        self._aim_camera()

    def show_handout(self, handout: Handout, picture: Picture | None) -> None:
        """Shows a handout in place of the encounter."""
        self.blank()
        self.handout_panel.show_handout(handout, picture)
        self.handout_panel.show()

    def blank(self) -> None:
        for each in (self.view, self.order_panel, self.caption, self.handout_panel):
            each.hide()
        self._clock.stop()
        self._ping.stop()
        self.view.forget()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("black"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()
        self.view.forget()
        self._aim_camera()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.blank()
        self.hide()
        self.closed.emit()

    @property
    def _points(self) -> list[Point]:
        """Where the players should be looking."""
        mirror, timeline = self._mirror, self._timeline
        if self._ping.running:
            return [self._pinged]
        if mirror.attempt and mirror.attempt.aimed_at and not mirror.refused:
            return [mirror.attempt.aimed_at.centre, *map(centre, mirror.aim.area)]
        if mirror.end:
            return [mirror.end.centre]
        replay = timeline.replay
        hit = {*(each.id for each in replay.figures), *(each.at for each in replay.strikes)}
        burst = (centre(square) for squares in replay.bursts for square in squares)
        return [*replay.throw, *burst, *(timeline.places[id].centre for id in hit & timeline.places.keys())]

    def _lay_out(self) -> None:
        split = 0 if self.view.isHidden() else round(self.width() * (1 - SIDE_SHARE))
        self.handout_panel.setGeometry(self.rect())
        self.view.setGeometry(0, 0, split or self.view.width(), self.height())
        self.caption.setGeometry(0, 0, split or self.width(), self.height())
        self.order_panel.setGeometry(split, 0, self.width() - split, self.height())

    def _aim_camera(self) -> None:
        if self.view.isHidden() or not self.encounter_view.board:
            self.caption.at_top = False
            return
        bounds, held, glide = self.view.map_scene.background.bounds, self._held, self._choices.animated
        if held:
            self.view.hold(
                held.box if held.box and held.box.intersects(bounds) else bounds, held.cell, glide=glide
            )
        else:
            self.view.follow(self.encounter_view, self._points, glide=glide)
        self._place_caption()

    def _place_caption(self) -> None:
        """Puts the caption at the edge where it hides least. Those who take part count for more."""
        living = (each for each in self.encounter_view.tokens if not each.dead)
        points = [x.place.centre for x in living if x.place for _ in range(5 if x.current else 1)]
        downs = [self.view.share_down(scene_point(each)) for each in (*points, *self._points * 5)]
        at_top = sum(1 - FOOT < each < 1 for each in downs) > sum(0 < each < FOOT for each in downs)
        if at_top != self.caption.at_top:
            self.caption.at_top = at_top
            self.caption.update()

    def _tick(self) -> None:
        timeline, now, scene = self._timeline, self._clock.seconds, self.view.map_scene
        if (stage := timeline.stage(now)) != self._stage:
            self._stage, view = stage, timeline.view_at(stage)
            scene.show(view if view.board else EncounterView())
            if stage:
                self.order_panel.show_view(timeline.after, self._order)
        for id, by, opacity in timeline.poses(now):
            scene.offset_token(id, by, opacity)
        self._show_caption()
        self.view.viewport().update()

    def _settle_tokens(self) -> None:
        for id, _, _ in self._timeline.poses(0):
            self.view.map_scene.offset_token(id, (0, 0))

    def _show_caption(self) -> None:
        timeline, now, mirror = self._timeline, self._clock.seconds, self._mirror
        tokens, rolls = {each.id: each for each in timeline.after.tokens}, timeline.replay.rolls
        if self._wanted:
            self.caption.show_wanted(self._wanted, mirror)
        elif rolls and now >= timeline.cast and not mirror.title:
            share = progress(now, timeline.cast, TUMBLE)
            self.caption.show_rolls(rolls, tokens.get(rolls[0].roller_id or ""), share)
        elif self._spoils and not mirror.title:
            self.caption.show_spoils(self._spoils)
        else:
            self.caption.show_mirror(mirror, tokens.get(mirror.actor_id or ""))

    def _draw_effects(self, painter: QPainter) -> None:
        if self._clock.running:
            draw_replay(painter, self._timeline, self._clock.seconds)
        if self._ping.running:
            draw_ping(painter, self._pinged, self._ping.share if self._choices.animated else 0.8)


def _news(view: EncounterView) -> object:
    return view.tokens, view.log, view.round, view.trace, view.fuses, view.revealed


def _lighting(view: EncounterView) -> object:
    return view.shading, view.board and view.board.open_doors
