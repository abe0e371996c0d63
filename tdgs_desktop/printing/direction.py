"""Keeps an English sentence in order when it starts with a Hebrew or Arabic name.

Qt takes a paragraph's direction from its first letter, which is right for what a user writes in Hebrew.
"""

import re

_MARK = "\N{LEFT-TO-RIGHT MARK}"
_RIGHT_TO_LEFT_FIRST = re.compile(r"(?!\u200e)[\W\d_]*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
# A small word, "name: Action" or a sum. Names and dice alone may stand in a sentence of any language.
_ENGLISH = re.compile(r"\b[a-z]{2,}\b|: [A-Z]| = ")


def is_misread(text: str) -> bool:
    """Whether this is English that Qt would lay out from right to left."""
    return bool(_RIGHT_TO_LEFT_FIRST.match(text) and _ENGLISH.search(text))


def in_reading_order(text: str) -> str:
    """The text, with an invisible mark before each line that Qt would misread."""
    return "\n".join(_MARK * is_misread(line) + line for line in text.split("\n"))
