"""Reads what is typed in a number field. Qt drops each key that it cannot use, so 120-50 would be 12050."""

import re

from PySide6.QtCore import QLocale
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox

from tdgs_desktop.rules.core.words import shortened

Box = QSpinBox | QDoubleSpinBox
Verdict = tuple[QValidator.State, str, int]
_TERM = r"\s*([\d.,][\d.,'’\xa0\u202f]{0,20})\s*"


def read_sum(text: str, start: float = 0) -> float | None:
    """The value of `70` or `120-50`, or None. A leading sign adds to `start`, or takes from it."""
    text = text.strip().replace("−", "-").replace("–", "-")
    if not re.fullmatch(rf"[+-]?{_TERM}(?:[+-]{_TERM})*", text):
        return None
    total = start if text[0] in "+-" else 0
    for sign, digits in re.findall(rf"([+-]?){_TERM}", text):
        value, read = QLocale().toDouble(digits)
        if not read:
            value, read = QLocale.c().toDouble(digits)
        if not read:
            return None
        total += -value if sign == "-" else value
    return round(total, 9)


def typed_value(box: Box, text: str, start: float = 0) -> float | None:
    """What this text means in a box, or None if the box cannot hold that."""
    if text and text == box.specialValueText():
        return box.minimum()
    value = read_sum(_bare(box, text), start)
    decimals = box.decimals() if isinstance(box, QDoubleSpinBox) else 0
    fits = value is not None and value == round(value, decimals) and box.minimum() <= value <= box.maximum()
    return value if fits else None


def verdict(value: float | None, text: str, position: int) -> Verdict:
    """A validator's answer that never refuses a key."""
    return QValidator.State.Intermediate if value is None else QValidator.State.Acceptable, text, position


def complaint(box: Box, text: str, lowest: float) -> str:
    wanted = f"number from {lowest:,.10g} to {box.maximum():,.10g}"
    wanted = f"whole {wanted}" if isinstance(box, QSpinBox) else f"{wanted}, with up to two decimals"
    typed = shortened(_bare(box, text))
    return f"{box.accessibleName() or 'This'} must be a {wanted}" + (f", not “{typed}”." if typed else ".")


def _bare(box: Box, text: str) -> str:
    return text.removeprefix(box.prefix()).removesuffix(box.suffix()).strip()
