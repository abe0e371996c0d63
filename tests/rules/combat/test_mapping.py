from dataclasses import replace

import pytest

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import between, squares_in
from tdgs_desktop.rules.engine.encounters import change_combatant
from tdgs_desktop.rules.maps.doors import toggle_door
from tdgs_desktop.rules.maps.drawing import remove_walls
from tdgs_desktop.rules.maps.editing import align_picture, delete_map, rename_map, resize_map
from tdgs_desktop.rules.maps.fog import reveal, set_party_sight
from tdgs_desktop.rules.maps.pins import pin_area, toggle_pin
from tdgs_desktop.rules.model.battle_map import Ground, Light, Terrain, WallKind
from tdgs_desktop.rules.model.encounter import Encounter, Side
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent, TextEvent
from tdgs_desktop.rules.views.encounter_view import gm_view, health_word
from tdgs_desktop.rules.views.players.view import players_view
from tests.field import Field, action
from tests.table import place


@pytest.fixture
def field():
    return Field()


def test_painting_keeps_what_it_does_not_name_and_checks_its_dice(field):
    field.paint((1, 1), (2, 1), (99, 1), height=2)
    field.paint((2, 1), terrain=Terrain.DIFFICULT)
    assert field.board.grounds == {(1, 1): Ground(height=2), (2, 1): Ground(Terrain.DIFFICULT, height=2)}
    field.paint((1, 1), height=0)
    assert list(field.board.grounds) == [(2, 1)]
    with pytest.raises(Refusal, match="not dice"):
        field.paint((1, 1), damage="lots")


def test_a_map_serves_many_encounters_and_each_has_its_own_doors(field):
    field.put(Encounter(id="other", name="Second visit", map_id="map"))
    door = field.wall((1, 1), (1, 2), WallKind.DOOR)
    field.do(toggle_door, "fight", door)
    assert (field.board.open_doors, Fight(field.campaign, "other").board.open_doors) == ({door}, set())
    field.do(remove_walls, "map", [door])
    field.wall((3, 1), (3, 2), WallKind.DOOR)
    assert not field.board.open_doors
    with pytest.raises(Refusal, match="Second visit uses Field too"):
        field.do(delete_map, "map", "fight")
    field.do(delete_map, "map", "fight", anyway=True)
    assert [each.map_id for each in field.campaign.encounters.values()] == [None, None]


def test_shrinking_moves_tokens_in_and_loses_no_ground(field):
    rat = field.stand("Rat", (25, 25))
    field.paint((20, 20), light=Light.DIM)
    field.do(resize_map, "map", 8, 8)
    assert field.board.contains(field.square(rat))
    field.do(resize_map, "map", 200, 200)
    assert field.board.ground((20, 20)).light is Light.DIM
    for change, arguments, reason in (
        (resize_map, (201, 5), "1 to 200"),
        (rename_map, (" ",), "needs a name"),
    ):
        with pytest.raises(Refusal, match=reason):
            field.do(change, "map", *arguments)


def test_lining_up_covers_the_whole_picture(field):
    field.do(align_picture, "map", (1000, 500), 50, (120, 152))
    assert (field.board.width, field.board.height, field.board.map.picture_origin) == (21, 10, (-30, 2))
    with pytest.raises(Refusal, match="more than 200"):
        field.do(align_picture, "map", (1000, 500), 4, (0, 0))


def test_fog_lifts_where_the_party_comes_to_see(field):
    field.wall((5, 0), (5, 30))
    door = field.wall((5, 4), (5, 5), WallKind.DOOR)
    field.paint((2, 20), terrain=Terrain.BLOCKING)
    hero = field.stand("Hero", (2, 4), Side.PARTY)
    field.stand("Rat", (9, 20))
    field.do(set_party_sight, "fight", True)

    def seen():
        return squares_in(field.fight.encounter.revealed)

    assert ((2, 20) in seen(), (2, 21) in seen(), max(x for x, _ in seen())) == (True, False, 4)
    field.do(toggle_door, "fight", door)
    assert ((20, 4) in seen(), (9, 20) in seen()) == (True, False)
    field.do(place, hero, (6, 4))
    assert (9, 20) in seen()


def test_the_players_see_nothing_of_the_hidden_the_fogged_or_exact_hp(field):
    hero = field.stand("Hero", (1, 1), Side.PARTY)
    seen, lurker = field.stand("Rat 2", (2, 1)), field.stand("Lurker", (3, 1))
    fogged = field.stand("Rat", (20, 20))
    field.do(reveal, "fight", between((0, 0), (5, 5)))
    field.do(pin_area, "fight", "Trap", [(20, 21)])
    field.do(pin_area, "fight", "Web", [(5, 5), (6, 5)])
    for pin in field.fight.encounter.pins:
        field.do(toggle_pin, "fight", pin.id)
    field.do(pin_area, "fight", "For the GM", [(5, 5)])
    for actor, target in ((hero, seen), (fogged, hero), (hero, lurker)):
        field.resolve(field.attempt(actor, action("30"), target), 15)
    field.resolve(field.attempt(lurker, action("1", area="Cir0", rolled=False), square=(4, 4)))
    field.do(change_combatant, lurker, hidden=True)
    field.change(notes="The butler did it", active=(lurker,))
    events = [
        *field.events,
        SimpleEvent(EventKind.DELAYED, field.entity("Hero").ref, field.entity("Rat").ref),
        TextEvent("Only the GM", secret=True),
        TextEvent("Round 2"),
    ]
    view = players_view(field.fight, events)
    assert [(x.name, x.hp, x.health) for x in view.tokens] == [
        ("Hero", (20, 50), "wounded"),
        ("Rat 2", None, "wounded"),
    ]
    assert view.log == (
        "Hero hits Rat 2 (15)", "Rat 2 takes 30 damage.",
        "Hero takes 30 damage.", "Round 2",
    )  # fmt: skip
    assert [(pin.label, pin.squares) for pin in view.pins] == [("Web", ((5, 5),))]
    assert not any(word in repr(replace(view, board=None)) for word in ("Lurker", "butler", "Trap"))
    assert view.trace is None
    assert gm_view(field.fight).trace
    assert len(gm_view(field.fight).tokens) == 4


def test_health_words():
    words = [health_word(hp, 40) for hp in (40, 39, 20, 10, 0)]
    assert words == ["unhurt", "hurt", "wounded", "badly wounded", "dead"]
