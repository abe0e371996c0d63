"""Reads what a row of a roll table gives from its words: `1d4 wolves and 2d6 × 10 coin`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tdgs_desktop.rules.core.records import Record
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.entries import Find, Item, RollTable
from tdgs_desktop.rules.validation.roll_tables import DICE

_NUMBER_WORDS = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
_NUMBERS = {word: n for n, word in enumerate(_NUMBER_WORDS, 1)} | {"once": 1, "twice": 2, "thrice": 3}
_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,9}"
ROLLED = rf"(?P<dice>{DICE})(?:\s?[x×*]\s?(?P<times>{_NUMBER}))?"
_RANGE = r"(?P<least>[0-9]{1,2})[-–](?P<most>[0-9]{1,2})"
_AMOUNT = rf"(?:{ROLLED}|{_RANGE}|(?P<number>{'|'.join(_NUMBERS)}|{_NUMBER}))"
_END = r"(?=\s*(?:$|[,;.:!(+&)]|[-–—]\s)|\s+(?:and|with|plus|in|on|from|worth)\b)"
_START = r"(?:^|[,;:+&.]|\b(?:and|with|plus))\s*(?:an?\s+)?$"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_WORD = _pattern(r"\w+(?:['’-]\w+)*")
_COIN = _pattern(rf"(?<![\w.]){_AMOUNT}\s*(?:(?:gold\s+)?coins?\b|gp\b|gold\s+pieces?\b|gold{_END})")
_PRICE = _pattern(r"\b(?:worth|valued?(?: at)?|costs?|costing|for|demands?|offers?)\s+(?:about\s+)?$")
_COUNT_BEFORE = _pattern(rf"(?<![\w.]){_AMOUNT}\s*[x×]?\s+(?:\[\[)?$")
_COUNT_AFTER = _pattern(rf"\s*[x×]\s?{_AMOUNT}|\s*\((?P<bracketed>{DICE})\)")
_ROLL_ON = _pattern(rf"\b(?:roll\s+(?:{_AMOUNT}\s+(?:times\s+)?)?on|see)\s+(?:the\s+)?(?:\[\[)?$")
_TABLE_AFTER = _pattern(r"\s+table\b")
_ENDS, _STARTS = _pattern(_END), _pattern(_START)
_LOOK_BACK = 60  # Characters before a name, in which its count is looked for.


class FindReader:
    """Finds coin, and the names of the library, in a row.

    A name counts if it has a count, stands as a phrase by itself or is written `[[so]]`. That leaves
    `wolf tracks` and `3 wolf pelts` as text.
    """

    def __init__(self, campaign: Campaign) -> None:
        records = (*campaign.entries(RollTable), *campaign.entries(Item), *campaign.roster(Roster.BESTIARY))
        self._by_stems: dict[tuple[str, ...], Record] = {
            tuple(map(_stem, _WORD.findall(each.name))): each for each in records
        }
        self._longest = max(map(len, self._by_stems), default=0)

    def finds(self, text: str) -> tuple[Find, ...]:
        found = sorted((*_coin_in(text), *self._named_in(text)), key=lambda each: each[:2])
        finds, reached = [], 0
        for start, end, find in found:
            if start >= reached:
                finds.append(replace(find, words=text[start:end]))
                reached = end
        return tuple(finds)

    def _named_in(self, text: str) -> Iterator[tuple[int, int, Find]]:
        words = list(_WORD.finditer(text))
        stems = tuple(_stem(each[0]) for each in words)
        for first in range(len(words)):
            for last in range(min(len(words), first + self._longest), first, -1):
                if record := self._by_stems.get(stems[first:last]):
                    start, end = words[first].start(), words[last - 1].end()
                    end += record.name.endswith(")") and text.startswith(")", end)
                    if found := _named(record, text, start, end):
                        yield found
                        break


def _coin_in(text: str) -> Iterator[tuple[int, int, Find]]:
    for match in _COIN.finditer(text):
        before = text[: match.start()][-_LOOK_BACK:]
        is_price = _PRICE.search(before) or (before.endswith("(") and not match["dice"])
        if not is_price:
            yield match.start(), match.end(), _counted(match)


def _named(record: Record, text: str, start: int, end: int) -> tuple[int, int, Find] | None:
    """The find that a name at this place makes, with the stretch of the text that it covers."""
    before, name = text[:start][-_LOOK_BACK:], text[start:end]
    linked = before.endswith("[[") and text.startswith("]]", end)
    end += 2 * linked
    if isinstance(record, RollTable) and (roll := _ROLL_ON.search(before)):
        suffix = _TABLE_AFTER.match(text, end)
        return (
            start - len(roll[0]),
            suffix.end() if suffix else end,
            replace(_counted(roll), table_id=record.id),
        )
    whole = linked or _ENDS.match(text, end)
    plural = name.casefold() != record.name.casefold() or name.endswith("s")
    if (count := _COUNT_BEFORE.search(before)) and (whole or plural):
        start, find = start - len(count[0]), _counted(count)
    elif count := _COUNT_AFTER.match(text, end):
        start, end, find = start - 2 * linked, count.end(), _counted(count)
    elif linked or (whole and _STARTS.search(before)):
        start, find = start - 2 * linked, Find()
    else:
        return None
    if isinstance(record, Entity):
        return start, end, replace(find, creature_id=record.id)
    is_item = isinstance(record, Item)
    return start, end, replace(find, item_id=record.id) if is_item else replace(find, table_id=record.id)


def _counted(match: re.Match[str]) -> Find:
    if dice := match["dice"] or match.groupdict().get("bracketed"):
        return Find(dice.lower(), int((match["times"] or "1").replace(",", "")))
    if match["least"]:
        least, most = sorted((int(match["least"]), int(match["most"])))
        return Find(f"1d{most - least + 1}{least - 1:+}".removesuffix("+0") if most > least else str(most))
    word = (match["number"] or "1").casefold()
    return Find(str(_NUMBERS.get(word) or word.replace(",", "")))


def _stem(word: str) -> str:
    """The same for a word and its plural, in most cases."""
    stem = word.casefold().replace("’", "'").removesuffix("s").removesuffix("e").removesuffix("s")
    return re.sub("men$", "man", re.sub("i$", "y", re.sub("v$", "f", stem)))
