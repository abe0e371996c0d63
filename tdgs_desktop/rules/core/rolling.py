"""Where faces come from: a generator, or real dice whose results are typed in.

An action that lacks typed results stops with `DiceNeeded`. It is then run again from the start with
every result so far, the program's own included, so nothing is rolled twice. Results are matched to
requests by who rolls what and why, so one can be typed before it is known to be needed.
"""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from random import Random

from tdgs_desktop.rules.core.dice import Expression, die
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.refusal import Refusal


class DiceOwner(StrEnum):
    """Whose dice they are."""

    PLAYER = "Player"
    GM = "GM"
    PROGRAM = "Program"  # Tie-breaks, which are never asked for.


class RollRequest(Frozen):
    """One roll that is due. A typed result is the total of its dice, without the flat part."""

    roller: str
    reason: str
    expression: Expression
    hand: DiceOwner = DiceOwner.GM
    roller_id: Id | None = None  # The entity; None for a die of the GM's own.
    needs: int = 0  # The lowest face that succeeds, if that is known.
    ahead: bool = True  # Worth asking for while it may yet not be needed.
    certain: bool = True  # False: whether it is needed hangs on the rolls that are asked for with it.

    @property
    def purpose(self) -> str:
        return self.reason + f", needs {self.needs}+" * bool(self.needs) + ", if needed" * (not self.certain)

    def check(self, rolled: int) -> int:
        dice = self.expression.dice_only
        if not dice.lowest <= rolled <= dice.highest:
            raise Refusal(f"{self.roller}: {dice} gives {dice.lowest} to {dice.highest}, not {rolled}.")
        return rolled


COIN = RollRequest("", "a tie", die(2), DiceOwner.PROGRAM)


# The roller, the reason, the dice, and how many such rolls the command has made before.
RollKey = tuple[str, str, tuple[int, ...], int]
Rolls = dict[RollKey, RollRequest]


class DiceNeeded(Exception):
    def __init__(self, due: Rolls) -> None:
        super().__init__("; ".join(f"{r.roller}: {r.expression} for {r.purpose}" for r in due.values()))
        self.due = due


class Dice:
    def __init__(self, generator: Random, typed: frozenset[DiceOwner] = frozenset()) -> None:
        self._generator = generator
        self.typed = typed
        self.results: dict[RollKey, int] = {}
        self.asked_enough = False  # What has not been typed by now is rolled by the program.
        self.rewind()

    def rewind(self) -> None:
        self.met: Rolls = {}  # In this run, in order.
        self._alike: Counter[tuple[str, str, tuple[int, ...]]] = Counter()
        self._asks = not self.asked_enough

    def pause(self) -> None:
        """The rolls from here on are for another matter, such as the next turn."""
        self._asks = True

    def supply(self, due: Rolls, results: Sequence[int | None]) -> list[int]:
        """Answer a `DiceNeeded`, in its order. None has the program roll that one. Returns them all."""
        self.results |= {
            key: self._throw(request) if result is None else request.check(result)
            for (key, request), result in zip(due.items(), results, strict=True)
        }
        return [self.results[key] for key in due]

    def roll(self, request: RollRequest) -> int:
        return self.roll_all([request])[0]

    def roll_all(self, requests: Sequence[RollRequest]) -> list[int]:
        """The total of each expression, flat part included. Typed ones are asked for together."""
        if not self.typed:  # The command never stops for dice, so no result need be kept.
            return [self._throw(request) + request.expression.flat for request in requests]
        rolls = {self._key(request): request for request in requests}
        self.met |= rolls
        self._settle({key: request for key, request in rolls.items() if key not in self.results})
        return [self.results[key] + request.expression.flat for key, request in rolls.items()]

    def is_typed(self, request: RollRequest) -> bool:
        return request.hand in self.typed and bool(request.expression.dice)

    def _settle(self, rolls: Rolls) -> None:
        due = {key: request for key, request in rolls.items() if self._asks and self.is_typed(request)}
        self.results |= {key: self._throw(request) for key, request in rolls.items() if key not in due}
        if due:
            raise DiceNeeded(due)

    def _key(self, request: RollRequest) -> RollKey:
        kind = (request.roller_id or request.roller, request.reason, request.expression.dice)
        self._alike[kind] += 1
        return *kind, self._alike[kind] - 1

    def _throw(self, request: RollRequest) -> int:
        face = self._generator.randint
        return sum(face(1, sides) if sides > 0 else -face(1, -sides) for sides in request.expression.dice)
