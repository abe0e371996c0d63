"""Which rolls may follow those that are due, found by playing the command with made-up results."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from random import Random

from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.rolling import Dice, DiceOwner, Rolls

D20 = (20,)
MISS, HIT, CRITICAL = 2, 19, 20
HIGHEST = 1_000_000


class _Paused(Exception):
    """The rolls from here on are for another matter."""


class _MadeUp(Dice):
    """Dice whose results so far are real. Of the rest, d20s that are `due` show `first`, and later ones
    `later`. All other dice come as near to `others` as they can."""

    def __init__(self, real: Dice, due: Rolls, first: int, later: int, others: int) -> None:
        super().__init__(Random(0), real.typed)
        self.results = dict(real.results)
        self.wanted: Rolls = {}
        self._due, self._first, self._later, self._others = due, first, later, others

    def pause(self) -> None:
        if self.wanted:
            raise _Paused

    def _settle(self, rolls: Rolls) -> None:
        for key, request in rolls.items():
            dice = request.expression.dice_only
            if request.hand is DiceOwner.PROGRAM:  # A tie that always fell alike would never be broken.
                self.results[key] = self._throw(request)
            elif dice.dice == D20:
                self.results[key] = self._first if key in self._due else self._later
            else:
                self.results[key] = max(dice.lowest, min(dice.highest, self._others))
            if self.is_typed(request):
                self.wanted[key] = request


def foresee(play: Callable[[Dice], object], dice: Dice, due: Rolls, *, last: bool) -> Rolls:
    """The rolls to ask for: those that are due, and those that may follow them.

    A critical's d4, and a d20 that may not be needed, wait for the `last` asking.
    """

    def wanted(first: int, later: int, others: int = 0) -> Rolls:
        made_up = _MadeUp(dice, due, first, later, others)
        with suppress(_Paused, Refusal):
            play(made_up)
        return {key: request for key, request in made_up.wanted.items() if key not in due}

    # Low damage fells nobody and leaves most in a shot, so the most rolls follow it.
    hit = CRITICAL if last else HIT
    ways = [wanted(MISS, MISS), wanted(hit, hit)]
    if last:  # A lone die may pick a direction or a victim, so each of its faces is tried.
        lone = (x.expression.dice for x in due.values() if len(x.expression.dice) == 1)
        sides = max((each[0] for each in lone if each != D20), default=0)
        ways += (wanted(hit, MISS, face) for face in range(2, min(sides, 20) + 1))
    if not any(ways):
        return due
    ways += (wanted(MISS, hit), wanted(hit, MISS))
    every = [*ways, wanted(CRITICAL, CRITICAL, HIGHEST)]
    found = dict(due)
    for way in every if last else ways:
        for key, request in way.items():
            certain = all(key in each for each in every)
            if not (certain or last) and request.expression.dice == D20:
                break
            if certain or request.ahead:
                known = all(each.get(key, request).needs == request.needs for each in every)
                found.setdefault(key, replace(request, certain=certain, needs=request.needs if known else 0))
    return found
