"""Conditional, triggered and lasting cards, each written through the editor from its nearest pattern."""

import pytest
from PySide6.QtWidgets import QDialog, QLineEdit

from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Cooldown, Duration, Lasts
from tdgs_desktop.rules.model import effects as fx
from tdgs_desktop.rules.model import outcomes as out
from tdgs_desktop.rules.model import requirements as req
from tdgs_desktop.rules.model.battle_map import Terrain
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entries import Ability, Condition, Item, Race
from tdgs_desktop.rules.model.parts import Aura, Catches, LeaveZone, Moment, Whenever
from tests.drivers import library
from tests.drivers.library import add_part, new_ability, part, type_in

NAME = "My card"


@pytest.fixture
def saved(app):
    """Reads the card as the campaign has it, once the form holds nothing back."""

    def read(kind=Ability, name=NAME):
        assert not library.faults(app)
        return named(app.campaign.entries(kind), name)

    return read


def only_when(app, title, within):
    return add_part(app, "Only when", title, within)


def fill_damage(app, amount, within):
    app.fill(app.find("Damage", QLineEdit, within), amount)


def test_sneak_attack(app, saved):
    new_ability(app, "Skill", NAME)
    bonus = add_part(app, "Add effect", "Damage bonus")
    fill_damage(app, "1d6", bonus)
    only_when(app, "Is flanked", bonus)
    app.choose("Joined by", "or", only_when(app, "Is unaware", bonus))
    tests = (req.IsFlanked(), req.IsUnaware(alternative=True))
    assert saved().effects == (fx.DamageBonus("1d6", only_when=tests),)
    assert "only when the target is flanked or unaware" in library.card_text(app).lower()


def test_turn_undead_spares_one_who_is_warded(app, saved):
    new_ability(app, "Area", NAME)
    damage = part(app, "Damage")
    type_in(app, "Tag", "undead", only_when(app, "Has a tag (undead, dragon…)", damage))
    ward = only_when(app, "Has a condition", damage)
    type_in(app, "Condition", "Invisible", ward)
    app.choose("Test", "lacks the condition", ward)
    tests = (req.HasTag("undead"), req.HasCondition(saved(Condition, "Invisible").id, negated=True))
    assert saved().use.outcomes == (out.Damage("2d6", "Fire", only_when=tests),)


def test_a_bonus_against_dragons_is_led_to_the_tag_that_they_have(app, saved):
    new_ability(app, "Trait", NAME)
    test = only_when(app, "Has a tag (undead, dragon…)", add_part(app, "Add effect", "Roll bonus"))
    type_in(app, "Tag", "Dragons", test)
    assert "Nothing has it. Is it “dragon”?" in app.text(test)


def test_a_base_action_is_not_asked_how_it_is_learned(app):
    new_ability(app, "Base action", NAME)
    assert not {"Tier", "Line"} & library.asked(app)
    assert "Prerequisites" not in app.text(library.editor(app))
    assert [NAME, "Base", "", "Action"] in app.rows("Library entries")


def test_a_defence_that_needs_a_shield(app, saved):
    new_ability(app, "Defence", NAME)
    needed = add_part(app, "Usable only when", "Wields something (weapon, shield…)")
    type_in(app, "Tag", "shield", needed)
    assert (saved().use.only_when, saved().use.outcomes) == ((req.Wields("shield"),), (out.Guard(2),))


def test_aura_of_courage(app, saved):
    new_ability(app, "Aura", NAME)
    app.fill("Bonus", 2)
    type_in(app, "Applies to", "Resist")
    assert saved().effects == (Aura(2, Catches.ALLIES, (fx.RollBonus(2, actions=(BaseAction.RESIST,)),)),)


def test_wall_of_fire(app, saved):
    new_ability(app, "Area", NAME)
    app.choose("Area shape", "Line")
    app.fill("Length", 8)
    app.click("Remove damage")
    app.click("Needs a roll")
    zone = add_part(app, "Add outcome", "Leave a zone")
    burn = add_part(app, "Add outcome on entering", "Damage", zone)
    type_in(app, "Damage type", "Fire", burn)
    app.reopen()
    library.open_entry(app, "Abilities", NAME)
    wall = LeaveZone(Duration(Lasts.ROUNDS, 3), outcomes=(out.Damage("1d6", "Fire"),))
    assert (saved().use.area, saved().use.outcomes) == ("Lin8", (wall,))


def test_sticky_ground_and_a_ward(app, saved):
    new_ability(app, "Spell", NAME)
    zone = add_part(app, "Add outcome", "Leave a zone")
    app.choose("Ground", "Difficult", zone)
    app.choose("Affects", "Allies only", zone)
    app.fill("Radius (squares)", 2, zone)
    add_part(app, "Add effect inside", "Armour", zone)
    ward = LeaveZone(radius=2, catches=Catches.ALLIES, effects=(fx.Armour(10),), terrain=Terrain.DIFFICULT)
    assert saved().use.outcomes == (ward,)


def test_summon_wolves(app, saved):
    new_ability(app, "Summons", NAME)
    assert library.faults(app) == "Choose which creature is meant."
    type_in(app, "Creature", "Wolf")
    app.fill("How many", 2)
    assert saved().use.outcomes == (out.Summon(app.entity("Wolf").id, 2),)
    library.open_entry(app, "Creatures", "Wolf")
    assert [NAME, "Ability"] in app.rows("Used by")


def test_vampiric_strike(app, saved):
    new_ability(app, "Attack", NAME)
    heal = add_part(app, "Add outcome", "Healing")
    app.fill("Percent", 50, heal)
    app.choose("Of", "The damage dealt", heal)
    app.choose("Goes to", "The user", heal)
    assert saved().use.outcomes == (out.Damage("1d6"), out.Heal(50, of_damage=True, on_self=True))


def test_thorns(app, saved):
    new_ability(app, "Trait", NAME)
    trigger = add_part(app, "Add effect", "Whenever…")
    type_in(app, "Hit by means of", "Melee", trigger)
    damage = add_part(app, "Add what happens", "Damage", trigger)
    fill_damage(app, 4, damage)
    assert app.find("Goes to", within=damage).currentText() == "Whoever set it off"
    assert saved().effects == (Whenever(Moment.IS_HIT, (out.Damage("4"),), (BaseAction.MELEE,)),)


def test_a_wand(app, saved):
    library.shelf(app, "Items")
    app.click("New item")
    app.click("Can be used")
    app.choose("Range", "Ranged")
    add_part(app, "Add outcome", "Damage")
    app.fill("Charges", 5)
    app.choose("Recharge", "Day")
    wand = saved(Item, "New item")
    assert (wand.charges, wand.recharge, wand.use.outcomes) == (5, Cooldown.DAY, (out.Damage("1d6"),))


def test_a_cursed_ring(app, saved):
    library.shelf(app, "Items")
    app.click("New item")
    type_in(app, "Equipment slots", "Finger")
    app.click("Cursed")
    app.fill("Name until identified", "Plain ring")
    app.fill("Bonus", -3, add_part(app, "Add effect", "Stat bonus"))
    ring = saved(Item, "New item")
    assert (ring.cursed, ring.plain_name, ring.effects) == (True, "Plain ring", (fx.StatBonus(Stat.STR, -3),))


def test_a_bite_that_transforms_and_its_cure(app, saved):
    new_ability(app, "Natural attack", NAME)
    change = add_part(app, "Add outcome", "Transform")
    type_in(app, "Into the race", "Elf", change)
    app.choose("Resisted with", "CON", change)
    assert saved().use.outcomes[1] == out.Transform(saved(Race, "Elf").id, Stat.CON)
    new_ability(app, "Spell", "My cure")
    add_part(app, "Add outcome", "Transform")
    assert saved(name="My cure").use.outcomes == (out.Transform(None),)


def test_a_boss_with_a_second_phase_whose_condition_is_made_in_place(app, saved):
    new_ability(app, "Trait", NAME)
    aura = add_part(app, "Add effect", "Aura")
    app.choose("Affects", "Enemies only", aura)
    add_part(app, "Add outcome on entering", "Damage", aura)
    phase = add_part(app, "Add effect", "Whenever…")
    app.choose("Moment", "I fall under a share of my HP", phase)
    app.choose("Cooldown", "Scene", phase)
    type_in(app, "Creature", "Skeleton", add_part(app, "Add what happens", "Summon creatures", phase))
    fury = add_part(app, "Add what happens", "Give a condition", phase)
    type_in(app, "Condition", "Last Fury", fury)
    assert library.faults(app) == "No condition is called “Last Fury”."
    app.click("New condition…", fury)
    (dialog,) = app.visible(QDialog)
    add_part(app, "Add effect", "Extra action", dialog)
    app.fill("Description", "Still being typed", dialog, enter=False)
    app.click("Done", dialog)

    made = saved(Condition, "Last Fury")
    assert (made.effects, made.description) == ((fx.ExtraAction(),), "Still being typed")
    second = (out.Summon(app.entity("Skeleton").id, on_self=True), out.Inflict(made.id, on_self=True))
    assert saved().effects == (
        Aura(catches=Catches.ENEMIES, outcomes=(out.Damage("1d6"),)),
        Whenever(Moment.UNDER_HP, second, cooldown=Cooldown.SCENE),
    )
