"""Rooms, locks, traps, containers, Search and the party's walk."""

from itertools import pairwise

import pytest

from tdgs_desktop.rules.characters.possessions import add_item
from tdgs_desktop.rules.combat.attacks.traps import usable_by_traps
from tdgs_desktop.rules.combat.movement.forced_movement import force
from tdgs_desktop.rules.combat.setup.encounters import duplicate_encounter, reset_encounter
from tdgs_desktop.rules.combat.setup.looting import LEAVE, loot_in
from tdgs_desktop.rules.combat.turns.exploring import explore
from tdgs_desktop.rules.commands import things as do
from tdgs_desktop.rules.commands.battlefield import PinArea, PlaceTokens, SetFog, ToggleDoor, TogglePin
from tdgs_desktop.rules.commands.combat import Advance, Move
from tdgs_desktop.rules.commands.maps import ChooseMap
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Footprint, distance, squares_in
from tdgs_desktop.rules.grid.segments import box_corners
from tdgs_desktop.rules.library.editing import delete_entry
from tdgs_desktop.rules.maps.containers import put_in
from tdgs_desktop.rules.model.battle_map import WallKind
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.model.outcomes import Force
from tdgs_desktop.rules.model.things import ThingState
from tdgs_desktop.rules.views.players.view import players_view
from tests.field import Field

ANN, BO = "Ann's token", "Bo's token"


@pytest.fixture
def field():
    """A room, and a corridor that leads east from its door."""
    field = Field()
    for corners in (((1, 1), (7, 7)), ((7, 3), (20, 4))):
        for start, end in pairwise(box_corners(*corners)):
            field.wall(start, end)
    field.door = field.wall((7, 3), (7, 4), WallKind.DOOR)
    field.stand("Ann", (5, 3), Side.PARTY, REF=30)
    field.stand("Bo", (4, 3), Side.PARTY)
    return field


def state(field, id):
    encounter = field.fight.encounter
    return encounter.state_of(next(each for each in encounter.things if each.id == id))


def walk(field, square, *ids, dice=None):
    field.do(do.WalkParty("fight", ids or (ANN,), square), dice=dice)


def trap_in_corridor(field):
    field.do(ToggleDoor("fight", field.door))
    field.do(do.AddTrap("fight", "trap", ((10, 3),)))
    field.do(explore, "fight")


def test_a_room_ends_at_its_doors_even_when_they_are_open(field):
    field.do(ToggleDoor("fight", field.door))
    field.do(do.AddRoom("fight", "room", (2, 2)))
    assert squares_in(field.fight.encounter.rooms[0].area) == set(Footprint(1, 1, 6).squares)


def test_a_shut_door_stops_a_walk_and_what_is_passed_is_seen(field):
    field.wall((12, 3), (13, 3), WallKind.WINDOW)
    field.do(SetFog("fight", "party_sight", True))
    field.do(explore, "fight")
    with pytest.raises(Refusal, match="Ann has no way"):
        walk(field, (19, 3))
    field.do(ToggleDoor("fight", field.door))
    assert (12, 1) not in squares_in(field.fight.encounter.revealed)
    walk(field, (19, 3), ANN, BO)
    assert (12, 1) in squares_in(field.fight.encounter.revealed)
    assert (field.square(ANN), field.square(BO)) == ((19, 3), (18, 3))


def test_the_party_keeps_together_and_may_step_where_one_of_it_stood(field):
    others = [field.stand(name, (2, y), Side.PARTY) for y, name in enumerate(("Cy", "Di", "Ed"), 1)]
    field.do(ToggleDoor("fight", field.door))
    field.do(explore, "fight")
    walk(field, (5, 3), BO, ANN)
    assert (field.square(BO), field.square(ANN)) == ((5, 3), (6, 3))
    walk(field, (15, 3), ANN, BO, *others)
    squares = {field.square(id) for id in (ANN, BO, *others)}
    assert len(squares) == 5 and all(y == 3 and distance((x, y), (15, 3)) <= 4 for x, y in squares)


def test_a_scattered_party_closes_up_as_it_walks(field):
    far = field.stand("Cy", (1, 6), Side.PARTY)
    field.do(explore, "fight")
    walk(field, (6, 1), ANN, BO, far)
    assert (field.square(BO), field.square(far)) == ((5, 1), (4, 3))


def test_a_trap_stops_a_walk_and_strikes_once_with_its_own_stat(field):
    trap_in_corridor(field)
    field.do(do.EditThing("fight", "trap", {"stat": 14}))
    walk(field, (15, 3), BO, dice=[7])
    assert (field.square(BO), field.lost("Bo")) == ((10, 3), [14])
    assert "Needed 7+" in field.log and state(field, "trap") == ThingState(sprung=True)
    walk(field, (15, 3), dice=[])
    assert field.square(ANN) == (15, 3)


def test_every_use_of_the_library_works_as_a_trap(field):
    trap_in_corridor(field)
    start = field.campaign
    for entry in usable_by_traps(start):
        field.campaign = start
        field.do(do.EditThing("fight", "trap", {f"{entry.noun}_id": entry.id, "stat": 30}))
        walk(field, (15, 3), BO, ANN)
        assert state(field, "trap").sprung, entry.name
    assert "Bo springs a trap" in field.log


def test_a_trap_stops_a_move_in_a_fight_and_catches_only_a_foe_who_is_pushed(field):
    orc = field.stand("Orc", (17, 3))
    trap_in_corridor(field)
    field.do(do.AddTrap("fight", "other", ((18, 3),)))
    while field.fight.encounter.active != (ANN,):
        field.do(Advance("fight"))
    field.do(Move(ANN, (13, 3)))
    assert field.square(ANN) == (10, 3) and not field.fight.encounter.pending
    field.do(Move(orc, (19, 3)), anyway=True)
    assert not state(field, "other").sprung
    field.do(force, orc, Force(squares=4), "Ann", Footprint(21, 3))
    assert field.square(orc) == (18, 3) and state(field, "other").sprung


def test_placing_springs_nothing_and_a_found_trap_is_walked_round(field):
    field.do(do.AddTrap("fight", "trap", ((4, 4),)))
    field.do(do.SetThingState("fight", "trap", "hidden", False))
    field.do(explore, "fight")
    for square in ((4, 4), (4, 3)):
        field.do(PlaceTokens("fight", ((BO, square),)))
    walk(field, (4, 5), BO, dice=[])
    assert field.square(BO) == (4, 5) and not state(field, "trap").sprung


@pytest.mark.parametrize(
    ("dice", "after"),
    [([11], ThingState(disarmed=True)), ([10], ThingState()), ([1, 2, 5], ThingState(sprung=True))],
)
def test_disabling_a_trap(field, dice, after):
    trap_in_corridor(field)
    with pytest.raises(Refusal, match="nothing to pick or disable"):
        field.do(do.PickOrDisable("fight", "trap", BO))
    field.do(do.SetThingState("fight", "trap", "hidden", False))
    field.do(do.PickOrDisable("fight", "trap", BO), dice=dice)
    assert state(field, "trap") == after


def test_one_search_meets_each_thing_in_sight_within_four_squares(field):
    field.do(do.AddDoor("fight", "door", field.door, "hidden"))
    for id, square in {"near": (1, 3), "hard": (5, 5), "behind": (8, 3)}.items():
        field.do(do.AddTrap("fight", id, (square,)))
    field.do(do.EditThing("fight", "hard", {"search": 11}))
    field.do(explore, "fight")
    field.do(PlaceTokens("fight", ((ANN, (6, 3)),)))
    field.do(do.SearchAround("fight", (ANN,)), dice=[11])
    assert [id for id in ("door", "near", "hard", "behind") if not state(field, id).hidden] == ["door"]
    field.do(do.SearchAround("fight", (BO,)), dice=[12])
    assert [id for id in ("near", "hard", "behind") if state(field, id).hidden] == ["behind"]


def test_a_fruitless_search_reads_the_same_whether_or_not_anything_is_there(field):
    field.do(explore, "fight")
    field.do(do.SearchAround("fight", (ANN,)), dice=[14])
    field.do(do.AddTrap("fight", "trap", ((5, 5),)))
    field.do(do.EditThing("fight", "trap", {"search": 18}))
    field.do(do.SearchAround("fight", (ANN,)), dice=[14])
    assert players_view(field.fight, field.events).log == ("Ann searches, and rolls 14.",) * 2
    assert field.asked[0] == field.asked[1] and "Trap needed 19+" in field.log


def test_a_key_opens_its_door_and_cannot_be_deleted_from_under_it(field):
    key = field.entry(Item, "Dagger")
    field.do(do.AddDoor("fight", "door", field.door, "locked"))
    field.do(do.EditThing("fight", "door", {"key_id": key.id}))
    field.do(explore, "fight")
    with pytest.raises(Refusal, match="Door is locked"):
        field.do(ToggleDoor("fight", field.door))
    with pytest.raises(Refusal, match="Fight"):
        field.do(delete_entry, key.id)
    field.do(add_item, "Bo", key.id)
    field.do(ToggleDoor("fight", field.door))
    assert field.board.open_doors == {field.door} and "A key from Bo" in field.log


def test_reset_and_duplicate_give_everything_as_prepared(field):
    dagger, sword = (field.entry(Item, name).id for name in ("Dagger", "Longsword"))
    field.do(do.AddDoor("fight", "door", field.door, "locked"))
    field.do(do.AddTrap("fight", "trap", ((10, 3),)))
    field.do(do.AddContainer("fight", "chest", (2, 2)))
    field.do(put_in, "fight", "chest", [(dagger, 2)], 7)
    field.do(PinArea("fight", "Draught", frozenset({(3, 3)})))
    prepared = field.fight.encounter
    field.do(explore, "fight")
    field.do(ToggleDoor("fight", field.door), anyway=True)
    field.do(TogglePin("fight", prepared.pins[0].id))
    field.do(PinArea("fight", "Smoke", frozenset({(4, 4)})))
    field.do(put_in, "fight", "chest", [(dagger, 1), (sword, 1)], 2)
    field.do(do.AddContainer("fight", "heap", (2, 3)))
    walk(field, (15, 3))
    daggers, swords, _ = loot_in(field.fight, "chest")
    field.do(do.ShareOut("fight", "chest", ((daggers.possession_id, "Bo"), (swords.possession_id, LEAVE))))
    assert [(x.item_id, x.quantity) for x in field.entity("Bo").possessions] == [(dagger, 3)]
    assert (field.entity("Ann").purse, field.campaign.stash.purse) == (4, 1)
    assert loot_in(field.fight, "chest") == [swords]
    field.do(duplicate_encounter, "fight", "copy")
    field.do(reset_encounter, "fight")
    for each in (field.fight.encounter, field.campaign.encounters["copy"]):
        assert (each.things, each.pins, each.toggled_doors) == (prepared.things, prepared.pins, ())
        assert not (each.states or each.taken or each.toggled_pins)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (do.AddTrap("fight", "new", ((99, 0),)), "off the map"),
        (do.AddRoom("fight", "new", (-1, 0)), "no floor"),
        (do.EditThing("fight", "chest", {"name": " "}), "name is needed"),
        (do.EditThing("fight", "chest", {"search": -1}), "difficulty must be"),
        (do.EditThing("fight", "gone", {"name": "X"}), "no longer on the map"),
        (do.ShareOut("fight", "chest"), "before play begins"),
        (ChooseMap("fight", None), "containers of Fight would go"),
    ],
)
def test_refusals_name_their_cause(field, command, message):
    field.do(do.AddContainer("fight", "chest", (2, 2)))
    with pytest.raises(Refusal, match=message):
        field.do(command)
