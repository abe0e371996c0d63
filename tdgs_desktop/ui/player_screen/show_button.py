"""The button that puts a handout on the player screen, turns its pages and takes it off again."""

from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.views.handouts import Handout
from tdgs_desktop.ui.player_screen.controller import ScreenController
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import button, tip
from tdgs_desktop.ui.widgets.layouts import row


class ShowButton(QWidget):
    """The button that shows a handout to the players.

    Its owner calls `offer` whenever what it would show changes. It stays down while that is shown.
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._screen = session, ScreenController.of(session)
        self._handout: Handout | None = None
        self._show = button("Show the players", self._toggle, "eye")
        self._show.setCheckable(True)
        self._next = button("Next page", self._screen.turn_page, "next")
        self.setLayout(row(self._show, self._next, gap=4))
        self._screen.changed.connect(self._refresh)
        self._refresh()

    def offer(self, handout: Handout | None) -> None:
        self._handout = handout
        self._refresh()

    @property
    def _is_shown(self) -> bool:
        return self._handout is not None and self._screen.handout == self._handout

    def _toggle(self) -> None:
        self._session.saving.emit()
        if self._is_shown:
            self._screen.take_off_handout()
        elif self._handout:
            self._screen.show_handout(self._handout)

    def _refresh(self) -> None:
        shown, title = self._is_shown, self._handout.title if self._handout else ""
        self._show.setEnabled(self._handout is not None)
        self._show.setChecked(shown)
        self._show.setToolTip(
            tip("Take it off the player screen" if shown else f"Put “{title}” on the player screen")
        )
        self._next.setVisible(shown and bool(self._screen.page_text))
        self._next.setText(self._screen.page_text)
