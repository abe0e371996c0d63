"""A derived number and the lines that explain it."""

from tdgs_desktop.rules.core.lazy import lazy
from tdgs_desktop.rules.core.records import Frozen


def signed(value: int) -> str:
    return f"+{value}" if value >= 0 else f"−{-value}"


class Line(Frozen):
    source: str
    value: int
    why_not: str = ""  # Set when the line is listed but does not count.


class Sum(Frozen):
    label: str
    lines: tuple[Line, ...] = ()

    @lazy
    def total(self) -> int:
        return sum(line.value for line in self.lines if not line.why_not)

    @property
    def counted(self) -> tuple[Line, ...]:
        return tuple(line for line in self.lines if not line.why_not)

    @property
    def working(self) -> str:
        """The counted lines on one line, but for those that add nothing: `Base 10, Shooter +4`."""
        return ", ".join(
            f"{line.source} {line.value if index == 0 and line.value >= 0 else signed(line.value)}"
            for index, line in enumerate(self.counted)
            if line.value or index == 0
        )

    def plus(self, *lines: Line) -> "Sum":
        return Sum(self.label, self.lines + lines) if lines else self

    def made(self, total: int, source: str) -> "Sum":
        """This sum with one more line that brings it to `total`, as a cap or a halving does."""
        return self if total == self.total else self.plus(Line(source, total - self.total))

    def __str__(self) -> str:
        return f"{self.label} {self.total}" + (
            f" ({self.working})" if any(x.value for x in self.counted[1:]) else ""
        )
