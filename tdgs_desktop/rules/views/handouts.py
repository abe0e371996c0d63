"""What the players are shown of a note, a library entry or a piece of text."""

import re
from dataclasses import replace

from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.model.campaign import Campaign, Note
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Entry, Item
from tdgs_desktop.rules.party.journal import CODE_OR_LINK, link_words
from tdgs_desktop.rules.views.wording import card_of

LONGEST_UNBROKEN = 30  # Characters. A short fact is not split between lines.
# A line that another follows at once, unless it is indented or an item of a list.
_CODE_OR_LINE = re.compile(r"```[\s\S]*?```|^(?![ \t]|[-*+] |[0-9]+[.)] )(?P<line>.+)(?=\n\S)", re.MULTILINE)


class Handout(Frozen):
    """A title, text and a picture for the player screen. Any of them may be left out."""

    title: str = ""
    markdown: str = ""
    picture_id: Id | None = None


def text_handout(title: str, text: str, picture_id: Id | None = None) -> Handout:
    """A handout of plain text. Each line is a paragraph."""
    return Handout(title, "\n\n".join(escaped(line.strip()) for line in text.splitlines()), picture_id)


def note_handout(campaign: Campaign, note: Note) -> Handout:
    """A note, with its links as plain words."""
    text = CODE_OR_LINK.sub(
        lambda x: escaped(link_words(campaign, note, x)) if x["name"] else x[0], note.text
    )
    return Handout(note.name, with_line_breaks(text), note.picture_id)


def with_line_breaks(markdown: str) -> str:
    """Keeps the lines of a verse or a letter, which Markdown would run together."""
    return _CODE_OR_LINE.sub(lambda x: x[0] + "  " * bool(x["line"]), markdown)


def entry_handout(campaign: Campaign, record: Entry | Entity) -> Handout:
    """An entry's card. A creature keeps its figures, and an item all but its plain name until identified."""
    if isinstance(record, Entity):
        return text_handout(record.name, record.story, record.portrait_id)
    if isinstance(record, Item) and record.plain_name:
        if not _identified(campaign, record):
            return Handout(record.plain_name)
        record = replace(record, plain_name="")
    card = card_of(campaign, record)
    facts = (_fact(label, value) for label, value in (*card.figures, *card.facts))
    prose = text_handout("", "\n".join((card.description, *card.lines))).markdown
    return Handout(card.title, f"*{escaped(card.subtitle.strip())}*\n\n{prose}\n\n{' · '.join(facts)}")


def _fact(label: str, value: str) -> str:
    text = f"**{escaped(label)}** {escaped(value)}"
    return text.replace(" ", "\xa0") if len(label + value) <= LONGEST_UNBROKEN else text


def _identified(campaign: Campaign, item: Item) -> bool:
    """Whether the party has one of these, and knows every one that it has for what it is."""
    owned = [*campaign.stash.possessions, *(x for each in campaign.party for x in each.possessions)]
    return {each.identified for each in owned if each.item_id == item.id} == {True}


def escaped(text: str) -> str:
    """Markdown that reads as exactly this text."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)
