"""The log of what happened outside any encounter."""

from html import escape

from PySide6.QtWidgets import QTextBrowser

from tdgs_desktop.rules.model.events import Event, Topic
from tdgs_desktop.rules.views.log import details_of, text_of, topic_of
from tdgs_desktop.ui.session import Session, View
from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.widgets.controls import button, read_left_to_right
from tdgs_desktop.ui.widgets.layouts import card, column
from tdgs_desktop.workspace.notice import ChangeNotice

FIRST_LINES = 40


class LogCard(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._limit, self._below = FIRST_LINES, 0
        self._text = QTextBrowser(openLinks=False)
        self._text.setAccessibleName("Campaign log")
        read_left_to_right(self._text.document())
        self._text.setPlaceholderText("Checks, rests, XP and gifts appear here, with their sums.")
        self._earlier = button("Show earlier", self._show_earlier, role="quiet")
        self.setLayout(column(card("Between encounters", (self._text, 1), tools=(self._earlier,))))
        bar = self._text.verticalScrollBar()
        bar.rangeChanged.connect(lambda _, most: bar.setValue(most - self._below))

    def refresh(self, notice: ChangeNotice) -> None:
        if notice.everything or notice.unlogged:
            self._limit, self._below = FIRST_LINES, 0  # It scrolls to the end, so no more are in view.
            self._fill()
        elif added := [each.event for each in notice.logged if not each.event.encounter_id]:
            self._limit, self._below = self._limit + len(added), 0
            for event in added:
                self._text.append(_html(event))
            self._scroll()

    def _show_earlier(self) -> None:
        bar = self._text.verticalScrollBar()
        self._limit, self._below = 4 * self._limit, bar.maximum() + bar.pageStep() // 2
        self._fill()

    def _fill(self) -> None:
        lines = self.session.workspace.log(None, self._limit + 1)
        self._earlier.setVisible(len(lines) > self._limit)
        self._text.setHtml("".join(_html(line.event) for line in lines[-self._limit :]))
        self._scroll()

    def _scroll(self) -> None:
        bar = self._text.verticalScrollBar()
        bar.setValue(bar.maximum() - self._below)


def _html(event: Event) -> str:
    weight, gap = ("bold", 10) if topic_of(event) is Topic.TURN else ("normal", 4)
    details = f'<br><span style="color: {colours().muted}">{escape("; ".join(details_of(event)))}</span>'
    text = f'<span style="font-weight: {weight}">{escape(text_of(event))}</span>'
    return (
        f'<p style="margin-top: {gap}px; margin-bottom: 0">{text}{details if details_of(event) else ""}</p>'
    )
