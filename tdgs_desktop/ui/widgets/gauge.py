"""A bar that shows a share of a whole."""

from PySide6.QtWidgets import QProgressBar

from tdgs_desktop.ui.theme.colours import health_tone
from tdgs_desktop.ui.widgets.controls import set_role


class Gauge(QProgressBar):
    def __init__(self, name: str) -> None:
        super().__init__(textVisible=False, maximum=1000)
        self.setAccessibleName(name)

    def show_share(self, part: float, whole: float, tone: str = "") -> None:
        self.setValue(round(1000 * min(1.0, part / whole)) if whole else 1000 * bool(part))
        set_role(self, tone)

    def show_health(self, hp: int, max_hp: int) -> None:
        self.show_share(hp, max_hp, health_tone(hp, max_hp))
