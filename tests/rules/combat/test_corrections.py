"""Old lines of the log, corrected; and a group that closes in."""

import pytest

from tdgs_desktop.rules.combat.actions.options import options
from tdgs_desktop.rules.combat.setup.corrections import add_bonus, concentration_broken_by, take_back
from tdgs_desktop.rules.commands.combat import UseAction
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model import events as ev
from tdgs_desktop.rules.model.parts import LeaveZone
from tdgs_desktop.rules.views.action_odds import answer_odds
from tdgs_desktop.rules.views.players.view import players_view
from tests.cards import spell
from tests.ring import FIGHT, Ring


def lines(table):
    return [ev.LogLine(id, event) for id, event in enumerate(table.events)]


def last(table, kind):
    return next(line for line in reversed(lines(table)) if isinstance(line.event, kind))


def test_bonuses_add_up_and_the_hit_lands_once_with_the_die_that_was_typed(table):
    ring = Ring(table)
    ring.hero("A", {"Fangs": 1}, REF=20)
    ring.foe("X")
    ring.start()
    ring.act("A", "Fangs", "X", dice=[ring.needed("A", "Fangs", "X") - 2, 3])
    miss = last(table, ev.ActionRolled)
    table.do(add_bonus, miss, 1, dice=[])
    assert ring.hp("X") == 50
    table.do(add_bonus, last(table, ev.RollCorrected), 1, dice=[19])
    assert ring.hp("X") == 37 and "= 13 (the dice show 3)" in table.log
    missed, corrected, harm, _ = players_view(ring.fight, table.events, 4).log
    assert missed.startswith("A misses X") and harm.startswith("X takes 13")
    assert corrected == f"Corrected: A, Fangs at X: rolls {miss.event.result.face} and hits."
    for line in (miss, last(table, ev.RollCorrected)):
        with pytest.raises(Refusal, match="already been corrected"):
            table.do(add_bonus, line, 5)


def test_a_restored_concentration_brings_back_what_it_had_summoned(table):
    ring = Ring(table, on_grid=True)
    ring.hero("A", {"Summon Wolves": 1}, at=(3, 3), REF=20)
    ring.foe("X", at=(9, 9))
    ring.start()
    ring.act("A", "Summon Wolves", square=(5, 5))
    order = ring.order
    ring.set_hp("A", 0)
    blow = last(table, ev.HpSet)
    broken = concentration_broken_by(blow, lines(table)[blow.id + 1 :])
    assert ring.order == "A X" != order
    with pytest.raises(Refusal, match="A is down"):
        table.do(take_back, broken)
    table.do(take_back, blow)
    table.do(take_back, broken)
    assert (ring.order, len(ring.entity("A").concentrations)) == (order, 1)


def test_a_restored_concentration_brings_back_its_zone(table):
    table.put(spell("Fog", LeaveZone(radius=1), concentration=True))
    ring = Ring(table, on_grid=True)
    ring.hero("A", {"Fog": 1}, at=(3, 3), REF=20)
    ring.foe("X", at=(15, 15))
    ring.start()
    ring.act("A", "Fog", square=(6, 6))
    zones = ring.fight.encounter.zones
    ring.set_hp("A", 0)
    blow = last(table, ev.HpSet)
    broken = concentration_broken_by(blow, lines(table)[blow.id + 1 :])
    assert zones and not ring.fight.encounter.zones
    table.do(take_back, blow)
    table.do(take_back, broken)
    assert ring.fight.encounter.zones == zones
    ring.set_hp("A", 0)
    assert not ring.fight.encounter.zones


def test_a_parry_and_a_dodge_show_what_they_would_change(table):
    ring = Ring(table)
    ring.hero("A", items=["Longsword"], REF=11)
    ring.foe("X", {"Parry": 1, "Dodge Roll": 1}, ["Longsword"])
    ring.start()
    ring.act("A", "Longsword", "X")
    assert {name: answer_odds(ring.fight, offer) for name, offer in ring.offers.items()} == {
        "X: Dodge Roll": "hit 55% → 45%",
        "X: Parry": "hit 55% → 28%",  # It works half of the time.
    }


@pytest.mark.parametrize(("structure", "attacks"), [("TDGS", 1), ("DiceMob", 2), ("Classic", 2)])
def test_a_group_closes_in_and_those_who_still_can_attack(table, structure, attacks):
    ring = Ring(table, structure, on_grid=True)
    ring.add("goblin x3")
    ring.hero("A", at=(2, 2), REF=5, CON=30)
    ring.set("A", offer_reactions=False)
    for number, square in enumerate([(4, 2), (8, 3), (20, 2)], 1):
        ring.set(f"Goblin {number}", square=square)
    ring.start()
    key = next(
        x.action.key for x in options(ring.fight, ring.who("Goblin 1")) if x.action.use.range == "Melee"
    )
    table.do(UseAction(FIGHT, ring.encounter.active, key, at_nearest=True))
    assert [ring.who(f"Goblin {n}").square[0] for n in (1, 2, 3)] == [3, 3, 10]
    assert sum(isinstance(each, ev.ActionRolled) for each in table.events) == attacks
