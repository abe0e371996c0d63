"""A combatant's stat block, set small enough to sit beside the map."""

from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QTextBrowser

from tdgs_desktop.printing.direction import in_reading_order
from tdgs_desktop.rules.views.wording import CardText
from tdgs_desktop.ui.common.card_view import LONGEST_LEAD
from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.widgets.controls import set_role


class StatBlockView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self._card: CardText | None = None
        self.setAccessibleName("Stat block")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        set_role(self, "small")

    def show_card(self, card: CardText | None) -> None:
        if card != self._card:
            self._card = card
            self._fill()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.PaletteChange:
            self._fill()

    def _fill(self) -> None:
        self.setHtml(_html(self._card) if self._card else "")


def _html(card: CardText) -> str:
    """The stats, then what it does, which is wanted most in a fight, and then the rest."""
    tones = colours()
    muted = f"color: {tones.muted}"
    cells = "".join(
        f'<td align="center"><span style="{muted}">{name}</span><br><b>{value}</b></td>'
        for name, value in card.figures
    )
    lines = [(_led(each), "") for each in card.lines]
    lines += [(_led(f"{name}: {value}"), muted) for name, value in card.facts]
    lines += [(_plain(each), f"{muted}; font-style: italic") for each in (card.subtitle, card.description)]
    return f'<table width="100%" cellspacing="0" bgcolor="{tones.window}"><tr>{cells}</tr></table>' + "".join(
        f'<p dir="ltr" style="margin: 3px 0 0 0; {style}">{text}</p>' for text, style in lines if text
    )


def _led(text: str) -> str:
    lead, colon, rest = text.partition(": ")
    return f"<b>{_plain(lead)}:</b> {_plain(rest)}" if colon and len(lead) <= LONGEST_LEAD else _plain(text)


def _plain(text: str) -> str:
    return escape(in_reading_order(text)).replace("\n", "<br>")
