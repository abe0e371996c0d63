"""Draws the preview of an aimed action on the map, and lists it for the legend."""

import re
from collections import defaultdict
from fractions import Fraction
from itertools import groupby
from math import hypot

from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.core.resolution import percent
from tdgs_desktop.rules.core.squares import Footprint, Square
from tdgs_desktop.rules.grid.segments import Point
from tdgs_desktop.rules.model.battle_map import Cover
from tdgs_desktop.rules.views.aim_preview import AimPreview
from tdgs_desktop.ui.canvas.legend import LegendEntry
from tdgs_desktop.ui.canvas.overlay import Overlay
from tdgs_desktop.ui.canvas.palette import DANGER, FIRE, HEAT, INK, PAPER, SAFE, SHOT, TURN

FEWEST_FOLDED = 3


def short_percent(chance: Fraction) -> str:
    """A chance in at most two digits, to fit a square."""
    whole = round(chance * 100)
    return "<1%" if chance and not whole else ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def draw_aim(overlay: Overlay, attempt: ActionAttempt, shown: AimPreview) -> list[LegendEntry]:
    overlay.clear()
    entries: list[LegendEntry] = [(DANGER, problem) for problem in attempt.problems]
    here, there = attempt.here, attempt.placed_area.origin if attempt.placed_area else attempt.aimed_at
    tint = FIRE if attempt.harmful else SAFE
    if shown.heat:
        entries.append(_draw_heat(overlay, attempt, shown))
    if shown.ring:
        entries.append(("", f"1 to {len(shown.ring)}: which way a miss flies"))
    if shown.area:
        overlay.shade(shown.area, tint, 30 if shown.heat else 70, dashed=bool(attempt.problems))
        entries.append((tint, "The area" + ", on a hit" * bool(shown.ring)))
    if shown.path:
        overlay.shade(shown.band, SHOT, 35, 1, dashed=True)
        overlay.shade(shown.path, SHOT, 80, 0)
        entries.append((SHOT, "The path, and the band that it can splash"))
    if here and there and not attempt.from_user and here != there:
        colour = DANGER if attempt.problems else PAPER
        overlay.line(_between_rims(here, there), colour, dashed=True, width=1.5)
    if there and not shown.area:
        size = here.size if here and attempt.teleports and not attempt.target else there.size
        overlay.shade(there._replace(size=size).squares, DANGER if attempt.problems else tint, 0)
    for face, square in shown.ring.items():
        overlay.label(square, str(face), PAPER, low=-0.32, left=0.32, small=True, always=True)
    if shown.heat and shown.chances:  # These differ from the throw's own chance, which the bar gives.
        entries.append(("", "Caught, by a hit or a miss:"))
    return entries + _draw_creatures(overlay, attempt, shown)


def _between_rims(here: Footprint, there: Footprint) -> list[Point]:
    """A line from the rim of one token to the rim of another, which covers neither portrait."""
    (x, y), (end_x, end_y) = here.centre, there.centre
    length = hypot(end_x - x, end_y - y) or 1
    shares = (0.45 * here.size / length, 1 - 0.45 * there.size / length)
    return [(x + (end_x - x) * share, y + (end_y - y) * share) for share in shares]


def _draw_heat(overlay: Overlay, attempt: ActionAttempt, shown: AimPreview) -> LegendEntry:
    """Shades where a throw may land. The commonest chance is written once, in the legend."""
    by_chance: defaultdict[Fraction, list[Square]] = defaultdict(list)
    for square, chance in shown.heat.items():
        by_chance[chance].append(square)
    usual = max(by_chance, key=lambda chance: len(by_chance[chance]))
    for chance, squares in by_chance.items():
        overlay.shade(squares, HEAT, round(min(170, 35 + 420 * float(chance) ** 0.5)), 0)
        for square in squares:
            if chance != usual and not attempt.fight.standing_on(square):
                overlay.label(square, short_percent(chance), low=0.2, small=True)
    verb = "rests" if attempt.use.fuse else "lands"
    return HEAT, f"Where it {verb}: {percent(usual)} each, or as marked"


def _draw_creatures(overlay: Overlay, attempt: ActionAttempt, shown: AimPreview) -> list[LegendEntry]:
    fight, entries = attempt.fight, list[LegendEntry]()
    for id in sorted(dict.fromkeys((*shown.cover, *shown.chances)), key=lambda id: -shown.chances.get(id, 0)):
        combatant, chance, cover = fight.combatant(id), shown.chances.get(id), shown.cover.get(id, Cover.NONE)
        friendly = attempt.harmful and combatant.side is attempt.actor.side and id not in shown.spared
        safe = "spared" if id in shown.spared else "safe" if cover is Cover.FULL else ""
        notes = [safe or "caught" if chance is None else percent(chance)]
        notes += [f"{cover.lower()} cover"] * (cover is not Cover.NONE)
        who = " (self)" if id == attempt.actor.id else " (ally)"
        name = fight.name(combatant) + (who if friendly else "")
        entries.append((TURN if friendly else "", f"{name}: {', '.join(notes)}"))
        if place := fight.places.get(id):
            square = (place.x, place.y)
            if friendly and (chance or not safe):
                overlay.shade(place.squares, TURN, 0)
            if chance is not None or safe:
                text = safe if chance is None else "! " * (friendly and chance > 0) + short_percent(chance)
                colour = TURN if friendly and chance else INK
                overlay.label(square, text, colour, size=place.size, low=place.size / 2 - 0.1)
    return _folded(entries)


def _folded(entries: list[LegendEntry]) -> list[LegendEntry]:
    """The legend entries, with three or more copies that fare alike put on one line."""
    folded: list[LegendEntry] = []
    for (colour, text), same in groupby(entries, lambda key: (key[0], re.sub(r" [0-9]+:", ":", key[1]))):
        alike = list(same)
        folded += [(colour, f"{len(alike)} × {text}")] if len(alike) >= FEWEST_FOLDED else alike
    return folded
