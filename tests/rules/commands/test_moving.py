"""A move finds its own route."""

import pytest

from tdgs_desktop.rules.commands.combat import Move
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.maps.drawing import add_walls
from tests.ring import Ring


def test_a_move_pays_for_the_way_round_a_wall_and_never_crosses_one(table):
    ring = Ring(table, "Classic", on_grid=True)
    ring.hero("A", at=(4, 0))
    table.do(add_walls, ring.encounter.map_id, [((5, 0), (5, 2))])
    ring.start()
    table.do(Move(ring.who("A").id, (5, 0)))
    assert table.events[-1].squares == ((4, 1), (4, 2), (5, 2), (5, 1), (5, 0))
    assert ring.left("A")["Movement"] == 5
    table.do(add_walls, ring.encounter.map_id, [((5, 2), (5, 16))])
    with pytest.raises(Refusal, match="no way to that square"):
        table.do(Move(ring.who("A").id, (4, 0)), anyway=True)
