from dataclasses import replace

import pytest

from tdgs_desktop.file_format import upgraded
from tdgs_desktop.rules.battlefield.lighting import light_for, light_on
from tdgs_desktop.rules.battlefield.perception import in_plain_view, is_unaware, party_sight
from tdgs_desktop.rules.battlefield.position import position
from tdgs_desktop.rules.battlefield.situation import Situation
from tdgs_desktop.rules.core.squares import Footprint, between, squares_in
from tdgs_desktop.rules.core.stats import Size
from tdgs_desktop.rules.engine.encounters import change_combatant
from tdgs_desktop.rules.grid.masks import squares_in_mask
from tdgs_desktop.rules.maps.doors import toggle_door
from tdgs_desktop.rules.maps.fog import reveal_along, set_party_sight
from tdgs_desktop.rules.model.battle_map import Light, LightSource, WallKind
from tdgs_desktop.rules.model.declaration import Aim
from tdgs_desktop.rules.model.effects import Darkvision, Hindrance, Ignore, LowLightVision, ShedLight
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.rules.model.requirements import IsInDark, Subject
from tdgs_desktop.rules.views.players.view import players_view
from tests.field import Field, action
from tests.table import place

BRIGHT, DIM, DARK, MAGICAL = Light
GREATER = Darkvision(24, magical=True)


@pytest.fixture
def field():
    field = Field()
    field.put(replace(field.board.map, ambient=DARK))
    return field


def levels(field, *squares):
    return [light_on(field.fight, Footprint(*each)) for each in squares]


def revealed(field):
    return squares_in(field.fight.encounter.revealed)


def shown(field):
    return {token.name for token in players_view(field.fight).tokens}


def test_a_torch_is_bright_to_4_and_dim_to_8_from_its_bearers_edge(field):
    bearer = field.stand("Bearer", (10, 10), effects=[ShedLight()])
    assert levels(field, (14, 14), (15, 10), (2, 2), (1, 10)) == [BRIGHT, DIM, DIM, DARK]
    field.put(replace(field.entity("Bearer"), size=Size.LARGE))
    assert levels(field, (6, 6), (15, 15), (16, 10), (19, 10), (20, 10)) == [BRIGHT, BRIGHT, DIM, DIM, DARK]
    field.do(change_combatant, bearer, hidden=True)
    assert levels(field, (10, 10)) == [DARK]


def test_walls_and_shut_doors_stop_light_and_windows_do_not(field):
    field.put(replace(field.board.map, lights=(LightSource((3.5, 5.5)),)))
    field.wall((5, 0), (5, 30))
    door = field.wall((5, 5), (5, 6), WallKind.DOOR)
    field.wall((5, 8), (5, 9), WallKind.WINDOW)
    assert levels(field, (4, 5), (6, 5), (5, 9), (6, 1)) == [BRIGHT, DARK, BRIGHT, DARK]
    field.do(toggle_door, "fight", door)
    assert levels(field, (6, 5), (6, 1)) == [BRIGHT, DARK]


def test_light_lifts_painted_darkness_but_not_magical(field):
    field.put(replace(field.board.map, ambient=BRIGHT))
    field.paint((2, 2), (20, 20), light=DARK)
    field.paint((3, 3), light=MAGICAL)
    bearer = field.stand("Bearer", (1, 1), effects=[ShedLight()])
    assert levels(field, (2, 2), (20, 20), (3, 3), (21, 21)) == [BRIGHT, DARK, MAGICAL, BRIGHT]
    field.do(place, bearer, (3, 3))
    assert levels(field, (2, 2)) == [DARK]


@pytest.mark.parametrize(
    ("sense", "light", "away", "lines"),
    [
        (None, DIM, 3, {"Dim light": -2}),
        (None, DARK, 3, {"Target is unseen": -4}),
        (LowLightVision(), DIM, 20, {}),
        (LowLightVision(), DARK, 3, {"Target is unseen": -4}),
        (Darkvision(), DIM, 12, {}),
        (Darkvision(), DIM, 13, {"Dim light": -2}),
        (Darkvision(), DARK, 12, {"Darkness": -2}),
        (Darkvision(), DARK, 13, {"Target is unseen": -4}),
        (Darkvision(), MAGICAL, 3, {"Target is unseen": -4}),
        (GREATER, MAGICAL, 24, {"Darkness": -2}),
        (GREATER, DARK, 25, {"Target is unseen": -4}),
        (Ignore(Hindrance.DARKNESS), DIM, 20, {}),
        (Ignore(Hindrance.DARKNESS), DARK, 12, {}),
    ],
)
def test_what_each_sense_makes_of_the_light(field, sense, light, away, lines):
    archer = field.stand("Archer", (0, 0), Side.PARTY, effects=[sense] if sense else [])
    foe = field.stand("Foe", (away, 0))
    field.paint((away, 0), light=light)
    fight = field.fight
    one, other = fight.combatant(archer), fight.combatant(foe)
    where = position(fight, one, action().use, Aim((foe,)), fight.footprint(other), other)
    assert {each.source: each.value for each in where.lines if not each.why_not} == lines
    unseen = "Target is unseen" in lines
    assert (is_unaware(fight, one, other), "Foe" not in shown(field)) == (unseen, unseen)
    assert Situation(fight, "Foe").answer(None, IsInDark(about=Subject.USER))
    assert set(squares_in_mask(party_sight(fight))) == {(0, 0)} | {
        each for each in between((0, 0), (29, 29)) if light_for(fight, one, Footprint(*each)) is not DARK
    }


def test_dim_light_hides_one_only_from_those_whom_it_hinders(field):
    field.put(replace(field.board.map, ambient=DIM))
    ids = field.stand("Thief", (5, 5)), field.stand("Man", (1, 1))
    ids += (field.stand("Wolf", (9, 9), effects=[LowLightVision()]),)
    thief, *watchers = map(field.fight.combatant, ids)
    assert [in_plain_view(field.fight, thief, each) for each in watchers] == [False, True]


def test_the_fog_lifts_only_from_what_is_lit_and_a_walk_lights_its_way(field):
    hero = field.stand("Hero", (2, 2), Side.PARTY, effects=[ShedLight(1, 2)])
    field.do(set_party_sight, "fight", True)
    assert revealed(field) == set(between((0, 0), (4, 4)))
    field.do(reveal_along, hero, [(x, 2) for x in range(3, 11)])
    assert revealed(field) == set(between((0, 0), (12, 4)))
    field.stand("Guard", (25, 25), effects=[ShedLight(1, 1)])
    field.do(change_combatant, field.fight.encounter.members[-1], square=(26, 26))
    assert (25, 25) in revealed(field) and (20, 20) not in revealed(field)


def test_a_remembered_room_shows_no_creatures(field):
    field.put(replace(field.board.map, ambient=BRIGHT))
    field.wall((5, 0), (5, 30))
    door = field.wall((5, 5), (5, 6), WallKind.DOOR)
    field.stand("Hero", (3, 5), Side.PARTY)
    field.stand("Rat", (8, 5))
    field.do(set_party_sight, "fight", True)
    field.do(toggle_door, "fight", door)
    assert shown(field) == {"Hero", "Rat"}
    field.do(toggle_door, "fight", door)
    assert ((8, 5) in revealed(field), shown(field)) == (True, {"Hero"})


def test_what_release_1_painted_dark_is_dim():
    old = {"patches": [{"ground": {"dark": True}}, {"ground": {"dark": False}}]}
    assert upgraded("map", old, 1) == {"patches": [{"ground": {"light": "Dim"}}, {"ground": {"light": None}}]}
