"""Where faces come from: a generator, or real dice whose results are typed in.

An action that lacks typed results stops with `DiceNeeded`. It is then run again from the start with
every result so far, the program's own included, so nothing is rolled twice. Results are matched to
requests by their order, which is why an action must ask for the same rolls given the same results.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from tdgs_desktop.rules.core.dice import Expression, die
from tdgs_desktop.rules.core.refusal import Refusal


class DiceOwner(StrEnum):
    """Whose dice they are."""

    PLAYER = "Player"
    GM = "GM"
    PROGRAM = "Program"  # Tie-breaks, which are never asked for.


@dataclass(frozen=True)
class RollRequest:
    """One roll that is due. A typed result is the total of its dice, without the flat part."""

    roller: str
    purpose: str
    expression: Expression
    hand: DiceOwner = DiceOwner.GM

    def check(self, rolled: int) -> int:
        dice = self.expression.dice_only
        if not dice.lowest <= rolled <= dice.highest:
            raise Refusal(f"{self.roller}: {dice} gives {dice.lowest} to {dice.highest}, not {rolled}.")
        return rolled


COIN = RollRequest("", "a tie", die(2), DiceOwner.PROGRAM)


class DiceNeeded(Exception):
    def __init__(self, due: dict[int, RollRequest]) -> None:
        super().__init__("; ".join(f"{r.roller}: {r.expression} for {r.purpose}" for r in due.values()))
        self.due = due


class Dice:
    def __init__(self, generator: Random, typed: frozenset[DiceOwner] = frozenset()) -> None:
        self._generator = generator
        self._typed = typed
        self._results: dict[int, int] = {}
        self._next = 0

    def rewind(self) -> None:
        self._next = 0

    def supply(self, due: dict[int, RollRequest], results: Sequence[int | None]) -> list[int]:
        """Answer a `DiceNeeded`, in its order. None has the program roll that one. Returns them all."""
        self._results |= {
            index: self._throw(request) if result is None else request.check(result)
            for (index, request), result in zip(due.items(), results, strict=True)
        }
        return [self._results[index] for index in due]

    def roll(self, request: RollRequest) -> int:
        return self.roll_all([request])[0]

    def roll_all(self, requests: Sequence[RollRequest]) -> list[int]:
        """The total of each expression, flat part included. Typed ones are asked for together."""
        numbered = dict(enumerate(requests, self._next))
        self._next += len(requests)
        due = {}
        for index, request in numbered.items():
            if index in self._results:
                continue
            if request.hand in self._typed and request.expression.dice:
                due[index] = request
            else:
                self._results[index] = self._throw(request)
        if due:
            raise DiceNeeded(due)
        return [self._results[index] + request.expression.flat for index, request in numbered.items()]

    def _throw(self, request: RollRequest) -> int:
        face = self._generator.randint
        return sum(face(1, sides) if sides > 0 else -face(1, -sides) for sides in request.expression.dice)
