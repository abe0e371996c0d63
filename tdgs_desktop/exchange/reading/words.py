"""Names, numbers and choices as people write them. Each reader raises `Refusal` with the cause."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from enum import StrEnum
from functools import cache, lru_cache
from typing import TypeVar

from tdgs_desktop.exchange.reading.limits import MAX_NUMBER, MAX_TEXT
from tdgs_desktop.rules.core.dice import parse_dice
from tdgs_desktop.rules.core.refusal import Refusal, whole_number
from tdgs_desktop.rules.core.stats import Stat

E = TypeVar("E", bound=StrEnum)
LEVEL = r"(?:level|lvl|lv|l)\.?\s*"
_STRAIGHT = str.maketrans("‘’“”„−–—×", '\'\'"""---x', "\u200b\ufeff\u00ad")
_NO_CHARACTER = re.compile("[\x00\ud800-\udfff]")
_NOTHING = {"", "-", "none", "n/a", "null"}
_OTHER_NAMES = {
    "Stat": {stat.full_name: stat.name for stat in Stat} | {"Reflexes": "REF", "Move": "MOV"},
    "ItemCategory": {"Armor": "ARMOUR", "Shield": "ARMOUR", "Accessories": "ACCESSORY", "Gear": "ITEM"},
    "TraitSource": {"Race": "RACIAL"},
    "Timing": {"Free Action": "FREE"},
    "Cooldown": {"N/A": "NONE", "Daily": "DAY"},
}


def plain_punctuation(text: str) -> str:
    """The text without what word processors put in: curly quotes, long dashes and odd spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_STRAIGHT).split())


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """What is left of a heading when case, spaces and punctuation are set aside."""
    return re.sub(r"[\W_]+", "", plain_punctuation(text).casefold())


def name_key(name: str) -> str:
    return plain_punctuation(name).casefold()


def is_nothing(value: object) -> bool:
    return value is None or (isinstance(value, str) and len(value) < 20 and name_key(value) in _NOTHING)


def quoted(value: object) -> str:
    """A value as a message quotes it."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a group of fields"
    words = " ".join(str(value).split())
    return f"“{words[:60]}{'…' * (len(words) > 60)}”"


def suggestion(word: str, known: Iterable[str]) -> str:
    return _suggestion(word, tuple(known))


@lru_cache(maxsize=256)  # Every row of a table asks the same.
def _suggestion(word: str, known: tuple[str, ...]) -> str:
    spellings = {each.casefold(): each for each in known}
    close = get_close_matches(word[:80].casefold(), spellings, 1, 0.75)
    return f" Is it {spellings[close[0]]}?" if close else ""


def exact_text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise Refusal(f"Text is needed here, not {quoted(value)}.")
    words = str(value)
    if len(words) > MAX_TEXT:
        raise Refusal(f"A text has at most {MAX_TEXT:,} characters.")
    if _NO_CHARACTER.search(words):
        raise Refusal("This holds a code that is no character.")
    return words


def prose(value: object) -> str:
    """The text without the invisible characters that come along with copying."""
    text = re.sub(r"\x1b\[[\d;]*m|[\x01-\x08\x0b-\x1f\x7f\u200b\ufeff]", "", exact_text(value))
    return unicodedata.normalize("NFC", text).replace("\u00a0", " ").strip()


def one_line(value: object) -> str:
    return " ".join(prose(value).split())


def keyword(value: object) -> str:
    """A word of an open set, such as a damage type: `fire.` and `FIRE` are both Fire."""
    word = unicodedata.normalize("NFKC", one_line(value)).removesuffix(".")
    return word.title() if word.islower() or word.isupper() else word


def decimal(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise Refusal(f"A number is needed here, not {quoted(value)}.")
    if isinstance(value, str):
        digits = re.sub(r"(?<=^[+-]) |(?<=\d)[ '](?=\d{3}\b)", "", plain_punctuation(value[:100]))
        if re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", digits):
            large, small = re.sub("[.,]", "", digits), float(digits.replace(",", "."))
            raise Refusal(f"{quoted(value)} may mean {large} or {small:g}. Write {large}, or add a last 0.")
        if re.fullmatch(r"[+-]?\d{1,3}((,\d{3})+\.\d+|(,\d{3}){2,})", digits):
            digits = digits.replace(",", "")
        if not re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]\d+)?", digits):
            raise Refusal(f"{quoted(value)} is not a number.")
        value = float(digits.replace(",", "."))
    if value != value:
        raise Refusal("NaN is not a number.")
    if abs(value) > MAX_NUMBER:
        raise Refusal(f"{quoted(value)} is beyond the largest number allowed, {MAX_NUMBER:,}.")
    return float(value)


def whole(value: object, low: int | None = None, high: int | None = None) -> int:
    if type(value) is int and abs(value) <= MAX_NUMBER:
        return whole_number("It", value, low, high)
    # 4,250 has only one reading as a whole number. 4,000 has two.
    if isinstance(value, str) and re.fullmatch(r"[+-]?[1-9]\d{0,2},(?!000)\d{3}", value.strip()):
        value = value.replace(",", "")
    number = decimal(value)
    if not number.is_integer():
        raise Refusal(f"{quoted(value)} is not a whole number.")
    return whole_number("It", int(number), low, high)


def level_or_tier(value: object, low: int | None = None, high: int | None = None) -> int:
    """A level or a tier: `4`, `Lv4`, `Tier 4`."""
    if isinstance(value, str):
        value = re.sub(rf"(?i)^(?:{LEVEL}|tier\s*|t)(?=\d)", "", plain_punctuation(value))
    return whole(value, low, high)


def percentage(value: object) -> int:
    """A percentage: `10%`, `10` and `0.10` are all ten."""
    if isinstance(value, str) and value.strip().endswith("%"):
        return whole(value.strip()[:-1])
    number = decimal(value)
    if number == 1:
        raise Refusal("1 may mean 1% or 100%. Write it with the percent sign.")
    return whole(round(number * 100, 6) if abs(number) < 1 else number)


def boolean(value: object) -> bool:
    word = key(str(value))
    if word not in ("yes", "y", "true", "1", "x", "no", "n", "false", "0"):
        raise Refusal(f"Yes or No is needed here, not {quoted(value)}.")
    return word in ("yes", "y", "true", "1", "x")


def dice(value: object) -> str:
    if isinstance(value, float) or re.fullmatch(r"\d+[.,]0*", str(value)):
        value = whole(value)
    written = plain_punctuation(exact_text(value)).lower().removeprefix("+").strip()
    parse_dice(written)
    return written


def member(kind: type[E], value: object) -> E:
    found = find_member(kind, value) if isinstance(value, str) else None
    if found is None:
        names = [each.value for each in kind]
        advice = suggestion(str(value), names) or f" Use {', '.join(names[:-1])} or {names[-1]}."
        raise Refusal(f"{quoted(value)} is not one of the choices.{advice}")
    return found


def find_member(kind: type[E], word: str) -> E | None:
    name = _spellings(kind).get(key(word[:100]))
    return kind[name] if name else None


@cache
def _spellings(kind: type[StrEnum]) -> dict[str, str]:
    plurals = {f"{key(each)}s": each.name for each in kind}
    others = {key(word): name for word, name in _OTHER_NAMES.get(kind.__name__, {}).items()}
    return plurals | others | {key(each): each.name for each in kind}
