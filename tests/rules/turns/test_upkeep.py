from dataclasses import replace

import pytest

from tdgs_desktop.rules.characters.health import deal_damage, set_hp
from tdgs_desktop.rules.characters.rests import long_rest, short_rest
from tdgs_desktop.rules.combat.setup.finishing import end_fight
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Cooldown, Duration, Lasts, Timing
from tdgs_desktop.rules.model.damage import DamageRoll
from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.rules.model.outcomes import Bestow
from tdgs_desktop.rules.model.use import Use
from tests.ring import FIGHT, Ring


def rounds(count):
    return Duration(Lasts.ROUNDS, count)


@pytest.fixture
def ring(table):
    ring = Ring(table)
    ring.hero("Fast", items=["Full Plate"], REF=14)
    ring.foe("Slow")
    ring.start()
    return ring


def test_a_one_round_stun_costs_a_faster_creature_its_next_turn(ring):
    ring.next()
    ring.afflict("Fast", "Stunned", duration=rounds(1))
    ring.next(2)
    assert ring.active == "Fast"
    with pytest.raises(Refusal, match="Fast is Stunned"):
        ring.act("Fast", "Unarmed", "Slow")
    ring.next()
    assert ring.status("Fast") == []


def test_the_turn_in_which_it_was_applied_does_not_count(ring):
    ring.afflict("Fast", "Protected", duration=rounds(1))
    ring.next(2)
    assert ring.status("Fast") == ["Protected"]
    ring.next()
    assert ring.status("Fast") == []


def test_bleeds_add_up_skip_armour_and_count_their_pulses(ring):
    ring.afflict("Fast", "Bleeding", duration=rounds(2), strength=3)
    ring.afflict("Fast", "Bleeding", duration=rounds(1), strength=4)
    ring.next(6)
    assert (ring.hp("Fast"), ring.status("Fast")) == (50 - 7 - 3, [])


def test_reapplying_keeps_the_longer_duration_and_the_stronger_value(ring, table):
    table.do(set_hp, "Slow", 10)
    ring.afflict("Slow", "Regenerating", duration=rounds(3), strength=10)
    ring.afflict("Slow", "Regenerating", duration=rounds(1), strength=20)
    ring.next(8)
    assert ring.hp("Slow") == 40


def test_two_poisons_add_their_damage_but_weaken_once(ring, table):
    for cause in ("Adder", "Nightshade"):
        ring.afflict("Slow", "Poisoned", strength=2)
        *others, new = ring.entity("Slow").conditions
        table.put(replace(ring.entity("Slow"), conditions=(*others, replace(new, cause=cause))))
    ring.next(2)
    assert ring.hp("Slow") == 46
    assert table.sheet("Slow").apparent(Stat.STR).total == 8


def test_the_fire_immune_cannot_be_set_burning(ring):
    ring.foe("Salamander", {"Fire Immunity": 1})
    with pytest.raises(Refusal, match="immune"):
        ring.afflict("Salamander", "Burning")


def test_relentless_stays_up_for_one_more_turn(ring, table):
    ring.foe("Orc", {"Relentless": 1}, REF=5)
    table.do(deal_damage, "Orc", DamageRoll({"": 49}))
    ring.next(2)
    assert ring.active == "Orc"
    ring.next()
    assert ring.status("Orc") == ["Knocked out"]


def test_a_lent_ability_wears_off(ring, table):
    gift = Bestow(table.entry(Ability, "Darkvision").id, duration=rounds(1))
    table.put(Ability(id="eyes", name="Eyes", timing=Timing.FREE, use=Use(outcomes=(gift,))))
    ring.hero("Seer", {"Eyes": 1}, REF=1)
    ring.next(2)
    ring.act("Seer", "Eyes")
    ring.next(3)
    assert gift.ability_id in table.sheet("Seer").held
    ring.next()
    assert gift.ability_id not in table.sheet("Seer").held


def test_each_cooldown_returns_at_its_own_time_and_no_other(table):
    ring, cooldowns = Ring(table), (Cooldown.ROUND, Cooldown.SCENE, Cooldown.DAY)
    table.put(*(Ability(id=each, name=each, timing=Timing.FREE, cooldown=each) for each in cooldowns))
    ring.hero("A", dict.fromkeys(cooldowns, 1), REF=12)
    ring.foe("B")
    ring.start()
    for each in cooldowns:
        ring.act("A", each)
    with pytest.raises(Refusal, match="returns after a long rest"):
        ring.act("A", "Day")
    ring.next()
    assert set(ring.entity("A").spent) == {"Round", "Scene", "Day"}
    ring.next()
    table.do(short_rest, "A")
    assert set(ring.entity("A").spent) == {"Scene", "Day"}
    table.do(end_fight, FIGHT, {})
    assert set(ring.entity("A").spent) == {"Day"}
    table.do(long_rest, "A")
    assert not ring.entity("A").spent
