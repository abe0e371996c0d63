"""A preview drawn on the map, with its legend."""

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
from tdgs_desktop.ui.canvas.legend import Key
from tdgs_desktop.ui.canvas.measures import DANGER, FIRE, HEAT, INK, PAPER, SHOT, TURN, WAY
from tdgs_desktop.ui.canvas.overlay import Overlay

FEWEST_FOLDED = 3


def short_percent(chance: Fraction) -> str:
    """Two digits fit a square. The legend has the rest."""
    whole = round(chance * 100)
    return "<1%" if chance and not whole else ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def draw_aim(overlay: Overlay, attempt: ActionAttempt, shown: AimPreview) -> list[Key]:
    overlay.clear()
    keys: list[Key] = [(DANGER, problem) for problem in attempt.problems]
    here, there = attempt.here, attempt.blast.origin if attempt.blast else attempt.aimed_at
    if shown.heat:
        keys.append(_draw_heat(overlay, attempt, shown))
    if shown.ring:
        keys.append(("", f"1 to {len(shown.ring)}: which way a miss flies"))
    if shown.area:
        overlay.shade(
            shown.area,
            FIRE if attempt.harmful else WAY,
            30 if shown.heat else 70,
            dashed=bool(attempt.problems),
        )
        keys.append((FIRE if attempt.harmful else WAY, "The area" + ", on a hit" * bool(shown.ring)))
    if shown.path:
        overlay.shade(shown.band, SHOT, 35, 1, dashed=True)
        overlay.shade(shown.path, SHOT, 80, 0)
        keys.append((SHOT, "The path, and the band that it can splash"))
    if here and there and not attempt.from_user and here != there:
        overlay.line(
            _between_rims(here, there), DANGER if attempt.problems else PAPER, dashed=True, width=1.5
        )
    if there and not shown.area:
        arriving = (
            there._replace(size=here.size) if here and attempt.teleports and not attempt.target else there
        )
        overlay.shade(arriving.squares, DANGER if attempt.problems else FIRE if attempt.harmful else WAY, 0)
    for face, square in shown.ring.items():
        overlay.label(square, str(face), PAPER, low=-0.32, left=0.32, small=True, always=True)
    if shown.heat and shown.chances:  # These differ from the throw's own chance, which the bar gives.
        keys.append(("", "Caught, by a hit or a miss:"))
    return keys + _draw_creatures(overlay, attempt, shown)


def _between_rims(here: Footprint, there: Footprint) -> list[Point]:
    """So that the line does not cross their faces."""
    (x, y), (end_x, end_y) = here.centre, there.centre
    length = hypot(end_x - x, end_y - y) or 1
    shares = (0.45 * here.size / length, 1 - 0.45 * there.size / length)
    return [(x + (end_x - x) * share, y + (end_y - y) * share) for share in shares]


def _draw_heat(overlay: Overlay, attempt: ActionAttempt, shown: AimPreview) -> Key:
    """Most squares have the same chance, which is written once, in the legend."""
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


def _draw_creatures(overlay: Overlay, attempt: ActionAttempt, shown: AimPreview) -> list[Key]:
    fight, keys = attempt.fight, list[Key]()
    for id in sorted(dict.fromkeys((*shown.cover, *shown.chances)), key=lambda id: -shown.chances.get(id, 0)):
        combatant, chance, cover = fight.combatant(id), shown.chances.get(id), shown.cover.get(id, Cover.NONE)
        friendly = attempt.harmful and combatant.side is attempt.actor.side and id not in shown.spared
        safe = "spared" if id in shown.spared else "safe" if cover is Cover.FULL else ""
        notes = [safe or "caught" if chance is None else percent(chance)]
        notes += [f"{cover.lower()} cover"] * (cover is not Cover.NONE)
        who = " (self)" if id == attempt.actor.id else " (ally)"
        keys.append(
            (TURN if friendly else "", f"{fight.name(combatant)}{who * friendly}: {', '.join(notes)}")
        )
        if place := fight.places.get(id):
            square = (place.x, place.y)
            if friendly and (chance or not safe):
                overlay.shade(place.squares, TURN, 0)
            if chance is not None or safe:
                text = safe if chance is None else "! " * (friendly and chance > 0) + short_percent(chance)
                overlay.label(
                    square,
                    text,
                    TURN if friendly and chance else INK,
                    size=place.size,
                    low=place.size / 2 - 0.1,
                )
    return _folded(keys)


def _folded(keys: list[Key]) -> list[Key]:
    """Three or more copies that fare alike share a line."""
    folded: list[Key] = []
    for (colour, text), same in groupby(keys, lambda key: (key[0], re.sub(r" [0-9]+:", ":", key[1]))):
        alike = list(same)
        folded += [(colour, f"{len(alike)} × {text}")] if len(alike) >= FEWEST_FOLDED else alike
    return folded
