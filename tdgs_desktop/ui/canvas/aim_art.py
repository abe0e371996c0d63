"""Draws the preview of an aimed action on the map, and lists it for the legend."""

import re
from collections import defaultdict
from fractions import Fraction
from itertools import groupby
from math import hypot

from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.core.resolution import exact_percent, percent
from tdgs_desktop.rules.core.squares import Footprint, Square
from tdgs_desktop.rules.grid.segments import Point
from tdgs_desktop.rules.model.battle_map import Cover
from tdgs_desktop.rules.views.aim_preview import AimPreview
from tdgs_desktop.ui.canvas.legend import LegendEntry
from tdgs_desktop.ui.canvas.overlay import Overlay
from tdgs_desktop.ui.canvas.palette import DANGER, FIRE, HEAT, INK, PAPER, SAFE, SHOT, TURN

FEWEST_FOLDED = 3


def draw_aim(overlay: Overlay, attempt: ActionAttempt, shown: AimPreview) -> list[LegendEntry]:
    overlay.clear()
    entries: list[LegendEntry] = [(DANGER, problem) for problem in attempt.problems]
    here, there = attempt.here, attempt.placed_area.origin if attempt.placed_area else attempt.aimed_at
    tint = FIRE if attempt.harmful else SAFE
    if shown.heat:
        entries.append(_draw_heat(overlay, attempt, shown))
    if shown.ring:
        entries.append(("", f"1–{len(shown.ring)}: where a miss flies"))
    if shown.area:
        overlay.shade(shown.area, tint, 70, dashed=bool(attempt.problems))
        entries.append((tint, "Area" + " on a hit" * bool(shown.ring)))
    if shown.path:
        overlay.shade(shown.band, SHOT, 35, 1, dashed=True)
        overlay.shade(shown.path, SHOT, 80, 0)
        entries.append((SHOT, "Path and splash"))
    if here and there and not attempt.from_user and here != there:
        colour = DANGER if attempt.problems else PAPER
        overlay.line(between_rims(here, there), colour, dashed=True, width=1.5)
    if there and not shown.area:
        size = here.size if here and attempt.teleports and not attempt.target else there.size
        overlay.shade(there._replace(size=size).squares, DANGER if attempt.problems else tint, 0)
    for face, square in shown.ring.items():
        overlay.label(square, str(face), PAPER, low=0.3, left=0.32, small=True, always=True)
    if shown.heat and shown.chances:  # These differ from the throw's own chance, which the bar gives.
        entries.append(("", "Caught:", "Caught, by a hit or a miss:"))
    return entries + _draw_creatures(overlay, attempt, shown)


def between_rims(here: Footprint, there: Footprint) -> list[Point]:
    """A line from the rim of one token to the rim of another, which covers neither portrait."""
    (x, y), (end_x, end_y) = here.centre, there.centre
    length = hypot(end_x - x, end_y - y) or 1
    shares = (0.45 * here.size / length, 1 - 0.45 * there.size / length)
    return [(x + (end_x - x) * share, y + (end_y - y) * share) for share in shares]


def _draw_heat(overlay: Overlay, attempt: ActionAttempt, shown: AimPreview) -> LegendEntry:
    """Dots where a throw may land, larger where that is likelier. The commonest chance is in the legend."""
    by_chance: defaultdict[Fraction, list[Square]] = defaultdict(list)
    for square, chance in shown.heat.items():
        by_chance[chance].append(square)
    usual = max(by_chance, key=lambda chance: len(by_chance[chance]))
    for chance, squares in by_chance.items():
        overlay.dots(squares, HEAT, min(0.4, 0.08 + float(chance) ** 0.5))
        for square in squares:
            if percent(chance) != percent(usual) and not attempt.fight.standing_on(square):
                overlay.label(square, percent(chance), HEAT, small=True)
    words = f"May {'rest' if attempt.use.fuse else 'land'}: {{}} each"
    return HEAT, words.format(percent(usual)), words.format(exact_percent(usual)) + ", or as marked"


def _draw_creatures(overlay: Overlay, attempt: ActionAttempt, shown: AimPreview) -> list[LegendEntry]:
    """Badges each creature with its chance, and lists them. The one pointed at is first, and exact."""
    fight, entries = attempt.fight, list[tuple[str, str, str]]()
    pointed = fight.standing_on(attempt.aim.square) if attempt.aim.square else []
    ids = dict.fromkeys((*shown.cover, *shown.chances))
    for id in sorted(ids, key=lambda id: (id not in pointed, -shown.chances.get(id, 0))):
        combatant, chance, cover = fight.combatant(id), shown.chances.get(id), shown.cover.get(id, Cover.NONE)
        friendly = attempt.harmful and combatant.side is attempt.actor.side and id not in shown.spared
        safe = "spared" if id in shown.spared else "safe" if cover is Cover.FULL else ""
        who = " (self)" if id == attempt.actor.id else " (ally)"
        name = fight.name(combatant) + (who if friendly else "")
        behind = f", {cover.lower()} cover" * (cover is not Cover.NONE)
        whole, exact = (
            f"{name}: {safe or 'caught' if chance is None else worded(chance)}{behind}"
            for worded in (percent, exact_percent)
        )
        entries.append((TURN if friendly else "", exact if id in pointed else whole, exact))
        if place := fight.places.get(id):
            if friendly and (chance or not safe):
                overlay.shade(place.squares, TURN, 0)
            if chance is not None or safe:
                text = safe if chance is None else "! " * (friendly and chance > 0) + percent(chance)
                colour = TURN if friendly and chance else INK
                above = place.x, place.y - 1
                lift = 0 if fight.standing_on(above) or above in overlay.labels else 0.3  # Off its face.
                overlay.label((place.x, place.y), text, colour, size=place.size, low=-lift, hung=True)
    return _folded(entries)


def _folded(entries: list[tuple[str, str, str]]) -> list[LegendEntry]:
    """The legend entries, with three or more copies that fare alike made one."""
    folded: list[LegendEntry] = []
    for (colour, *texts), same in groupby(entries, lambda key: [re.sub(r" [0-9]+:", ":", x) for x in key]):
        alike = list(same)
        text, exact = (f"{len(alike)} × {each}" for each in texts)
        folded += [(colour, text, exact)] if len(alike) >= FEWEST_FOLDED else alike
    return folded
