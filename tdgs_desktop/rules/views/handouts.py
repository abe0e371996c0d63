"""What the players are shown of a note, a library entry or a piece of text."""

import re

from tdgs_desktop.rules.core.records import Frozen, Id


class Handout(Frozen):
    """A title, text and a picture for the player screen. Any of them may be left out."""

    title: str = ""
    markdown: str = ""
    picture_id: Id | None = None


def text_handout(title: str, text: str, picture_id: Id | None = None) -> Handout:
    """A handout of plain text. Each line is a paragraph."""
    return Handout(title, "\n\n".join(escaped(line.strip()) for line in text.splitlines()), picture_id)


def escaped(text: str) -> str:
    """Markdown that reads as exactly this text."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)
