"""Dice expressions such as `2d6 + 3`."""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from tdgs_desktop.rules.core.records import Frozen
from tdgs_desktop.rules.core.refusal import Refusal

MAX_DICE = 100
MAX_SIDES = 100
MAX_FLAT = 100_000
MAX_LENGTH = 100

_TERM = re.compile(r"\s*([+\-−–]?)\s*(?:([0-9]*)\s*([dD])\s*([0-9]*)|([0-9]+))\s*")


class Expression(Frozen):
    dice: tuple[int, ...] = ()  # The sides of each die; negative for one that is subtracted.
    flat: int = 0

    @property
    def lowest(self) -> int:
        return self.flat + sum(1 if sides > 0 else sides for sides in self.dice)

    @property
    def highest(self) -> int:
        return self.flat + sum(sides if sides > 0 else -1 for sides in self.dice)

    @property
    def mean(self) -> float:
        return (self.lowest + self.highest) / 2

    @property
    def dice_only(self) -> "Expression":
        return Expression(self.dice)

    def __add__(self, other: "Expression") -> "Expression":
        return Expression(self.dice + other.dice, self.flat + other.flat)

    def chances(self) -> dict[int, Fraction]:
        """The exact chance of each total."""
        ways, outcomes = [1], 1
        for sides in map(abs, self.dice):
            running = [0, *accumulate(ways)]
            ways = [
                running[min(index + 1, len(ways))] - running[max(0, index + 1 - sides)]
                for index in range(len(ways) + sides - 1)
            ]
            outcomes *= sides
        return {total: Fraction(count, outcomes) for total, count in enumerate(ways, self.lowest)}

    def __str__(self) -> str:
        terms = [
            f"{'+' if sides > 0 else '−'}{self.dice.count(sides)}d{abs(sides)}"
            for sides in dict.fromkeys(self.dice)
        ]
        if self.flat or not terms:
            terms.append(f"{'+' if self.flat >= 0 else '−'}{abs(self.flat)}")
        return "".join(terms).removeprefix("+")


def die(sides: int, count: int = 1) -> Expression:
    return Expression((sides,) * count)


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Expression:
    """Read an expression, or refuse with the place and the cause."""
    if not text.strip():
        raise Refusal("Type a number or dice, such as 3 or 2d6+1.")
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A dice expression has at most {MAX_LENGTH} characters.")
    result, position = Expression(), 0
    while position < len(text):
        term = _TERM.match(text, position)
        rest = text[position:].lstrip()
        where = f"At character {len(text) - len(rest) + 1}"
        if term is None:
            found = "nothing follows the sign" if rest.strip() in "+-−–" else f"“{rest}” is not dice"
            raise Refusal(f"{where}: {found}. Write a number, or dice such as 2d6.")
        if position and not term[1]:
            raise Refusal(f"{where}: put + or − before “{term[0].strip()}”.")
        result += _term(term, where, MAX_DICE - len(result.dice))
        position = term.end()
    return result


def _term(term: re.Match[str], where: str, dice_left: int) -> Expression:
    sign = 1 if term[1] in ("", "+") else -1
    if not term[3]:
        if int(term[5]) > MAX_FLAT:
            raise Refusal(f"{where}: the largest number allowed is {MAX_FLAT:,}.")
        return Expression(flat=sign * int(term[5]))
    if not term[4]:
        raise Refusal(f"{where}: say how many sides the die has, as in d6.")
    count, sides = int(term[2] or 1), int(term[4])
    if not 1 <= count <= dice_left:
        raise Refusal(f"{where}: an expression rolls 1 to {MAX_DICE} dice.")
    if not 2 <= sides <= MAX_SIDES:
        raise Refusal(f"{where}: a die has 2 to {MAX_SIDES} sides.")
    return die(sign * sides, count)
