"""The route that a drag previews is the route that is walked."""

import pytest

from tdgs_desktop.rules.combat.turns import action_stack
from tdgs_desktop.rules.core.squares import between
from tdgs_desktop.rules.maps.drawing import add_walls, paint
from tdgs_desktop.rules.model.battle_map import Terrain
from tdgs_desktop.ui.canvas.overlay import Overlay
from tests.drivers import canvas


@pytest.mark.parametrize("goal", [(5, 6), (5, 9), (2, 5), (9, 7), (1, 11)])
def test_the_previewed_route_is_walked(app, arena, monkeypatch, goal):
    map_id = canvas.board(app).map.id
    app.arrange(add_walls, map_id, [((4, 3), (4, 7))])
    app.arrange(paint, map_id, between((4, 7), (6, 7)), terrain=Terrain.HAZARDOUS, damage="2")
    app.arrange(paint, map_id, between((2, 8), (3, 9)), terrain=Terrain.DIFFICULT)
    app.click("Begin")
    drawn, walked, line, walk = [], [], Overlay.line, action_stack.walk
    monkeypatch.setattr(Overlay, "line", lambda *args, **named: (drawn.append(args[1]), line(*args, **named)))
    monkeypatch.setattr(action_stack, "walk", lambda *args: (walked.extend(args[2]), walk(*args)))
    canvas.hold(app, (5, 5), goal)
    previewed = [(int(x), int(y)) for x, y in drawn[-1]]
    canvas.let_go(app, goal)
    while canvas.panel(app).view.fight.encounter.pending:
        app.click("No answer")
    assert [(5, 5), *walked] == previewed
    assert arena("Mira") == goal
    app.undo()
    assert arena("Mira") == (5, 5)
