"""Opens the player screen and feeds it what the GM has sent. It never follows the GM's browsing."""

from dataclasses import dataclass, replace
from functools import partial
from typing import cast

from PySide6.QtCore import QObject, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen, QShortcut

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.commands.battlefield import SetFog
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.grid.segments import Point
from tdgs_desktop.rules.maps.fog import lacks_fog
from tdgs_desktop.rules.model.events import LogLine
from tdgs_desktop.rules.views.encounter_view import EncounterView
from tdgs_desktop.rules.views.handouts import Handout
from tdgs_desktop.rules.views.players.mirror import Mirror, Pointing, mirror_of
from tdgs_desktop.rules.views.players.replay import replay_of, spoils_of
from tdgs_desktop.rules.views.players.turn_order import TurnOrder, dice_wanted, turn_order
from tdgs_desktop.rules.views.players.view import players_view
from tdgs_desktop.ui.canvas.pictures import Picture, decode_picture
from tdgs_desktop.ui.player_screen.choices import ScreenChoices
from tdgs_desktop.ui.player_screen.window import Framing, PlayerScreen
from tdgs_desktop.ui.preferences import preferences
from tdgs_desktop.ui.session import Session
from tdgs_desktop.workspace.notice import EVERYTHING, ChangeNotice

BLANK_KEY = "F9"
LOG_LINES, SHOWN_LINES = 60, 4  # Some that are read turn out to be for the GM alone.
MIRROR_MS = 40  # The GM's own preview is painted first, and a pointer that only passes costs nothing.
_SQUARE, _DISPLAY = "player_screen/square", "player_screen/display"


@dataclass(frozen=True)
class ScreenContent:
    encounter_id: Id | None = None
    with_map: bool = True
    handout: Handout | None = None  # In place of the encounter.
    picture: Picture | None = None  # The handout's.
    camera: QRectF | None = None  # While it is held. None: the whole map.
    locked: bool = False
    blank: bool = False


class ScreenController(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.content = ScreenContent()
        self.window: PlayerScreen | None = None
        self.choices = ScreenChoices.load()
        self._fight: Fight | None = None  # The one that the players are looking at.
        self._lines: list[LogLine] = []  # The last of its log that are not secret.
        self._pointing: tuple[Id | None, Pointing | None] = None, None
        self._mirror_due = QTimer(self, singleShot=True, interval=MIRROR_MS)
        self._mirror_due.timeout.connect(self._show_mirror)
        self._map_id: Id | None = None
        self._was_running = False
        self._was_blank = False  # Beneath the handout.
        self._display: QScreen | None = None  # The one that the window fills.
        session.changed.connect(self._on_changed)
        session.dice_due.connect(self._show_wanted)
        session.closing.connect(self.close)
        cast(QGuiApplication, QGuiApplication.instance()).screenRemoved.connect(self._on_unplugged)

    @staticmethod
    def of(session: Session) -> "ScreenController":
        return session.findChild(ScreenController) or ScreenController(session)

    @property
    def is_open(self) -> bool:
        return self.window is not None and self.window.isVisible()

    @property
    def square_pixels(self) -> int:
        """The size of a square while the scale is locked: an inch, until the GM corrects it."""
        inch = round(self.window.screen().physicalDotsPerInch()) if self.window else 96
        stored = str(preferences().value(_SQUARE, ""))
        return int(stored) if stored.isdecimal() else inch

    def is_live(self, encounter_id: Id | None) -> bool:
        """Whether the players are looking at this encounter."""
        showing = self.is_open and not (self.content.blank or self.content.handout)
        return showing and encounter_id is not None and self.content.encounter_id == encounter_id

    def state(self, encounter_id: Id | None) -> str:
        """What the screen shows, in a word for the GM; empty if it is shut."""
        if not self.is_open:
            return ""
        if self.content.blank or self.content.handout:
            return "blank" if self.content.blank else "handout"
        return "live" if self.is_live(encounter_id) else "elsewhere"

    def send(self, content: ScreenContent) -> None:
        """Changes what is shown, and opens the window if it is shut."""
        if not (self.is_open and self.content.with_map and content.encounter_id == self.content.encounter_id):
            self._cover_the_unexplored(content)
        self.content = content if content.handout else replace(content, picture=None)
        self._was_blank &= content.handout is not None
        if self.window is None:
            self.window = window = PlayerScreen(self._session)
            window.closed.connect(self.changed)
            window.handout_panel.laid_out.connect(self.changed)
            self.destroyed.connect(window.deleteLater)
            blank = QShortcut(BLANK_KEY, window, self.toggle_blank)
            blank.setContext(Qt.ShortcutContext.ApplicationShortcut)
            QShortcut("Esc", window, window.showNormal)
        if not self.is_open:
            wanted = preferences().value(_DISPLAY)
            others = (x for x in QGuiApplication.screens() if x is not self._session.window.screen())
            self._open_on(next((screen for screen in others if screen.name() == wanted), None))
        self._refresh()
        self.changed.emit()

    def choose(self, choices: ScreenChoices, content: ScreenContent | None = None) -> None:
        self.choices = choices
        choices.save()
        self.send(content or self.content)

    @property
    def follows(self) -> bool:
        """Whether the camera follows the play. Under miniatures the map must stay where it is."""
        return self.choices.follows and not self.content.locked

    def toggle_following(self) -> None:
        """Holds the camera where it is, or lets it go."""
        held = self.window.view.seen if self.window and self.follows else None
        content = replace(self.content, camera=held, locked=False)
        self.choose(replace(self.choices, follows=not self.follows), content)

    def point(self, encounter_id: Id | None, pointing: Pointing | None) -> None:
        """Takes what the GM is aiming, dragging or measuring."""
        self._pointing = encounter_id, pointing
        if pointing and self.is_live(encounter_id):
            self._mirror_due.start()
        else:
            self._show_mirror()

    def ping(self, encounter_id: Id | None, point: Point) -> bool:
        """Draws the players' eyes to a point, and returns whether they have that map before them."""
        if not (self.window and self.is_live(encounter_id) and self.content.with_map):
            return False
        self.window.ping(point)
        return True

    @property
    def handout(self) -> Handout | None:
        """The handout that the players are looking at."""
        return self.content.handout if self.is_open and not self.content.blank else None

    @property
    def page_text(self) -> str:
        """Which page of the handout is shown, if it has several."""
        panel = self.window.handout_panel if self.window and self.handout else None
        return f"Page {panel.page + 1} of {panel.pages}" if panel and panel.pages > 1 else ""

    def show_handout(self, handout: Handout, picture: Picture | None = None) -> None:
        """Shows a handout until it is taken off. `picture` is for one that the campaign does not hold."""
        with self._session.showing_refusal(None):
            if data := self._session.workspace.picture(handout.picture_id):
                picture = decode_picture(data)
        self._was_blank |= self.content.blank
        self.send(replace(self.content, handout=handout, picture=picture, blank=False))

    def take_off_handout(self) -> None:
        """Goes back to what was there before. A map that had been blanked stays so."""
        self.send(replace(self.content, handout=None, blank=self._was_blank))

    def turn_page(self) -> None:
        if self.window:
            self.window.handout_panel.turn_page()
            self.changed.emit()

    def toggle_blank(self) -> None:
        self.send(replace(self.content, blank=not self.content.blank))

    def set_square_pixels(self, pixels: int) -> None:
        preferences().setValue(_SQUARE, pixels)
        self.send(replace(self.content, locked=True))

    def move_to(self, screen: QScreen | None) -> None:
        """Shows the window full screen on a display, or with None as an ordinary window."""
        preferences().setValue(_DISPLAY, screen.name() if screen else "")
        self.send(self.content)
        self._open_on(screen)

    def close(self) -> None:
        if self.window:
            self.window.close()

    def _cover_the_unexplored(self, content: ScreenContent) -> None:
        """Turns the fog on before a dungeon is first shown, as what the players have seen stays seen."""
        id = content.encounter_id
        if id and content.with_map and lacks_fog(self._session.fight(id)):
            told = partial(
                self._session.tell, None, "The players see only what the party sees. Undo lifts the fog."
            )
            self._session.perform(SetFog(id, "party_sight", True), then=told)

    def _open_on(self, screen: QScreen | None) -> None:
        self._display = screen
        if self.window and screen:
            self.window.setScreen(screen)
            self.window.setGeometry(screen.geometry())
            self.window.showFullScreen()
        elif self.window:
            self.window.showNormal()

    def _on_unplugged(self, screen: QScreen) -> None:
        """Closes the window, which the system would otherwise spread over the GM's display."""
        if screen is self._display and self.is_open:
            self.close()
            self._session.tell(None, "The player screen has closed, as its display was unplugged.")

    def _map_now(self) -> Id | None:
        encounter = self._session.campaign.encounters.get(self.content.encounter_id or "")
        return encounter.map_id if encounter else None

    def _is_running(self) -> bool:
        encounter = self._session.campaign.encounters.get(self.content.encounter_id or "")
        return encounter is not None and encounter.running

    def _on_changed(self, notice: ChangeNotice) -> None:
        """Follows a change. Another map blanks the screen, so that the GM can place tokens on it first."""
        new_map = self.is_open and self._map_now() not in (None, self._map_id)
        if new_map and self.content.handout:
            self._was_blank = True
        elif new_map and not self.content.blank:
            self.toggle_blank()
            self._session.tell(
                None, f"The player screen is blank, as the map has changed. {BLANK_KEY} shows it."
            )
        if self.handout and self._is_running() and not self._was_running:
            self.take_off_handout()  # Or a room's text would hide the fight that it led to.
        else:
            self._refresh(notice)

    def _refresh(self, notice: ChangeNotice = EVERYTHING) -> None:
        was, self._fight, self._map_id = self._fight, None, self._map_now()
        self._was_running = self._is_running()
        if not (self.window and self.is_open):
            return
        content, campaign = self.content, self._session.campaign
        if content.blank:
            self.window.blank()
        elif content.handout:
            self.window.show_handout(content.handout, content.picture)
        elif content.encounter_id and content.encounter_id in campaign.encounters:
            self._fight = self._session.fight(content.encounter_id)
            if was is None or was.encounter.id != content.encounter_id:
                notice = EVERYTHING
                self.window.view.forget()
            self._show_fight(self.window, self._fight, notice)
        else:
            self.window.show_view(EncounterView(), TurnOrder(), None)
        self._show_wanted()
        if self._pointing[1] or (self._fight and self._fight.encounter.pending):
            self._mirror_due.start()
        else:
            self._show_mirror()

    def _show_fight(self, window: PlayerScreen, fight: Fight, notice: ChangeNotice) -> None:
        id, content, afresh = fight.encounter.id, self.content, notice.everything or notice.unlogged
        # Secret lines are not counted, or many of them would push the others off the screen.
        if afresh:
            self._lines = self._session.workspace.log(id, LOG_LINES, secrets=False)
        else:
            new = (x for x in notice.logged if x.event.encounter_id == id and not x.event.secret)
            self._lines = [*self._lines, *new][-LOG_LINES:]
        view = players_view(fight, (x.event for x in self._lines), SHOWN_LINES, (x.time for x in self._lines))
        view = view if content.with_map else replace(view, board=None)
        # XP is logged for a character, and so may belong to no encounter.
        events = [x.event for x in notice.logged if x.event.encounter_id in (id, None)]
        replay = None if afresh else replay_of(fight, window.encounter_view, view, events, self.choices.odds)
        held = Framing(content.camera, self.square_pixels if content.locked else None)
        window.set_up(self.choices, None if self.follows else held)
        window.show_view(view, turn_order(fight, view), replay, spoils_of(fight, view, events))

    def _show_mirror(self) -> None:
        self._mirror_due.stop()
        fight, (id, pointing) = self._fight, self._pointing
        if self.window and fight:
            pointing = pointing if id == fight.encounter.id else None
            self.window.show_mirror(mirror_of(fight, pointing, self.choices.odds))
        elif self.window:
            self.window.show_mirror(Mirror())

    def _show_wanted(self) -> None:
        if self.window and self._fight:
            due = self._session.due.values()
            self.window.show_wanted(dice_wanted(self._fight, self.window.encounter_view, due))
