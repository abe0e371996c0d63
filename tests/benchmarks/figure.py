from dataclasses import dataclass
from statistics import median
from time import perf_counter


@dataclass(frozen=True)
class Ratio:
    work: str
    measured: float
    floor: float
    target: float | None
    unit: str = "ms"

    @property
    def met(self):
        return self.target is None or self.measured <= self.target * self.floor

    def __str__(self):
        measured, floor = (f"{each:.{int(each < 100)}f} {self.unit}" for each in (self.measured, self.floor))
        ratio = f"{self.measured / self.floor:.2f}x"
        verdict = f"{self.target:g}x | {'yes' if self.met else 'no'}" if self.target else "none |"
        return f"| {self.work} | {measured} | {floor} | {ratio} | {verdict} |"


@dataclass(frozen=True)
class Plain:
    """A figure that is already in words, and may have no floor."""

    work: str
    measured: str
    target: str
    met: bool
    floor: str = ""
    ratio: str = ""

    def __str__(self):
        cells = (self.work, self.measured, self.floor, self.ratio, self.target, "yes" if self.met else "no")
        return f"| {' | '.join(cells)} |".replace("|  ", "| ")


def milliseconds(work):
    start = perf_counter()
    work()
    return 1000 * (perf_counter() - start)


def typical(work, times=40, before=None):
    """The median, in milliseconds. `before` is not timed."""
    runs = []
    for number in range(times):
        if before:
            before(number)
        runs.append(milliseconds(lambda number=number: work(number)))
    return median(runs)
