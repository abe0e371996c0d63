"""When each part of a replay happens, and how the tokens stand at any moment of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import dist, pi, sin

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.grid.segments import Point
from tdgs_desktop.rules.views.encounter_view import EncounterView
from tdgs_desktop.rules.views.players.replay import Replay, Strike, Tone
from tdgs_desktop.ui.player_screen.clock import eased, progress

# In seconds.
STEP, LONGEST_WALK = 0.13, 1.1
TUMBLE, READ = 0.55, 0.3
THROW, SHOT, ROLL_ON = 0.7, 0.3, 0.6
BURST, FLOAT, FALL = 0.9, 1.6, 0.9
APPEAR, RECOIL = 0.6, 0.35
CLOSE = 1.6  # Squares between rims, within which a blow is a lunge and not a shot.


class Timeline:
    """The walks come first, then the dice, then whatever flies, and then what it does."""

    def __init__(self, replay: Replay, before: EncounterView, after: EncounterView) -> None:
        self.replay, self._before, self.after = replay, before, after
        self.places = {each.id: each.place for each in after.tokens if each.place}
        self._ways = dict(replay.walks)
        standing = {each.id for each in before.tokens if not each.down}
        self._fallen = {each.id for each in after.tokens if each.down and each.id in standing}
        self.cast = max((_walking(way) for id, way in replay.walks if id not in replay.forced), default=0)
        self.flies = self.cast + (TUMBLE + READ) * bool(replay.rolls)
        self.flight = THROW if replay.throw else SHOT if replay.strikes or replay.spray else 0
        self.lands = self.flies + self.flight + ROLL_ON * (len(replay.throw) > 2)
        self.hurts = self.lands + 0.2 * bool(replay.bursts)
        self._lies = self.hurts + FALL * bool(self._fallen)
        after_it = (FLOAT * bool(replay.figures), BURST * bool(replay.bursts), APPEAR * bool(replay.arrivals))
        self.length = max(self.hurts + max(after_it), self._lies + RECOIL) if replay != Replay() else 0
        self.length += LONGEST_WALK * bool(replay.forced and not replay.figures)

    def stage(self, now: float) -> int:
        """Which of the views of `view_at` is due."""
        return sum(now >= each for each in (self.hurts, self._lies, self.length))

    def view_at(self, stage: int) -> EncounterView:
        """The saved view, less what the players have yet to watch happen."""
        before, after = self._before, self.after
        if stage == 3:
            return after
        were = {x.id: x for x in before.tokens if stage == 0 or (stage == 1 and x.id in self._fallen)}
        tokens = tuple(were.get(x.id, x)._replace(place=x.place) for x in after.tokens)
        if stage:
            return replace(after, tokens=tokens, trace=after.trace and replace(after.trace, shares=()))
        return replace(after, tokens=tokens, trace=None, fuses=before.fuses, zones=before.zones)

    def at(self, id: Id, now: float) -> Point:
        """Where the middle of a token is."""
        if way := self._ways.get(id):
            start = self.hurts if id in self.replay.forced else 0
            return along(way, eased(progress(now, start, _walking(way))))
        return self.places[id].centre

    def is_close(self, strike: Strike) -> bool:
        rims = (self.places[strike.by].size + self.places[strike.at].size) / 2
        return dist(self.at(strike.by, self.flies), self.at(strike.at, self.flies)) - rims < CLOSE

    def poses(self, now: float) -> Iterator[tuple[Id, Point, float]]:
        """Each token that takes part, how many squares it is from its place, and its opacity."""
        replay = self.replay
        hurt = {each.id for each in replay.figures if each.tone is Tone.HARM}
        lunges = {each.by: each.at for each in replay.strikes if self.is_close(each)}
        for id in self.places.keys() & {*self._ways, *replay.arrivals, *hurt, *lunges, *self._fallen}:
            (x, y), (home_x, home_y), opacity = self.at(id, now), self.places[id].centre, 1.0
            if id in lunges:
                reach = 0.4 * sin(pi * progress(now, self.flies + self.flight - SHOT / 2, SHOT)) ** 2
                x, y = along(((x, y), self.at(lunges[id], now)), reach)
            if id in hurt and 0 < (shaken := progress(now, self.hurts, RECOIL)) < 1:
                x += 0.1 * sin(6 * pi * shaken) * (1 - shaken)
            if id in replay.arrivals:
                opacity = eased(progress(now, 0, APPEAR))
            if id in self._fallen:
                fading = 1 - progress(now, self.hurts + RECOIL, FALL - RECOIL)
                opacity = fading if now < self._lies else progress(now, self._lies, RECOIL)
            yield id, (x - home_x, y - home_y), opacity


def along(way: Sequence[Point], share: float) -> Point:
    """The point at this share of a way's length."""
    left = share * sum(dist(*pair) for pair in pairwise(way))
    for (x, y), (end_x, end_y) in pairwise(way):
        if left < (length := dist((x, y), (end_x, end_y))):
            return x + (end_x - x) * left / length, y + (end_y - y) * left / length
        left -= length
    return way[-1]


def _walking(way: Sequence[Point]) -> float:
    return min(LONGEST_WALK, 0.2 + STEP * sum(dist(*pair) for pair in pairwise(way)))
