"""The limit on a skill's bonus, and bonuses that name a base action of the campaign's own."""

from dataclasses import replace

import pytest

from tdgs_desktop.exchange.abilities.text import abilities_as_text
from tdgs_desktop.printing.text_sheet import text_sheet
from tdgs_desktop.rules.combat.actions.availability import prepare
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.sums import Sum
from tdgs_desktop.rules.core.time import Cooldown, Structure, Timing
from tdgs_desktop.rules.model.effects import DamageBonus, RollBonus, StatBonus
from tdgs_desktop.rules.model.entries import Ability, AbilityType
from tdgs_desktop.rules.model.outcomes import Damage
from tdgs_desktop.rules.model.use import Range, Use
from tdgs_desktop.rules.views.turn_options import main_options
from tdgs_desktop.rules.views.wording import card_of
from tests.exchange.desk import Desk
from tests.ring import Ring

MELEE, RANGED, OWN = (BaseAction.MELEE,), (BaseAction.RANGED,), {"own_actions": ("taunt",)}
TAUNT = Ability(
    id="taunt",
    name="Taunt",
    timing=Timing.ACTION,
    cooldown=Cooldown.SCENE,
    base_action=True,
    use=Use(rolled=True, your_stat=Stat.STR, their_stat=Stat.REF, range=Range.LONG, outcomes=(Damage(),)),
)
SCORN = Ability(
    id="scorn",
    name="Scorn",
    effects=(StatBonus(Stat.STR, 3, **OWN), RollBonus(2, **OWN), DamageBonus("5", **OWN)),
)


def skill(name, *effects, **fields):
    return Ability(id=name, name=name, effects=effects, **fields)


def test_the_limit_is_for_the_whole_skill(table):
    rows = (
        StatBonus(Stat.STR, 4),
        StatBonus(Stat.STR, 4, actions=MELEE),
        RollBonus(3),
        RollBonus(3, actions=MELEE),
    )
    table.put(skill("Greed", *rows), skill("Other", rows[0]), skill("Gift", *rows, type=AbilityType.TRAIT))

    def figures(*names):
        sheet = table.sheet(table.add("+".join(names), dict.fromkeys(names, 1)))
        rolls = (Sum("", sheet.roll_bonuses(*each)).total for each in (MELEE, RANGED))
        return sheet.for_action(*MELEE).total, *rolls

    assert figures("Greed") == (14, 4, 3)
    assert "Greed (at most +4) −4" in str(table.sheet("Greed").for_action(*MELEE))
    assert figures("Greed", "Other") == (18, 4, 3)
    assert figures("Gift") == (18, 6, 3)
    said = [
        x.name for x in table.campaign.entries(Ability) if "at most +4" in str(card_of(table.campaign, x))
    ]
    assert said == ["Greed"]


@pytest.mark.parametrize("structure", Structure)
def test_anyone_can_use_it_and_only_it_takes_its_bonuses(table, structure):
    calm = (StatBonus(Stat.REF, 4, defending=True, **OWN), RollBonus(-1, incoming=True, **OWN))
    table.put(TAUNT, SCORN, skill("Calm", *calm))
    ring = Ring(table, structure)
    ring.hero("Bo", {"Scorn": 1})
    ring.foe("Orc", {"Calm": 1})
    ring.set("Orc", offer_reactions=False)
    ring.start()

    def figures(who, action, target):
        roll = prepare(ring.fight, ring.declare(who, action, target))[1].target_rolls[0]
        check = roll.check
        return check.yours.total, check.modifiers.total, check.theirs.total, roll.payload.damage_text

    assert figures("Bo", "Taunt", "Orc") == (13, 1, 14, "18")
    assert figures("Bo", "Unarmed", "Orc") == figures("Orc", "Taunt", "Bo") == (10, 0, 10, "10")
    assert "only for Taunt" in [each.why_not for each in table.sheet("Bo").apparent(Stat.STR).lines]
    assert [each.action.name for each in main_options(ring.fight, ring.who("Bo"))] == ["Unarmed"]
    ring.act("Bo", "Taunt", "Orc", dice=[15])
    assert ring.hp("Orc") == 32
    with pytest.raises(Refusal, match="Taunt is spent"):
        ring.act("Bo", "Taunt", "Orc")
    paper = " ".join(text_sheet(table.campaign, table.entity("Bo")).split())
    assert "Taunt STR 13 +2 vs REF" in paper
    assert "Taunt 0 of 1 left" in paper


def test_it_and_its_bonuses_come_through_text_and_a_character_file(tmp_path):
    gm = Desk(tmp_path)
    gm.put(TAUNT, SCORN)
    for file in (abilities_as_text(gm.campaign, [TAUNT, SCORN]), gm.export(gm.add("Bo", {"Scorn": 1}))):
        player = Desk(tmp_path, starter=False)
        player.take(file)
        taunt = player.entry(Ability, "Taunt")
        assert taunt.base_action
        assert player.entry(Ability, "Scorn").effects == tuple(
            replace(x, own_actions=(taunt.id,)) for x in SCORN.effects
        )


def test_typed_text_can_name_it(tmp_path):
    gm = Desk(tmp_path)
    gm.put(TAUNT, replace(TAUNT, id="run", name="Cut and Run"))
    text = "NAME: Jeer\nTYPE: Skill\nTIER: 1\nSTAT BONUS: +4 to CHA\nDAMAGE BONUS: 2\nAPPLIES TO: {}"
    (problem,) = gm.problems(text.format("Tuant"))
    assert "line 6" in problem and "“Tuant” is not a base action. Is it Taunt?" in problem
    assert "Sneak is not a base action." in gm.problems(text.format("Sneak"))[0]
    gm.take(text.format('Hide, taunt checks and "Cut and Run"'))
    jeer = gm.entry(Ability, "Jeer")
    assert [(x.actions, set(x.own_actions)) for x in jeer.effects] == [
        ((BaseAction.HIDE,), {"taunt", "run"})
    ] * 2
    assert gm.plan(abilities_as_text(gm.campaign, [jeer])).records == []
    assert "APPLIES TO: Taunt" in abilities_as_text(gm.campaign, [SCORN])
