"""The numbered ring around a target, and the line along which a miss travels."""

from tdgs_desktop.rules.core.refusal import whole_number
from tdgs_desktop.rules.core.squares import Direction, Square


def scatter_faces(size: int) -> int:
    """The sides of the scatter die, one for each neighbour of the target: a d8, d12, d16 and so on."""
    return 4 * size + 4


def scatter_offset(face: int, distance: int, size: int = 1) -> Square:
    """Where a miss lands, as (east, south) from the north-west square of the target.

    Face 1 is the square west of that one and faces run clockwise. The neighbour rolled is distance 1.
    """
    whole_number("Size", size, 1)
    whole_number("The face", face, 1, scatter_faces(size))
    whole_number("Distance", distance, 0)
    # Face 2 is the north-west corner; each side of the ring starts with its corner.
    side, along = divmod((face - 2) % scatter_faces(size), size + 1)
    x, y = ((along - 1, -1), (size, along - 1), (size - along, size), (-1, size - along))[side]
    step_x, step_y = (x >= size) - (x < 0), (y >= size) - (y < 0)
    return x + step_x * (distance - 1), y + step_y * (distance - 1)


def scatter_direction(face: int, size: int = 1) -> Direction:
    """The direction of a miss: straight out from a side, and diagonally from a corner."""
    near, far = scatter_offset(face, 1, size), scatter_offset(face, 2, size)
    return Direction.towards(far[0] - near[0], far[1] - near[1])
