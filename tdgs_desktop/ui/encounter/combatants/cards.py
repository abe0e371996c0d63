"""A combatant as a row of the order or a card on the board: what it shows, and how it is drawn."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.sheet.looks import ConditionIcon, Look, condition_icons
from tdgs_desktop.rules.sheet.status import status_of
from tdgs_desktop.rules.views.encounter_view import look_in
from tdgs_desktop.ui.common.portraits import round_picture
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.theme.colours import colours, health_colour
from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.emblem import emblem_picture
from tdgs_desktop.ui.widgets.painting import (
    CENTRE,
    RIGHT,
    SMOOTH,
    blank_pixmap,
    draw_line,
    draw_text,
    faded,
    fill_rounded,
)
from tdgs_desktop.ui.widgets.rows import Index, Row, RowModel

MOST_KEPT = 120  # Pictures of rows.
FEWEST_LETTERS = 9  # Of a status. One that would be cut shorter is left to its icon and the tooltip.


@dataclass(frozen=True)
class CombatantCard:
    name: str
    look: Look
    hp: int
    max_hp: int
    status: str
    initiative: int | None
    down: bool
    grouped: bool
    active: bool
    acted: bool
    icons: tuple[ConditionIcon, ...]
    odds: str = ""


def card_row(fight: Fight, combatant: Combatant, active: bool, acted: bool) -> Row:
    entity, max_hp = fight.entity(combatant), fight.sheet(combatant).max_hp.total
    flags = {
        combatant.group_name: combatant.group_name and (combatant.waiting or not fight.encounter.running),
        "Hidden from players": combatant.hidden,
        "Surprised": combatant.surprised and fight.encounter.round <= 1,
        "Hiding": combatant.hiding,
        f"Flying {combatant.height} up": combatant.height,
        "Deferred": combatant.deferred,
        "Readied": combatant.readied,
        "Helped": combatant.helped_by,
        "Concentrating": entity.concentrations,
    }
    status = ", ".join(status_of(fight.campaign, entity) + [word for word, on in flags.items() if on])
    card = CombatantCard(
        entity.name, look_in(fight, combatant), entity.hp, max_hp, status,
        combatant.initiative, entity.down, combatant.place_id != combatant.id, active,
        acted or combatant.waiting, condition_icons(fight.campaign, entity),
    )  # fmt: skip
    rolled = "" if combatant.initiative is None else f"Initiative {combatant.initiative}"
    return Row(
        combatant.id,
        (entity.name,),
        (f"{entity.name} ({combatant.side})", f"{entity.hp} of {max_hp} HP", status, rolled),
        value=card,
    )


class CombatantDelegate(QStyledItemDelegate):
    """Draws a combatant as a row of the order, or with `as_cards` as a card on the board."""

    def __init__(
        self, session: Session, parent: QObject, odds: Callable[[], dict[Id, str]], *, as_cards: bool = False
    ) -> None:
        super().__init__(parent)
        self._session, self._odds, self._as_cards = session, odds, as_cards
        self._drawn: dict[object, QPixmap] = {}

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        line = option.fontMetrics.height()
        return QSize(line * 12, line * 4) if self._as_cards else QSize(line * 8, line + 7)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, tones = index.model(), colours()
        assert isinstance(model, RowModel)
        row = model.rows[index.row()]
        odds = self._odds().get(row.key, "")
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        hovered = bool(option.state & QStyle.StateFlag.State_MouseOver)
        fill = tones.selected if selected else tones.hover if hovered else tones.card
        size, ratio = option.rect.size(), painter.device().devicePixelRatioF()
        # The whole list is painted again after most actions, though few of its rows have changed.
        key = (row.value, odds, fill, size, ratio, tones.card, option.font.pixelSize())
        if (pixmap := self._drawn.get(key)) is None:
            if len(self._drawn) > MOST_KEPT:
                self._drawn.clear()
            pixmap = self._drawn[key] = blank_pixmap(size, ratio)
            with QPainter(pixmap) as own:
                self._draw(own, option, replace(row.value, odds=odds), fill)
        painter.drawPixmap(option.rect.topLeft(), pixmap)

    def _draw(self, painter: QPainter, option: QStyleOptionViewItem, card: CombatantCard, fill: str) -> None:
        tones, box = colours(), QRect(1, 1, option.rect.width() - 2, option.rect.height() - 2)
        painter.setRenderHints(SMOOTH)
        edge = tones.accent if card.active else tones.border if self._as_cards else fill
        painter.setPen(QPen(QColor(edge), 2 if card.active else 1))
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(QRectF(box), 6, 6)
        if card.grouped and not self._as_cards:
            painter.fillRect(
                QRect(box.left() + 2, box.top() + 5, 2, box.height() - 10), QColor(card.look.colour)
            )
        painter.setOpacity(0.4 if card.down or card.acted else 1)
        pad = 10 if self._as_cards else 1
        disc = QRect(box.left() + pad + 5, box.top() + pad, box.height() - 2 * pad, box.height() - 2 * pad)
        picture = round_picture(self._session, card.look, 48)
        painter.drawPixmap(disc, icon("skull", "muted").pixmap(64) if card.hp <= 0 else picture)
        painter.setOpacity(0.55 if card.down else 1)
        room = box.adjusted(disc.width() + pad + 11, pad - 1, -pad - 2, 1 - pad)
        if self._as_cards:
            third = room.height() // 3
            lines = [QRect(room.left(), room.top() + n * third, room.width(), third) for n in range(3)]
            _draw_name(painter, lines[0], option.font, card, "")
            _draw_health(painter, lines[1], option.font, card)
            _draw_ends(painter, lines[2], card.status, tones.warning, "", tones.muted)
        else:
            wide = 4 * option.font.pixelSize()
            _draw_name(painter, room.adjusted(0, 0, -wide - 5, 0), option.font, card, card.status)
            _draw_health(painter, room.adjusted(room.width() - wide, 2, 0, -2), option.font, card)


def _draw_name(painter: QPainter, line: QRect, plain: QFont, card: CombatantCard, status: str) -> None:
    """Draws the name, the odds or the initiative, and as much of a status as fits between them."""
    tones, font = colours(), QFont(plain)
    font.setBold(card.active)
    painter.setFont(font)
    corner = card.odds or ("" if card.initiative is None else str(card.initiative))
    free = _draw_ends(
        painter, line, card.name, tones.text, corner, tones.accent if card.odds else tones.muted
    )
    free.setLeft(free.left() + painter.fontMetrics().horizontalAdvance(card.name) + 6)
    side = min(line.height(), painter.fontMetrics().height())
    for each in card.icons[: max(0, free.width()) // (side + 2)]:
        painter.drawPixmap(free.left(), free.center().y() - side // 2 + 1, emblem_picture(each, side))
        free.setLeft(free.left() + side + 2)
    small = _small(plain)
    if free.width() >= QFontMetrics(small).horizontalAdvance(status[:FEWEST_LETTERS]):
        draw_text(painter, free, status, tones.warning, small)


def _draw_health(painter: QPainter, box: QRect, plain: QFont, card: CombatantCard) -> None:
    bar, colour = QRectF(box), health_colour(card.hp, card.max_hp)
    fill_rounded(painter, bar, colours().window, 4)
    bar.setWidth(bar.width() * max(0, card.hp) / max(1, card.max_hp))
    fill_rounded(painter, bar, faded(colour, 90), 4)
    draw_text(painter, box, f"{card.hp}/{card.max_hp}", colours().text, _small(plain), CENTRE)


def _small(plain: QFont) -> QFont:
    font = QFont(plain)
    font.setPixelSize(round(max(plain.pixelSize(), 13) * 0.85))
    return font


def _draw_ends(
    painter: QPainter, line: QRect, left: str, left_colour: str, right: str, right_colour: str
) -> QRect:
    """Draws text at each end of a line, and returns the room that the right one leaves."""
    metrics = painter.fontMetrics()
    free = line.adjusted(0, 0, -metrics.horizontalAdvance(right) - 6 * bool(right), 0)
    painter.setPen(QColor(right_colour))
    painter.drawText(line, RIGHT, right)
    painter.setPen(QColor(left_colour))
    draw_line(painter, free, left, cut=Qt.TextElideMode.ElideMiddle)
    return free
