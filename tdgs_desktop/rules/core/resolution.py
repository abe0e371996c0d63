"""Whether a roll succeeds: d20 + your stat − theirs + modifiers ≥ 11, bent by Luck (Documents 3, 4)."""

from fractions import Fraction

from tdgs_desktop.rules.core.lazy import lazy
from tdgs_desktop.rules.core.records import Frozen
from tdgs_desktop.rules.core.refusal import whole_number
from tdgs_desktop.rules.core.stats import MAX_LUCK
from tdgs_desktop.rules.core.sums import Sum, signed

THRESHOLD = 11
CRITICAL_NAMES = ("normal", "minor", "notable", "major")


def needed_face(advantage: int, luck: int = 0) -> int:
    """The lowest d20 face that succeeds. A 1 always fails and a 20 always succeeds."""
    needed = THRESHOLD - advantage
    if luck < 0:
        needed = max(needed, 10 - luck)
    elif luck > 0:
        needed = min(needed, THRESHOLD - luck)
    return max(2, min(20, needed))


def face_chances(luck: int) -> dict[int, Fraction]:
    """The chance that each face is the one that counts. At the highest Luck a 1 is rolled again."""
    if luck == MAX_LUCK:
        return {face: Fraction(1 if face == 1 else 21, 400) for face in range(1, 21)}
    return dict.fromkeys(range(1, 21), Fraction(1, 20))


def chance_of(needed: int, luck: int) -> Fraction:
    return Fraction(21 - needed, 20) * (Fraction(21, 20) if luck == MAX_LUCK else 1)


def success_chance(advantage: int, luck: int = 0) -> Fraction:
    """The exact chance of success. `advantage` is your stat minus theirs plus modifiers."""
    whole_number("Advantage", advantage)
    whole_number("Luck", luck, -MAX_LUCK, MAX_LUCK)
    return chance_of(needed_face(advantage, luck), luck)


def percent(chance: Fraction | float) -> str:
    """A chance as a whole percent. What is merely unlikely never reads as impossible, nor likely as sure."""
    exact = chance * 100
    return "<1%" if 0 < exact < 1 else ">99%" if 99 < exact < 100 else f"{int(2 * exact + 1) // 2}%"


def exact_percent(chance: Fraction | float) -> str:
    """A chance to two decimals, for whoever points at the whole percent."""
    return f"{float(chance) * 100:.2f}".rstrip("0").rstrip(".") + "%"


class Check(Frozen):
    """One resolution roll, before the die is thrown."""

    yours: Sum
    theirs: Sum
    modifiers: Sum
    luck: int = 0
    helpless: bool = False

    @lazy
    def advantage(self) -> int:
        return self.yours.total - self.theirs.total + self.modifiers.total

    @lazy
    def needed(self) -> int:
        return needed_face(THRESHOLD if self.helpless else self.advantage, self.luck)

    @property
    def chance(self) -> Fraction:
        return chance_of(self.needed, self.luck)

    @lazy
    def working(self) -> tuple[str, ...]:
        lines = [f"{self.yours} against {self.theirs}"]
        if self.modifiers.counted:
            lines.append(", ".join(f"{line.source} {signed(line.value)}" for line in self.modifiers.counted))
        if self.helpless:
            lines.append("The target is helpless")
        elif self.needed != needed_face(self.advantage):
            lines.append(
                f"Luck {signed(self.luck)} makes it {self.needed}+, not {needed_face(self.advantage)}+"
            )
        return tuple(lines)


class CheckResult(Frozen):
    """A check, and how its dice fell."""

    check: Check
    face: int
    pips: int = 0  # The d4 of a natural 1 or 20.
    rerolled: bool = False

    @property
    def success(self) -> bool:
        return self.face >= self.check.needed

    @property
    def critical(self) -> int:
        """The pips of a critical success, or 0."""
        return self.pips if self.face == 20 else 0

    @property
    def margin(self) -> int:
        return self.check.needed - self.face
