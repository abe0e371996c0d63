"""The colours drawn over a map. They are the same in both themes, as they must show on any picture."""

FIRE = "#ff7a29"  # A harmful area, or a hazard.
SHOT = "#35b0e8"  # A shot's path, a selection, or the squares in reach.
HEAT = "#d6338f"  # Where a throw may land.
SAFE = "#3fbf7f"
DANGER = "#e5383b"
PINNED = "#9b7bf0"
TURN = "#ffcc3d"  # Whose turn it is, a route, or an ally at risk.
INK, PAPER = "#141820", "#ffffff"
