"""A combatant as a row of the order or a card on the board: what it shows, and how it is drawn."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPixmap, QPixmapCache
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.sheet.looks import Look
from tdgs_desktop.rules.sheet.status import status_of
from tdgs_desktop.rules.views.encounter_view import look_in
from tdgs_desktop.ui.common.portraits import round_picture
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.theme.colours import colours, health_colour
from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.painting import RIGHT, SMOOTH, blank_pixmap, draw_line, fill_rounded
from tdgs_desktop.ui.widgets.rows import Index, Row, RowModel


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
    odds: str


def card_row(fight: Fight, combatant: Combatant, active: bool, acted: bool, odds: str) -> Row:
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
        acted or combatant.waiting, odds,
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

    def __init__(self, session: Session, parent: QObject, *, as_cards: bool = False) -> None:
        super().__init__(parent)
        self._session, self._as_cards = session, as_cards

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        line = option.fontMetrics.height()
        return QSize(line * 12, line * 4) if self._as_cards else QSize(line * 8, line * 2 + 6)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, tones = index.model(), colours()
        assert isinstance(model, RowModel)
        card: CombatantCard = model.rows[index.row()].value
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        hovered = bool(option.state & QStyle.StateFlag.State_MouseOver)
        fill = tones.selected if selected else tones.hover if hovered else tones.card
        size, ratio = option.rect.size(), painter.device().devicePixelRatioF()
        # The whole list is painted again after most actions, though few of its rows have changed.
        key = f"{card} {fill} {self._as_cards} {size} {ratio} {tones.card} {option.font.pixelSize()}"
        pixmap = QPixmap()
        if not QPixmapCache.find(key, pixmap):
            pixmap = blank_pixmap(size, ratio)
            with QPainter(pixmap) as own:
                self._draw(own, option, card, fill)
            QPixmapCache.insert(key, pixmap)
        painter.drawPixmap(option.rect.topLeft(), pixmap)

    def _draw(self, painter: QPainter, option: QStyleOptionViewItem, card: CombatantCard, fill: str) -> None:
        tones, box = colours(), QRect(1, 1, option.rect.width() - 2, option.rect.height() - 2)
        painter.setRenderHints(SMOOTH)
        edge = tones.accent if card.active else tones.border if self._as_cards else fill
        painter.setPen(QPen(QColor(edge), 2 if card.active else 1))
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(QRectF(box), 8, 8)
        if card.grouped and not self._as_cards:
            painter.fillRect(
                QRect(box.left() + 2, box.top() + 5, 2, box.height() - 10), QColor(card.look.colour)
            )
        painter.setOpacity(0.4 if card.down or card.acted else 1)
        pad = 10 if self._as_cards else 5
        disc = QRect(box.left() + pad + 2, box.top() + pad, box.height() - 2 * pad, box.height() - 2 * pad)
        picture = round_picture(self._session, card.look, 48)
        painter.drawPixmap(disc, icon("skull", "muted").pixmap(64) if card.hp <= 0 else picture)
        painter.setOpacity(0.55 if card.down else 1)
        self._draw_text(
            painter, option, card, box.adjusted(disc.width() + pad + 9, pad - 4, -pad - 2, 4 - pad)
        )

    def _draw_text(
        self, painter: QPainter, option: QStyleOptionViewItem, card: CombatantCard, room: QRect
    ) -> None:
        tones, font = colours(), QFont(option.font)
        lines = 3 if self._as_cards else 2
        rows = [
            QRect(room.left(), room.top() + n * room.height() // lines, room.width(), room.height() // lines)
            for n in range(lines)
        ]
        font.setBold(card.active or self._as_cards)
        painter.setFont(font)
        corner = card.odds or ("" if card.initiative is None else str(card.initiative))
        name = f"› {card.name}" if card.active else card.name
        _draw_ends(painter, rows[0], name, tones.text, corner, tones.accent if card.odds else tones.muted)
        font.setBold(False)
        font.setPixelSize(round(max(font.pixelSize(), 13) * 0.85))
        painter.setFont(font)
        in_place_of_bar = "" if self._as_cards else card.status
        free = _draw_ends(
            painter, rows[1], in_place_of_bar, tones.warning, f"{card.hp}/{card.max_hp}", tones.muted
        )
        top, thickness = (free.bottom() - 1, 2) if in_place_of_bar else (free.center().y() - 1, 5)
        bar = QRectF(free.left(), top, free.width(), thickness)
        fill_rounded(painter, bar, tones.border, 2)
        bar.setWidth(bar.width() * (card.hp / max(1, card.max_hp)))
        fill_rounded(painter, bar, health_colour(card.hp, card.max_hp), 2)
        if self._as_cards:
            _draw_ends(painter, rows[2], card.status, tones.warning, "", tones.muted)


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
