"""The two sizes of paper, and the page for a phone."""

from enum import StrEnum

from PySide6.QtCore import QLocale, QSize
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

    @property
    def margin(self) -> float:
        return 36.0


class PhonePage:
    """A page in the shape of a phone. It is laid out small and enlarged, so that the usual type is large."""

    points = (216, 432)
    margin = 9.0

    @property
    def page_size(self) -> QPageSize:
        return QPageSize(QSize(*self.points) * 1.5, "Phone", QPageSize.SizeMatchPolicy.ExactMatch)


def usual_paper() -> Paper:
    """What is sold in the user's country."""
    country = QLocale.territoryToCode(QLocale().territory())
    return Paper.LETTER if country in _LETTER_COUNTRIES else Paper.A4
