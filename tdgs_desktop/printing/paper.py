"""The two sizes of paper."""

from enum import StrEnum

from PySide6.QtCore import QLocale
from PySide6.QtGui import QPageSize

_LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "PR", "SV", "NI", "DO", "BZ")


class Paper(StrEnum):
    A4 = "A4"
    LETTER = "Letter"

    @property
    def page_size(self) -> QPageSize:
        return QPageSize(QPageSize.PageSizeId.A4 if self is Paper.A4 else QPageSize.PageSizeId.Letter)

    @property
    def points(self) -> tuple[int, int]:
        size = self.page_size.sizePoints()
        return size.width(), size.height()


def usual_paper() -> Paper:
    """What is sold in the user's country."""
    country = QLocale.territoryToCode(QLocale().territory())
    return Paper.LETTER if country in _LETTER_COUNTRIES else Paper.A4
