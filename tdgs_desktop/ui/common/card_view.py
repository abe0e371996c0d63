"""Shows a `CardText`: an ability, an item or any other entry, as it would be printed."""

from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy, QWidget

from tdgs_desktop.rules.views.wording import CardText
from tdgs_desktop.ui.common.area_sketch import AreaSketch
from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.controls import centred, label, set_role
from tdgs_desktop.ui.widgets.emblem import emblem_picture
from tdgs_desktop.ui.widgets.layouts import MARGIN, clear, column, grid_of, panel, row

FIGURES_ACROSS = 5
LONGEST_LEAD = 40  # A longer stretch before a colon is a sentence, not a name.


class CardView(QFrame):
    """An entry's card. It grows downwards and never sideways, so put it in a scroll area."""

    def __init__(self) -> None:
        super().__init__()
        set_role(self, "entry_card")
        self.card: CardText | None = None
        self._body = column(margin=MARGIN + 2)
        self.setLayout(self._body)

    def show_card(self, card: CardText | None) -> None:
        if card != self.card:
            self.card = card
            self._fill()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.PaletteChange and self.card:
            self._emblem.setPixmap(_emblem(self.card))

    def _fill(self) -> None:
        clear(self._body)
        card = self.card
        self.setAccessibleName(f"Card of {card.title}" if card else "Card")
        if card is None:
            return
        self._emblem = QLabel(pixmap=_emblem(card))
        names = column(_text(card.title, "card_title"), _text(card.subtitle, "caption"), gap=0)
        self._body.addLayout(row(self._emblem, (names, 1), gap=10))
        parts = (
            panel(row(), "rule"),
            _text(card.description, "flavour") if card.description else None,
            _figures(card) if card.figures else None,
            _facts(card) if card.facts else None,
            panel(row(), "rule") if card.lines and card.facts else None,
            *map(_line, card.lines),
            AreaSketch(card.area) if card.area else None,
            _text(card.credit, "footnote") if card.credit else None,
        )
        for part in filter(None, parts):
            self._body.addWidget(part)
        self._body.addStretch(1)


def _emblem(card: CardText) -> QPixmap:
    return emblem_picture(card.picture, 36) if card.picture else icon(card.icon, "accent").pixmap(28)


def _text(text: str, role: str = "") -> QLabel:
    made = label(text, role, wrap=True)
    made.setAlignment(Qt.AlignmentFlag.AlignTop)
    return made


def _line(text: str) -> QLabel:
    made = _text(text)
    lead, colon, rest = text.partition(": ")
    if colon and len(lead) <= LONGEST_LEAD:
        made.setTextFormat(Qt.TextFormat.RichText)
        made.setText(f"<b>{escape(lead)}:</b> {escape(rest).replace(chr(10), '<br>')}")
    return made


def _facts(card: CardText) -> QWidget:
    grid = grid_of(10, 3)
    grid.setColumnStretch(1, 1)
    for number, (name, value) in enumerate(card.facts):
        grid.addWidget(label(name, "muted"), number, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(_text(value), number, 1)
    return panel(grid)


def _figures(card: CardText) -> QWidget:
    grid = grid_of(4, 4)
    for number, (name, value) in enumerate(card.figures):
        parts = centred(label(name, "caption"), label(value, "strong"))
        tile = panel(column(*parts, gap=0, margin=3), "well")
        tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        last_of_short_row = number == len(card.figures) - 1 and len(card.figures) % FIGURES_ACROSS
        grid.addWidget(tile, *divmod(number, FIGURES_ACROSS), 1, 2 if last_of_short_row else 1)
    return panel(grid)
