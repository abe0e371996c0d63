"""Finding any record by its name, or by words in its text."""

import re
import unicodedata
from heapq import nsmallest

from tdgs_desktop.rules.core.records import Frozen, Record
from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.rules.model.campaign import Campaign, Note, Stash
from tdgs_desktop.rules.model.encounter import Encounter
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.entries import Ability, Entry, RollTable

MOST_FOUND = 40
_ACCENTS = re.compile("[\u0300-\u036f]")


class SearchResult(Frozen):
    record: Record
    noun: str
    text: str

    def excerpt(self, query: str) -> str:
        """The part of its text where a word that its name lacks appears, or else its beginning."""
        words = self.text.replace("[[", "").replace("]]", "").split()
        sought = [each for each in folded(query).split() if each not in folded(self.record.name)]
        at = next((n for n, word in enumerate(words) if any(each in folded(word) for each in sought)), 0)
        start = max(0, at - 3)
        return ("… " if start else "") + " ".join(words[start : start + 16])


def folded(text: str) -> str:
    """The text without case, accents or curly apostrophes."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().replace("’", "'")


class Finder:
    """An index of a campaign as it stands, which is quick to search at each key typed."""

    def __init__(self, campaign: Campaign) -> None:
        self._all = [
            (folded(each.record.name), folded(f"{each.record.name}\n{each.noun}\n{each.text}"), each)
            for each in _findables(campaign)
        ]

    def find(self, query: str) -> list[SearchResult]:
        """The records that have all the words. Names come before text, and the party before the library."""
        words = folded(query).split()
        if not words:
            return [each for _, _, each in self._all[:MOST_FOUND]]
        found, phrase = self._all, " ".join(words)
        for word in words:
            found = [each for each in found if word in each[1]]

        def rank(entry: tuple[str, str, SearchResult]) -> int:
            at = entry[0].find(phrase)
            if at < 0:
                return 4 if words[0] in entry[0] else 5
            return 0 if entry[0] == phrase else 1 if at == 0 else 2 if entry[0][at - 1] == " " else 3

        return [each for _, _, each in nsmallest(MOST_FOUND, found, key=rank)]


def _findables(campaign: Campaign) -> list[SearchResult]:
    records: list[Record] = [
        *campaign.roster(Roster.CHARACTER),
        *campaign.encounters.values(),
        *campaign.notes.values(),
        campaign.stash,
        *campaign.roster(Roster.BESTIARY),
        *campaign.maps.values(),
        *campaign.library.values(),
    ]
    return [SearchResult(record, *_noun_and_text(campaign, record)) for record in records]


def _noun_and_text(campaign: Campaign, record: Record) -> tuple[str, str]:
    match record:
        case Entity():
            parts = (record.player, record.story, record.notes, _belongings(campaign, record))
            return record.roster.capitalize(), "\n".join(filter(None, parts))
        case Stash():
            return "Stash", _belongings(campaign, record)
        case Note():
            return "Journal" if record.date else "Note", f"{record.text}\n{record.date or ''}"
        case Encounter():
            return "Encounter", "\n".join((record.notes, *(pin.label for pin in record.pins)))
        case BattleMap():
            return "Map", f"{record.width} × {record.height}"
        case Ability():
            return record.type, f"{record.description}\n{record.effect_text}\n{record.line}"
        case RollTable():
            return "Roll table", "\n".join((record.description, *(row.text for row in record.rows)))
        case Entry():
            return record.noun.capitalize(), record.description
    return "", ""


def _belongings(campaign: Campaign, holder: Entity | Stash) -> str:
    return ", ".join((campaign.library.get(each.item_id or "") or each).name for each in holder.possessions)
