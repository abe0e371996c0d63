"""The pictures of tokens beside the players' map."""

from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPixmap

from tdgs_desktop.rules.views.encounter_view import Token
from tdgs_desktop.ui.canvas.token_art import token_art
from tdgs_desktop.ui.session import Session


class Portraits:
    def __init__(self, session: Session) -> None:
        def art(token: Token, pixels: int) -> QPixmap:
            return token_art(token, pixels, session.workspace.picture(token.portrait_id))

        self._art = lru_cache(maxsize=96)(art)

    def draw(self, painter: QPainter, box: QRectF, token: Token) -> None:
        """Draws it without its health and turn, which are shown beside it."""
        plain = token._replace(place=None, current=False, hp=None, health="", height=0)
        pixels = box.width() * painter.deviceTransform().m11()
        painter.drawPixmap(box, self._art(plain, max(32, round(pixels))), QRectF())
