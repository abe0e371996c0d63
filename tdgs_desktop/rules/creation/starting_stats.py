"""The dice and the pools that give a new character its stats (Document 13)."""

import re
from collections.abc import Sequence
from random import Random

from tdgs_desktop.rules.core.records import Frozen
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import POWER_STATS, Stat
from tdgs_desktop.rules.model.entries import Race, human_ranges

StatRange = tuple[int, int]
BASELINE = 12  # What 4d6 without the lowest gives, near enough.


class StatRoll(Frozen):
    """Dice of which the highest `keep` count."""

    count: int
    sides: int
    keep: int

    def total(self, faces: Sequence[int]) -> int:
        return sum(sorted(faces)[-self.keep :])

    def roll(self, generator: Random) -> str:
        """The faces, written as they would be typed."""
        return " ".join(str(generator.randint(1, self.sides)) for _ in range(self.count))

    def read(self, text: str) -> int:
        """The total, read from every face (`6 5 3 1`, or `6531`) or from the total itself (`14`)."""
        words = re.split(r"[\s,+]+", text.strip())
        if not all(re.fullmatch(r"[0-9]{1,6}", word) for word in words):
            raise Refusal(f"“{text.strip()}” is not a number.")
        if len(words) == 1 and self.count > 1 and len(words[0]) == self.count:
            words = list(words[0])
        numbers, most = [int(word) for word in words], self.keep * self.sides
        if len(numbers) == 1:
            if not self.keep <= numbers[0] <= most:
                raise Refusal(f"This roll gives {self.keep} to {most}, not {numbers[0]}.")
            return numbers[0]
        if len(numbers) != self.count:
            raise Refusal(
                f"Type all {self.count} dice, or their total." if self.count > 1 else "Type one die."
            )
        if wrong := [face for face in numbers if not 1 <= face <= self.sides]:
            raise Refusal(f"A d{self.sides} has no {wrong[0]}.")
        return self.total(numbers)


STAT_ROLL = StatRoll(4, 6, 3)
HEROIC_ROLL = StatRoll(2, 6, 1)
LUCK_ROLL = StatRoll(1, 20, 1)


def range_of(race: Race | None, stat: Stat) -> StatRange:
    usual = human_ranges()[stat]
    return race.ranges.get(stat, usual) if race else usual


def average(stat_range: StatRange) -> int:
    return sum(stat_range) // 2


def rolled_stat(roll: int, stat_range: StatRange) -> int:
    return max(stat_range[0], min(stat_range[1], average(stat_range) + roll - BASELINE))


def base_pool(race: Race | None) -> int:
    return sum(average(range_of(race, stat)) for stat in POWER_STATS)


def luck_roll(race: Race | None) -> StatRoll:
    """The dice for Luck. A race with a Luck range of its own rolls it like any other stat."""
    return LUCK_ROLL if range_of(race, Stat.LUK) == range_of(None, Stat.LUK) else STAT_ROLL


def rolled_luck(roll: int, race: Race | None) -> int:
    if luck_roll(race) is LUCK_ROLL:
        return {1: -1, 20: 1}.get(roll, 0)
    return rolled_stat(roll, range_of(race, Stat.LUK))
