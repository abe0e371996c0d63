"""Opens the player screen and feeds it what the GM has sent. It never follows the GM's browsing."""

from dataclasses import dataclass, replace
from typing import cast

from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QGuiApplication, QScreen, QShortcut

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.views.encounter_view import EncounterView, players_view
from tdgs_desktop.rules.views.handouts import Handout
from tdgs_desktop.ui.canvas.pictures import Picture, decoded
from tdgs_desktop.ui.player_screen.window import PlayerScreen
from tdgs_desktop.ui.preferences import preferences
from tdgs_desktop.ui.session import Session

BLANK_KEY = "F9"
LOG_LINES = 60
_SQUARE, _DISPLAY = "player_screen/square", "player_screen/display"


@dataclass(frozen=True)
class ScreenContent:
    encounter_id: Id | None = None
    with_map: bool = True
    handout: Handout | None = None  # In place of the encounter.
    picture: Picture | None = None  # The handout's.
    camera: QRectF | None = None  # None: the whole map.
    locked: bool = False
    blank: bool = False


class ScreenController(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.content = ScreenContent()
        self.window: PlayerScreen | None = None
        self._map_id: Id | None = None
        self._was_blank = False  # Beneath the handout.
        self._display: QScreen | None = None  # The one that the window fills.
        session.changed.connect(self._on_changed)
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
                picture = decoded(data)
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

    def _on_changed(self) -> None:
        """Follows a change. Another map blanks the screen, so that the GM can place tokens on it first."""
        new_map = self.is_open and self._map_now() not in (None, self._map_id)
        if new_map and self.content.handout:
            self._was_blank = True
        elif new_map and not self.content.blank:
            self.toggle_blank()
            self._session.tell(
                None, f"The player screen is blank, as the map has changed. {BLANK_KEY} shows it."
            )
        self._refresh()

    def _refresh(self) -> None:
        self._map_id = self._map_now()
        if not (self.window and self.is_open):
            return
        content, campaign, encounter_view = self.content, self._session.campaign, EncounterView()
        if content.blank:
            self.window.blank()
            return
        if content.handout:
            self.window.show_handout(content.handout, content.picture)
            return
        if content.encounter_id and content.encounter_id in campaign.encounters:
            # Secret lines are not counted, or many of them would push the others off the screen.
            lines = self._session.workspace.log(content.encounter_id, LOG_LINES, secrets=False)
            events = (line.event for line in lines)
            encounter_view = players_view(Fight(campaign, content.encounter_id), events)
        encounter_view = encounter_view if content.with_map else replace(encounter_view, board=None)
        self.window.show_view(encounter_view, content.camera, self.square_pixels if content.locked else None)


def open_player_screen(session: Session, encounter_id: Id | None = None) -> None:
    """Opens the player screen on an encounter, or else on what it showed last."""
    controller = ScreenController.of(session)
    content = controller.content
    controller.send(replace(content, encounter_id=encounter_id, handout=None) if encounter_id else content)
