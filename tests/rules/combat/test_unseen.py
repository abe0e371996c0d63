"""Hiding, invisibility and blindness. With 10 in every stat, a roll needs 11."""

import pytest

from tdgs_desktop.rules.battlefield.perception import is_unaware
from tdgs_desktop.rules.combat.setup.finishing import end_fight
from tdgs_desktop.rules.commands.combatants import ChangeCombatants
from tdgs_desktop.rules.commands.using import UseAbility
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.maps.drawing import paint
from tdgs_desktop.rules.model.battle_map import Cover, Light
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.views.players.view import players_view
from tests.ring import FIGHT, Ring


@pytest.fixture(params=[(each, on_grid) for each in Structure for on_grid in (True, False)], ids=str)
def ring(table, request):
    return Ring(table, *request.param)


def shown(ring):
    view = players_view(ring.fight, ring.table.events)
    return [token.name for token in view.tokens], "\n".join(view.log)


def unaware(ring, name, of):
    return is_unaware(ring.fight, ring.who(name), ring.who(of))


def meet(ring):
    ring.foe("Spy", {"Fire Bolt": 1, "Bless": 1}, ["Shortbow"], at=(2, 5), REF=12)
    ring.hero("Ada", {"Fire Bolt": 1, "Fireball": 1}, ["Shortbow"], at=(8, 5), REF=11)
    for name in ("Spy", "Ada"):
        ring.set(name, asked=False)
    ring.start()


def test_one_who_has_hidden_cannot_be_targeted_or_seen_until_found(ring):
    meet(ring)
    ring.act("Spy", "Hide", dice=[11])
    assert (unaware(ring, "Ada", "Spy"), unaware(ring, "Spy", "Ada"), shown(ring)[0]) == (
        True,
        False,
        ["Ada"],
    )
    ring.next()
    with pytest.raises(Refusal, match="Spy is hidden from Ada"):
        ring.act("Ada", "Shortbow", "Spy")
    ring.act("Ada", "Search", dice=[10])
    assert ring.who("Spy").hiding
    ring.act("Ada", "Search", dice=[11], anyway=True)
    assert (unaware(ring, "Ada", "Spy"), shown(ring)[0]) == (False, ["Spy", "Ada"])
    assert "Ada finds Spy" in shown(ring)[1]


def test_hiding_is_from_each_observer_apart(ring):
    meet(ring)
    ring.hero("Owl", WIS=16, REF=1, at=(8, 7))
    ring.act("Spy", "Hide", dice=[16], anyway=True)
    assert [unaware(ring, name, "Spy") for name in ("Ada", "Owl")] == [True, False]
    assert "Spy" in shown(ring)[0]
    ring.act("Spy", "Hide", dice=[10], anyway=True)
    assert not ring.who("Spy").hiding


def test_what_is_done_in_hiding_stays_secret_but_a_blow_is_felt_and_gives_it_away(ring):
    meet(ring)
    ring.act("Spy", "Hide", dice=[11])
    ring.act("Spy", "Interact")
    ring.act("Spy", "Shortbow", "Ada", dice=[15], anyway=True)
    names, log = shown(ring)
    assert ("Spy" in names, "handles" in log, "hits" in log) == (True, False, True)


def test_the_log_does_not_name_one_who_strikes_unseen(ring):
    meet(ring)
    ring.afflict("Ada", "Blinded")
    ring.act("Spy", "Shortbow", "Ada", dice=[15])
    names, log = shown(ring)
    assert (names, "Spy" in log, "Someone unseen" in log) == (["Ada"], False, True)


@pytest.mark.parametrize("how", ["casting", "the sheet", "going down", "the end of the scene"])
def test_hiding_ends_by(table, how):
    ring = Ring(table)
    meet(ring)
    table.do(ChangeCombatants(FIGHT, (ring.who("Spy").id,), "hiding", True))
    assert shown(ring)[0] == ["Ada"]
    {
        "casting": lambda: ring.act("Spy", "Bless", "Spy"),
        "the sheet": lambda: table.do(UseAbility("Spy", table.entry(Item, "Shortbow").id)),
        "going down": lambda: ring.set_hp("Spy", 1),
        "the end of the scene": lambda: table.do(end_fight, FIGHT, {}),
    }[how]()
    assert "Spy" in shown(ring)[0]


@pytest.mark.parametrize(
    ("ground", "stays"), [({}, False), ({"light": Light.DIM}, True), ({"cover": Cover.HALF}, True)]
)
def test_one_who_leaves_its_hiding_place_is_exposed_if_its_turn_ends_in_the_open(table, ground, stays):
    ring = Ring(table, Structure.CLASSIC, on_grid=True)
    meet(ring)
    if ground:
        table.do(paint, ring.encounter.map_id, [(4, 5), (5, 5)], **ground)
    ring.act("Spy", "Hide", dice=[11])
    ring.move("Spy", (4, 5))
    assert unaware(ring, "Ada", "Spy")
    ring.next()
    assert (ring.who("Spy").hiding, "Spy is in plain view of Ada" in table.log) == (stays, not stays)


@pytest.mark.parametrize(
    "states", [[("Spy", "Invisible")], [("Ada", "Blinded")], [("Spy", "Invisible"), ("Ada", "Blinded")]]
)
def test_aimed_attacks_and_spells_at_the_unseen_take_4_once_and_areas_none(ring, states):
    meet(ring)
    actions = ("Shortbow", "Fire Bolt", "Fireball", "Persuade")
    before = [ring.needed("Ada", each, "Spy") for each in actions]
    for name, condition in states:
        ring.afflict(name, condition)
    assert [ring.needed("Ada", each, "Spy") - was for each, was in zip(actions, before, strict=True)] == [
        4,
        4,
        0,
        0,
    ]
    assert (unaware(ring, "Ada", "Spy"), shown(ring)[0]) == (True, ["Ada"])
    ring.act("Spy", "Hide", dice=[])
    assert ring.who("Spy").hiding


def test_the_blind_take_4_from_the_sheet_too(table):
    ring = Ring(table)
    meet(ring)
    ring.afflict("Ada", "Blinded")
    table.do(UseAbility("Ada", table.entry(Item, "Shortbow").id), dice=[13])
    assert "Needed 14+" in table.log
    assert "Shortbow +1, Blinded −4" in table.log


def test_the_surprised_and_the_sleeping_are_unaware_of_everyone(ring):
    meet(ring)
    ring.set("Ada", surprised=True)
    assert unaware(ring, "Ada", "Spy")
    ring.turn_of("Spy")
    assert not unaware(ring, "Ada", "Spy")
    ring.afflict("Ada", "Unconscious")
    assert unaware(ring, "Ada", "Spy")
