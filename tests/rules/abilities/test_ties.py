"""What lasts only while its source keeps it up, and Dispel."""

import pytest

from tdgs_desktop.rules.characters.conditions import end_condition
from tdgs_desktop.rules.combat.actions.availability import prepare
from tdgs_desktop.rules.combat.setup.combatants import remove_combatants
from tdgs_desktop.rules.combat.setup.encounters import delete_encounter, reset_encounter
from tdgs_desktop.rules.combat.setup.finishing import end_fight
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Duration, Structure
from tdgs_desktop.rules.model.effects import Immunity, OngoingDamage, Resistance, StatBonus
from tdgs_desktop.rules.model.entity import Entity, Learned, Roster
from tdgs_desktop.rules.model.entries import Condition, Magic
from tdgs_desktop.rules.model.outcomes import Bestow, Inflict, Summon
from tdgs_desktop.rules.model.parts import LeaveZone
from tdgs_desktop.rules.model.use import Range
from tdgs_desktop.rules.sheet.defences import resistance
from tdgs_desktop.rules.views.action_odds import concentration_warning
from tests.cards import EVERY_STRUCTURE, Trial, spell, trait
from tests.ring import FIGHT
from tests.table import Tabletop, place

BOUND = Condition(id="bound", name="Bound", effects=(StatBonus(Stat.STR, -2), OngoingDamage(1)))
BIND = spell("Bind", Inflict("bound"), concentration=True)
FIREPROOF = trait("Fireproof", Resistance("Fire", 25))


def ward(name="Ward", **fields):
    return spell(name, Bestow("Fireproof"), **fields)


@EVERY_STRUCTURE
def test_a_condition_counts_once_and_lasts_until_its_last_source_ends(structure):
    trial = Trial(BIND, foe=[BIND], structure=structure, library=[BOUND])
    trial.hit("Bo", "Other", "Bind", dice=[])
    trial.hit("Foe", "Other", "Bind", dice=[])
    assert (trial.status("Other"), trial.stat("Other", Stat.STR)) == (["Bound"], 8)
    trial.set_hp("Foe", 0)
    assert trial.status("Other") == ["Bound"]
    trial.set_hp("Bo", 0)
    assert trial.status("Other") == []


def test_of_two_sources_the_stronger_counts():
    trial = Trial(library=[BOUND])
    for source, strength in (("Bo", 2), ("Al", 5)):
        trial.afflict("Other", "Bound", source_id=source, strength=strength)
    trial.until("Bo", 2)
    assert trial.lost("Other") == [5]


def test_a_loan_is_kept_for_each_source_and_resistances_from_different_spells_add():
    trial = Trial(ward(concentration=True), ward("Blessing"), foe=[ward()], library=[FIREPROOF])

    def resists():
        return resistance(trial.table.sheet("Al"), "Fire").total

    trial.hit("Bo", "Al", "Ward", dice=[])
    trial.hit("Foe", "Al", "Ward", dice=[])
    assert resists() == 25
    trial.set_hp("Bo", 1)
    assert resists() == 25
    trial.hit("Bo", "Al", "Blessing", dice=[])
    assert resists() == 50


ENDS_A_GRIP = {
    "walking off": lambda x: x.table.do(place, x.who("Bo").id, (5, 14)),
    "letting go": lambda x: x.act("Bo", "Let go of Foe"),
    "being stunned": lambda x: x.afflict("Bo", "Stunned"),
    "leaving": lambda x: x.table.do(remove_combatants, [x.who("Bo").id]),
    "the scene ending": lambda x: x.table.do(end_fight, FIGHT, {}),
    "a reset": lambda x: x.table.do(reset_encounter, FIGHT),
    "deleting the encounter": lambda x: x.table.do(delete_encounter, FIGHT),
}


@EVERY_STRUCTURE
@pytest.mark.parametrize("way", ENDS_A_GRIP)
def test_a_grapple_ends(way, structure):
    trial = Trial(structure=structure)
    trial.act("Bo", "Grapple", "Foe", dice=[15])
    trial.table.do(place, trial.who("Bo").id, (5, 6))
    assert trial.status("Foe") == ["Grappled"]
    ENDS_A_GRIP[way](trial)
    assert trial.table.entity("Foe").conditions == ()


@pytest.mark.parametrize("way", ["the scene ending", "a reset", "deleting the encounter"])
def test_a_creature_that_is_gone_keeps_nothing_up(way):
    witch = Entity(
        id="witch", name="Witch", roster=Roster.BESTIARY, type="Creature", learned=(Learned("Bind"),)
    )
    trial = Trial(library=[BIND, BOUND, witch])
    trial.add("Witch")
    trial.hit("Witch", "Bo", "Bind", dice=[])
    trial.afflict("Bo", "Charmed", source_id=trial.entity("Witch").id, duration=Duration())
    assert trial.status("Bo") == ["Bound", "Charmed"]
    ENDS_A_GRIP[way](trial)
    assert trial.table.entity("Bo").conditions == ()


@pytest.mark.parametrize("way", ["escapes", "dies"])
def test_a_concentration_ends_with_the_last_thing_that_it_kept_up(way):
    trial = Trial(
        BIND,
        spell("Chant", concentration=True, range=Range.SELF),
        structure=Structure.DICEMOB,
        library=[BOUND],
    )
    trial.hit("Bo", "Foe", "Bind", dice=[])
    trial.act("Bo", "Chant", anyway=True)
    if way == "dies":
        trial.set_hp("Foe", 0)
    else:
        trial.table.do(end_condition, "Foe", trial.entity("Foe").conditions[0].id)
    assert [each.name for each in trial.entity("Bo").concentrations] == ["Chant"]


@EVERY_STRUCTURE
@pytest.mark.parametrize("action", ["Unarmed", "Ward"])
@pytest.mark.parametrize("held", [1, 2, 3])
def test_the_warning_names_just_the_concentrations_that_then_end(structure, action, held):
    chants = [spell(f"Chant {n}", concentration=True, range=Range.SELF) for n in range(held)]
    trial = Trial(*chants, ward(concentration=True), structure=structure, library=[FIREPROOF])
    for each in chants:
        trial.act("Bo", each.name, anyway=True)
    trial.until("Bo", 2)
    before = [each.name for each in trial.entity("Bo").concentrations]
    option, _ = prepare(trial.fight, trial.declare("Bo", action, "Foe"))
    warning = concentration_warning(trial.fight, trial.who("Bo").id, option, None)
    trial.act("Bo", action, "Foe")
    trial.until("Bo", 3)
    after = [each.name for each in trial.entity("Bo").concentrations]
    assert [x for x in before if x in warning] == [x for x in before if x not in after]


HOUND = Entity(id="hound", name="Hound", roster=Roster.BESTIARY, type="Creature")


@pytest.mark.parametrize(
    "outcome", [Inflict("bound"), Bestow("Fireproof"), LeaveZone(), Summon("hound")], ids=lambda x: x.kind
)
@pytest.mark.parametrize(("magic", "other"), [(Magic.ARCANE, Magic.DIVINE), (Magic.DIVINE, Magic.ARCANE)])
def test_each_dispel_ends_any_spell_of_its_own_kind(outcome, magic, other):
    trial = Trial(spell("Charm", outcome, magic=magic, concentration=True), library=[BOUND, FIREPROOF, HOUND])
    trial.act("Bo", "Charm", "Other")
    target = "Hound" if isinstance(outcome, Summon) else "Other"
    with pytest.raises(Refusal, match=f"no {other} spell"):
        trial.hit("Foe", target, f"Dispel ({other})", dice=[])
    trial.hit("Foe", target, f"Dispel ({magic})", dice=[2])
    assert trial.entity("Bo").concentrations
    trial.hit("Foe", target, f"Dispel ({magic})")
    assert trial.entity("Bo").concentrations == ()


def test_immunity_to_a_type_covers_a_condition_that_is_wholly_that_damage():
    burning, poisoned = (Tabletop().entry(Condition, name).id for name in ("Burning", "Poisoned"))
    proof = trait("Proof", Immunity("Fire"), Immunity("Poison"))
    trial = Trial(spell("Blight", Inflict(burning), Inflict(poisoned)), foe=[proof])
    trial.act("Bo", "Blight", "Foe")
    assert trial.status("Foe") == ["Poisoned"]
