"""The HP, XP and coin that a player typed on a fillable sheet."""

import re
from collections.abc import Mapping
from functools import partial
from zlib import crc32

from tdgs_desktop.exchange.reading import words
from tdgs_desktop.exchange.reading.source_value import ImportMessages, Place, SourceValue
from tdgs_desktop.rules.characters.possessions import MAX_COIN
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model.entity import Entity

# Sheets that are in players' hands have fields of these names, so they never change.
HP, XP, PURSE = "HP", "XP", "Purse"
_LONGEST = 100


def field_name(entity_id: Id, what: str) -> str:
    """The name of a field on one character's sheet. A PDF allows no full stop in it."""
    return f"{what.replace('.', ' ')} {crc32(entity_id.encode(errors='replace')):08x}"


def typed_figures(
    entity: Entity, fields: Mapping[str, str], place: Place, messages: ImportMessages
) -> dict[str, int]:
    """Those of `HP`, `XP` and `PURSE` whose fields differ from the character that the sheet carries."""
    typed = {}
    for what, had in {HP: entity.hp, XP: entity.xp, PURSE: entity.purse}.items():
        text = fields.get(field_name(entity.id, what), "").strip()
        source = SourceValue(text, place._replace(field=f"{what} of {entity.name}"), messages)
        if text != str(had) and (figure := source.read(partial(_figure, what, had), had)) != had:
            typed[what] = figure
    return typed


def _figure(what: str, had: int, text: str) -> int:
    """A number or a sum, such as `120-50`. With a sign in front, it is a change to what was there."""
    first, *terms = re.split("(?=[+-])", words.plain_punctuation(text))
    if len(text) > _LONGEST or not all(
        map(re.compile(r"[+-]? *\d[\d,.' ]*").fullmatch, filter(None, (first, *terms)))
    ):
        raise Refusal(f"{words.quoted(text)} is not a number. Correct it in the PDF, and save that again.")
    total = (words.whole(first) if first else had) + sum(map(words.whole, terms))
    if what == PURSE and not 0 <= total <= MAX_COIN:
        raise Refusal(f"{words.quoted(text)} comes to {total:,}, and a purse holds from 0 to {MAX_COIN:,}.")
    return max(0, total) if what == HP else total
