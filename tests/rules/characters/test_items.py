"""Charges, curses, unidentified items, and what travels with an item."""

from dataclasses import replace

import pytest

from tdgs_desktop.printing.text_sheet import text_sheet
from tdgs_desktop.rules.characters import possessions as own
from tdgs_desktop.rules.characters.cooldowns import action_uses
from tdgs_desktop.rules.characters.editing import fresh
from tdgs_desktop.rules.characters.health import deal_damage
from tdgs_desktop.rules.characters.transformation import transform
from tdgs_desktop.rules.combat.setup.finishing import end_fight
from tdgs_desktop.rules.commands.abilities import SpendUse
from tdgs_desktop.rules.commands.characters import TakeRest
from tdgs_desktop.rules.commands.equipment import AcquireItem, SetEquipped, UseUpItem
from tdgs_desktop.rules.commands.possessions import (
    DropItem,
    GiveItem,
    IdentifyItem,
    PackItem,
    SetCharges,
    SetQuantity,
)
from tdgs_desktop.rules.commands.using import UseAbility
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Cooldown, Duration, Lasts, Structure, Timing
from tdgs_desktop.rules.model.campaign import STASH_ID
from tdgs_desktop.rules.model.damage import DamageRoll
from tdgs_desktop.rules.model.effects import Regeneration
from tdgs_desktop.rules.model.entries import Ability, Item, Race
from tdgs_desktop.rules.model.outcomes import Damage, TakeItem
from tdgs_desktop.rules.model.parts import Moment, Whenever
from tdgs_desktop.rules.model.use import Range, Use
from tdgs_desktop.rules.party import activities
from tdgs_desktop.rules.sheet.actions import actions_of
from tdgs_desktop.rules.sheet.defences import pools
from tdgs_desktop.rules.validation import problems
from tdgs_desktop.rules.views.players.mirror import Odds
from tdgs_desktop.rules.views.players.replay import replay_of
from tdgs_desktop.rules.views.players.view import players_view
from tdgs_desktop.rules.views.wording import summary_of
from tests.ring import FIGHT, Ring

WAND, RING = "Wand of Sparks", "Ring of Weakness"


def change(table, name, **fields):
    table.put(item := replace(table.entry(Item, name), **fields))
    return item


def charges(table, who):
    return action_uses(table.entity(who), actions_of(table.sheet(who))[table.entry(Item, WAND).id])


def zap(table, who, times=1, anyway=False):
    for _ in range(times):
        table.do(UseAbility(who, table.entry(Item, WAND).id, None), anyway=anyway)


def hand(table, giver, taker):
    """Hands over the giver's newest thing, and has a character equip it."""
    table.do(GiveItem(giver, own.holder_of(table.campaign, giver).possessions[-1].id, taker))
    if taker != STASH_ID:
        table.do(SetEquipped(taker, table.entity(taker).possessions[-1].id, True))


@pytest.mark.parametrize("structure", Structure)
def test_a_wand_spends_a_charge_hit_or_miss_and_then_refuses(table, structure):
    ring = Ring(table, structure)
    ring.hero("Bo", items=[WAND])
    ring.foe("Orc", CON=40)
    ring.set("Orc", offer_reactions=False)
    table.do(SetCharges("Bo", f"Bo/{WAND}", 2))
    ring.start()
    ring.act("Bo", WAND, "Orc", dice=[15, 7])
    assert (charges(table, "Bo"), ring.hp("Orc")) == ((1, 5), 200 - 10 - 7)
    ring.act("Bo", WAND, "Orc", dice=[2, 7], anyway=True)
    with pytest.raises(Refusal, match=r"no charges left\. They return after a long rest"):
        ring.act("Bo", WAND, "Orc")


@pytest.mark.parametrize(
    ("recharge", "after", "words"),
    [
        (Cooldown.SCENE, [0, 5, 5], "back when the scene ends"),
        (Cooldown.DAY, [0, 0, 5], "back after a long rest"),
        (Cooldown.NONE, [0, 0, 0], "never regained"),
    ],
)
def test_charges_return_on_their_own_cooldown(table, recharge, after, words):
    assert summary_of(table.campaign, change(table, WAND, recharge=recharge)).endswith(f"5 charges, {words}.")
    zap(table, table.add("Bo", items=[WAND]), 5)
    zap(table, "Bo", anyway=True)
    assert f"{after[-1]} of 5 left" in text_sheet(table.campaign, fresh(table.campaign, table.entity("Bo")))
    for kind, left in zip(("short", "scene", "long"), after, strict=True):
        table.do(TakeRest("Bo", kind))
        assert charges(table, "Bo") == (left, 5)


def test_each_of_a_stack_has_its_own_charges(table):
    wand = change(table, WAND, slots={})
    table.do(AcquireItem(table.add("Bo"), wand.id, 2))
    zap(table, "Bo", 6)
    table.do(AcquireItem("Bo", wand.id))
    assert (charges(table, "Bo"), [x.quantity for x in table.entity("Bo").possessions]) == (
        (9, 15),
        [1, 1, 1],
    )
    for each in table.entity("Bo").possessions[1:]:
        table.do(DropItem("Bo", each.id))
    table.do(SetQuantity("Bo", table.entity("Bo").possessions[0].id, 2))
    zap(table, "Bo")
    assert charges(table, "Bo") == (4, 10)


def test_charges_travel_and_return_in_the_stash(table):
    zap(table, table.add("Bo", items=[WAND]), 3)
    hand(table, "Bo", STASH_ID)
    table.do(activities.end_party_scene)
    hand(table, STASH_ID, table.add("Al"))
    assert (charges(table, "Al"), table.entity("Bo").spent, table.campaign.stash.spent) == ((2, 5), {}, {})
    hand(table, "Al", STASH_ID)
    table.do(activities.party_long_rest)
    hand(table, STASH_ID, "Bo")
    assert charges(table, "Bo") == (5, 5)


def test_a_drained_shield_stays_drained_until_the_scene_ends(table):
    table.do(deal_damage, table.add("Bo", items=["Tower Shield"]), DamageRoll({"": 70}))
    table.do(own.add_item, STASH_ID, table.entry(Item, "Tower Shield").id)
    hand(table, "Bo", STASH_ID)
    hand(table, STASH_ID, table.add("Al"))
    assert [each.left for each in pools(table.sheet("Al"), table.entity("Al"))] == [30]
    table.do(SetEquipped("Al", table.entity("Al").possessions[0].id, False))
    table.do(activities.end_party_scene)
    assert table.entity("Al").drained == {}


def test_a_triggers_cooldown_travels(table):
    thorns = Whenever(Moment.IS_HIT, (Damage("4"),), cooldown=Cooldown.DAY)
    change(table, "Ring of Protection", effects=(thorns,))
    ring = Ring(table)
    ring.foe("Orc", REF=20)
    for name in ("Bo", "Al"):
        ring.hero(name, items=["Ring of Protection"] * (name == "Bo"))
    ring.start()
    ring.act("Orc", "Unarmed", "Bo", dice=[15])
    hand(table, "Bo", STASH_ID)
    hand(table, STASH_ID, "Al")
    ring.act("Orc", "Unarmed", "Al", dice=[15], anyway=True)
    assert (ring.hp("Orc"), ring.hp("Al"), table.entity("Bo").fired) == (46, 40, {})


def test_a_cursed_weapon_cannot_be_taken(table):
    change(table, "Dagger", cursed=True)
    use = Use(range=Range.MELEE, outcomes=(TakeItem(weapon=True),))
    table.put(Ability(id="grab", name="Grab", timing=Timing.ACTION, use=use))
    table.do(UseAbility(table.add("Al", {"Grab": 1}), "grab", table.add("Bo", items=["Dagger"])))
    assert (table.entity("Al").possessions, len(table.entity("Bo").possessions)) == ((), 1)


def test_a_container_carries_what_is_spent_inside_it(table):
    zap(table, table.add("Bo", items=[WAND, "Backpack"]))
    table.do(PackItem("Bo", f"Bo/{WAND}", "Bo/Backpack"))
    table.do(GiveItem("Bo", "Bo/Backpack", table.add("Al")))
    table.do(SetEquipped("Al", table.entity("Al").possessions[-1].id, True))
    assert charges(table, "Al") == (4, 5)


def test_the_uses_of_a_granted_ability_travel_but_never_spend_one_that_is_known(table):
    ray = table.entry(Ability, "Frost Ray").id
    table.do(SpendUse(table.add("Bo", items=["Wand of Frost"]), ray))
    hand(table, "Bo", table.add("Al"))
    assert (table.entity("Bo").spent, table.entity("Al").spent) == ({}, {ray: 1})
    hand(table, "Al", table.add("Mage", {"Frost Ray": 1}))
    assert (table.entity("Al").spent, table.entity("Mage").spent) == ({ray: 1}, {})


@pytest.mark.parametrize(
    "command",
    [
        SetEquipped("Bo", f"Bo/{RING}", False),
        DropItem("Bo", f"Bo/{RING}"),
        UseUpItem("Bo", f"Bo/{RING}"),
        GiveItem("Bo", f"Bo/{RING}", STASH_ID),
        PackItem("Bo", f"Bo/{RING}", "Bo/Backpack"),
        SetEquipped("Bo", "other", True),
    ],
)
def test_a_cursed_ring_comes_off_only_on_the_gms_word(table, command):
    table.add("Bo", items=[RING, "Backpack", "Ring of Protection"], lost_slots={"Finger": 9})
    *worn, other = table.entity("Bo").possessions
    table.put(replace(table.entity("Bo"), possessions=(*worn, replace(other, id="other", equipped=False))))
    assert table.sheet("Bo").apparent(Stat.STR).total == 7
    with pytest.raises(Refusal, match="Silver Ring is cursed, and will not come off Bo"):
        table.do(command)
    table.do(command, anyway=True)
    assert table.sheet("Bo").apparent(Stat.STR).total == 10


def test_a_swap_and_a_new_shape_leave_a_curse_on(table):
    table.add("Bo", items=[RING, "Ring of Protection"], lost_slots={"Finger": 8})
    table.do(own.add_item, "Bo", table.entry(Item, "Ring of Protection").id)
    table.do(SetEquipped("Bo", table.entity("Bo").possessions[-1].id, True))
    table.put(Race(id="slug", name="Slug", slots={}))
    table.do(transform, "Bo", "slug")
    assert [each.id for each in table.entity("Bo").possessions if each.equipped] == [f"Bo/{RING}"]


@pytest.mark.parametrize("actions", [0, 3])
def test_in_a_fight_a_curse_is_refused_at_once_and_lets_go_of_the_dead(table, actions):
    change(table, RING, equip_actions=actions)
    ring = Ring(table)
    ring.hero("Bo", items=[RING])
    ring.foe("Orc")
    ring.start()
    with pytest.raises(Refusal, match="will not come off"):
        ring.act("Bo", "Put away Silver Ring")
    ring.set_hp("Bo", 0)
    table.do(GiveItem("Bo", f"Bo/{RING}", STASH_ID))
    assert table.entity("Bo").possessions == ()


def test_players_see_only_the_plain_name_until_it_is_identified(table):
    wand = change(table, WAND, plain_name="Twig", effects=(Regeneration(),))
    ring = Ring(table)
    ring.hero("Bo", items=[WAND, RING])
    ring.foe("Orc")
    ring.set_hp("Bo", 20)
    ring.start()
    ring.act("Bo", "Twig", "Orc", dice=[15, 7])

    def seen():
        view = players_view(ring.fight, table.events)
        rolls = replay_of(ring.fight, view, view, table.events, Odds.FIGURES).rolls
        log = "\n".join((*view.log, *(f"{each.name} at {each.target}" for each in rolls)))
        return log, " ".join(text_sheet(table.campaign, table.entity("Bo")).split())

    log, paper = seen()
    assert "Twig at Orc" in log
    assert "HP from Twig" in log
    assert "Silver Ring (Equipped" in paper
    for secret in ("Sparks", "Weakness", "Cursed", "charges", "Lightning", wand.description):
        assert secret not in log + paper
    table.do(IdentifyItem("Bo", f"Bo/{WAND}"))
    log, paper = seen()
    assert "Twig is identified: Wand of Sparks." in log
    assert "Wand of Sparks 4 of 5 left" in paper
    with pytest.raises(Refusal, match="already known"):
        table.do(IdentifyItem("Bo", f"Bo/{WAND}"))


@pytest.mark.parametrize(
    ("name", "fields", "message"),
    [
        (RING, {"charges": 1}, "Only a usable item"),
        (RING, {"recharge": Cooldown.DAY}, "no charges to regain"),
        (RING, {"slots": {}}, "with a slot"),
        (WAND, {"consumable": True}, "has no charges"),
        (WAND, {"charges": -1}, "0 to 999"),
    ],
)
def test_what_could_not_work_is_a_problem(table, name, fields, message):
    assert message in str(problems(table.campaign, replace(table.entry(Item, name), **fields)))


@pytest.mark.parametrize(
    "end", [lambda draft: end_fight(draft, FIGHT, {}), activities.end_party_scene, activities.party_long_rest]
)
def test_the_dead_lose_what_the_scene_takes_from_the_living(table, end):
    ring = Ring(table)
    ring.hero("Bo")
    ring.hero("Al")
    ring.start()
    for name in ("Bo", "Al"):
        ring.afflict(name, "Blinded", duration=Duration(Lasts.SCENE))
    ring.set_hp("Bo", 0)
    assert table.entity("Bo").conditions
    table.do(end, anyway=True)
    assert (table.entity("Bo").conditions, table.entity("Al").conditions, ring.hp("Bo")) == ((), (), 0)
