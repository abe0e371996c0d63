"""Draws a suggested turn on the map."""

from collections.abc import Iterable

from tdgs_desktop.rules.core.squares import Footprint
from tdgs_desktop.rules.forecast.suggestion import Mark
from tdgs_desktop.ui.canvas.aim_art import between_rims
from tdgs_desktop.ui.canvas.overlay import Overlay
from tdgs_desktop.ui.canvas.palette import FIRE, SAFE, TURN


def draw_suggestion(overlay: Overlay, marks: Iterable[Mark]) -> None:
    overlay.clear()
    for mark in marks:
        start, tint = mark.start, FIRE if mark.harmful else SAFE
        if mark.path:
            spots = [Footprint(*square, start.size) for square in mark.path]
            overlay.line([between_rims(start, spots[0])[0], *(each.centre for each in spots)], TURN)
            overlay.shade(spots[-1].squares, TURN, 70)
        overlay.shade(mark.area, tint, 70)
        if mark.target and mark.target != start:
            overlay.line(between_rims(start, mark.target), tint, dashed=True)
            overlay.shade(() if mark.area else mark.target.squares, tint, 0)
