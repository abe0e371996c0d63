"""What a turn allows and forbids, under every structure."""

from dataclasses import replace

import pytest

from tdgs_desktop.rules.combat.actions.availability import prepare
from tdgs_desktop.rules.commands.combat import Improvise, Ready, ThrowBomb
from tdgs_desktop.rules.commands.using import UseAbility
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import POOLS_OF, Duration, Lasts, Pool, Structure, Timing
from tdgs_desktop.rules.library.editing import save_entry
from tdgs_desktop.rules.model.effects import Entrapment, ExtraAction
from tdgs_desktop.rules.model.encounter import Phase
from tdgs_desktop.rules.model.entity import Learned
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Condition, Item, TraitSource
from tdgs_desktop.rules.model.outcomes import Bestow, Damage
from tdgs_desktop.rules.model.use import Range, Use
from tdgs_desktop.rules.views.aim_preview import preview
from tdgs_desktop.rules.views.turn_options import possible_throwers
from tests.cards import trait
from tests.ring import Ring


@pytest.fixture(params=[(each, on_grid) for each in Structure for on_grid in (True, False)], ids=str)
def ring(table, request):
    return Ring(table, *request.param)


def invent(ring, name, timing, **use):
    trait = {"type": AbilityType.TRAIT, "tier": None, "trait_source": TraitSource.OTHER}
    ring.table.do(save_entry, Ability(id=name, name=name, timing=timing, use=Use(**use), **trait))


def meet(ring, mine=None, theirs=None, items=("Longsword",), at=(3, 5)):
    ring.hero("Ada", mine, items, at=(2, 5), REF=12)
    ring.foe("Orc", theirs, ["Longsword"], at=at)
    ring.start()


def allowed(action, *arguments, **keywords):
    try:
        action(*arguments, **keywords)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("state", ["Paralyzed", "Stunned", "Unconscious", "Gripped"])
def test_one_who_cannot_act_does_not_by_any_route(ring, table, state):
    table.do(save_entry, Condition(id="gripped", name="Gripped", effects=(Entrapment(hold=True),)))
    meet(ring, {"Parry": 1, "Block": 1, "Dodge Roll": 1})
    sword = table.entry(Item, "Longsword").id
    table.do(Ready(ring.who("Ada").id, sword, ""), anyway=True)
    ring.next()
    ring.afflict("Ada", state)
    assert not allowed(ring.act, "Ada", "Longsword", "Orc")
    assert not allowed(table.do, UseAbility("Ada", sword))
    ring.act("Orc", "Longsword", "Ada")
    assert not ring.encounter.pending


def test_the_paralyzed_do_not_throw_a_bomb_on(table):
    ring = Ring(table, on_grid=True)
    meet(ring, items=["Timed Grenade"], at=(7, 5))
    ring.act("Ada", "Timed Grenade", "Orc", dice=[19])
    ring.next()
    (bomb,) = ring.encounter.bombs
    assert possible_throwers(ring.fight, bomb) == [ring.who("Orc")]
    ring.afflict("Orc", "Paralyzed")
    assert possible_throwers(ring.fight, bomb) == []
    with pytest.raises(Refusal, match="Orc is Paralyzed"):
        table.do(ThrowBomb(ring.who("Orc").id, bomb.id, (2, 5)))


def test_the_paralyzed_still_cast_but_do_not_stand_up(ring):
    meet(ring, {"Fire Bolt": 1})
    ring.afflict("Ada", "Prone")
    ring.afflict("Ada", "Paralyzed")
    assert [
        allowed(ring.act, "Ada", *each) for each in (["Stand up"], ["Help", "Orc"], ["Fire Bolt", "Orc"])
    ] == [False, False, True]


def test_an_interrupt_that_deals_damage_hurts_the_attacker_at_any_distance(ring):
    invent(ring, "Rebuke", Timing.INTERRUPT, outcomes=(Damage("5"),))
    meet(ring, theirs={"Rebuke": 1}, items=["Shortbow"], at=(9, 5))
    ring.act("Ada", "Shortbow", "Orc")
    ring.answer("Orc: Rebuke", dice=[2])
    assert (ring.hp("Ada"), ring.hp("Orc")) == (45, 50)


def test_an_instant_is_once_a_round(ring):
    invent(ring, "Shout", Timing.INSTANT, costs=dict.fromkeys(Structure, Pool.FREE))
    meet(ring, {"Shout": 1})
    for number in (1, 2):
        ring.act("Ada", "Shout")
        with pytest.raises(Refusal, match="once a round"):
            ring.act("Ada", "Shout")
        while ring.encounter.round == number:
            ring.next()
        if ring.encounter.phase is Phase.ACTION and ring.active != "Ada":
            ring.next()


@pytest.mark.parametrize(("source", "extra"), [("Time Stop", 3), ("Surge", 1)])
def test_extra_actions_lent_for_a_round_are_given_once(ring, table, source, extra):
    lent = Bestow(table.entry(Ability, "Flurry").id, duration=Duration(Lasts.ROUNDS, 1))
    invent(ring, "Surge", Timing.FREE, outcomes=(lent,))
    meet(ring, {source: 1})
    ring.act("Ada", source)
    if ring.encounter.phase is Phase.INSTANT:
        ring.next()
    main = "Combat" if ring.encounter.structure is Structure.DICEMOB else "Action"
    assert ring.left("Ada")[main] == 1 + extra
    ring.turn_of("Ada")
    assert ring.left("Ada")[main] == 1


@pytest.mark.parametrize("structure", [Structure.DICEMOB, Structure.CLASSIC])
@pytest.mark.parametrize("lent_in", ["Imp", "Ada", "Orc"])  # Before her turn, in it, and after it.
@pytest.mark.parametrize(("rounds", "as_ability"), [(1, False), (2, False), (1, True)])
def test_an_extra_defence_is_spent_once_for_each_round_of_its_loan(
    table, structure, lent_in, rounds, as_ability
):
    ring, pool = Ring(table, structure), Pool.DEFENSIVE if structure is Structure.DICEMOB else Pool.REACTION
    effects, duration = (ExtraAction(pool),), Duration(Lasts.ROUNDS, rounds)
    table.put(Condition(id="alert", name="Alert", effects=effects), trait("Watchful", *effects))
    ring.foe("Imp")
    meet(ring)
    while ring.active != lent_in:
        ring.next()
    if as_ability:
        invent(ring, "Warn", Timing.FREE, range=Range.LONG, outcomes=(Bestow("Watchful", duration=duration),))
        table.put(replace(ring.entity(lent_in), learned=(Learned("Warn"),)))
        ring.act(lent_in, "Warn", "Ada")
    else:
        ring.afflict("Ada", "Alert", duration=duration)
    extras = 0
    for _ in range(15):
        extras += ring.left("Ada")[pool] == 2
        used = ring.who("Ada").used
        ring.set("Ada", used=used | {pool: used.get(pool, 0) + ring.left("Ada")[pool]})
        ring.next()
    assert extras == rounds


def test_a_defence_lent_too_late_to_be_spent_is_there_in_the_next_round(table):
    ring = Ring(table, Structure.DICEMOB)
    table.put(Condition(id="alert", name="Alert", effects=(ExtraAction(Pool.DEFENSIVE),)))
    meet(ring)
    ring.next()
    ring.afflict("Ada", "Alert", duration=Duration(Lasts.ROUNDS, 1))
    ring.turn_of("Ada")
    assert ring.left("Ada")["Defensive"] == 2
    ring.next()
    assert ring.entity("Ada").conditions == ()


def test_a_reaction_lent_on_ones_own_turn_outlasts_it(table):
    ring = Ring(table, Structure.CLASSIC)
    table.do(save_entry, Condition(id="alert", name="Alert", effects=(ExtraAction(Pool.REACTION),)))
    meet(ring)
    ring.afflict("Ada", "Alert", duration=Duration(Lasts.ROUNDS, 1))
    ring.next()
    assert ring.left("Ada")["Reaction"] == 2


@pytest.mark.parametrize("action", ["Fireball", "Firebomb", "Scattergun"])
def test_the_charmed_cannot_catch_the_charmer(ring, action):
    meet(ring, {"Fireball": 1}, items=["Firebomb", "Scattergun"], at=(7, 5))
    ring.foe("Siren", at=(7, 6), REF=1)
    ring.afflict("Ada", "Charmed", source_id="Siren")
    listed = action == "Fireball" and not ring.fight.board
    with pytest.raises(Refusal, match="forbids harming the source"):
        ring.act("Ada", action, "Orc", *["Siren"] * listed, bystanders=(ring.who("Siren").id,))
    ring.set("Siren", square=(7, 15))
    ring.act("Ada", action, "Orc")


def test_the_charmed_do_not_strike_back_at_the_charmer(ring):
    meet(ring, theirs={"Riposte": 1, "Parry": 1})
    ring.afflict("Orc", "Charmed", source_id="Ada")
    ring.act("Ada", "Longsword", "Orc")
    assert ("Orc: Parry" in ring.offers, "Orc: Riposte" in ring.offers) == (True, False)


def test_a_splashed_bystander_may_defend_itself(ring):
    meet(ring, items=["Scattergun"], at=(7, 5))
    ring.foe("Imp", {"Dodge Roll": 1}, at=(6, 6), REF=10)
    ring.act("Ada", "Scattergun", "Orc", bystanders=(ring.who("Imp").id,))
    dodges = ring.encounter.structure is Structure.DICEMOB
    assert set(ring.offers) == {"Imp: Dodge Roll", *["Orc: Dodge", "Imp: Dodge"] * dodges}
    if dodges:
        ring.answer("Imp: Dodge")
        ring.next(dice=[12, 1])  # Without the Dodge's 2, an 11 would splash it.
    else:
        ring.answer("Imp: Dodge Roll", dice=[12, 1])
    assert (ring.hp("Orc") < 50, ring.hp("Imp")) == (True, 50)


def test_something_else_spends_any_pool(ring, table):
    meet(ring)
    start, whole = table.campaign, ring.left("Ada")
    for pool in POOLS_OF[ring.encounter.structure]:
        table.campaign = start
        table.do(Improvise(ring.who("Ada").id, pool, "Treads {water}"))
        assert ring.left("Ada") == whole | ({} if pool is Pool.FREE else {pool: 0})
        assert table.log.endswith(f"Ada: Treads {{water}}.\nCost: {pool}")
    ring.afflict("Ada", "Stunned")
    assert not allowed(table.do, Improvise(ring.who("Ada").id, Pool.FREE, ""))


def test_in_classic_the_action_buys_a_second_reaction_until_the_next_turn(table):
    ring = Ring(table, Structure.CLASSIC)
    meet(ring, {"Parry": 5})
    ring.act("Ada", "Trade for a Reaction")
    assert not allowed(ring.act, "Ada", "Trade for a Reaction")
    ring.next()
    ring.act("Orc", "Longsword", "Ada")
    ring.answer("Ada: Parry", dice=[19])
    ring.act("Orc", "Longsword", "Ada", anyway=True)
    assert list(ring.offers) == ["Ada: Parry"]
    ring.turn_of("Ada")
    ring.act("Ada", "Trade for a Reaction")
    ring.turn_of("Ada")
    assert ring.left("Ada")["Reaction"] == 1


@pytest.mark.parametrize("area", ["Lin4", "Con3", "Lin3w2"])
@pytest.mark.parametrize("at", [(3, 5), (3, 6), (1, 4), (8, 5), (2, 1)])
@pytest.mark.parametrize("thrown", [False, True])
def test_a_line_or_cone_at_range_catches_what_was_clicked(table, area, at, thrown):
    ring = Ring(table, on_grid=True)
    rolled = {"rolled": True, "your_stat": Stat.DEX, "their_stat": Stat.REF, "scatter": thrown}
    invent(ring, "Ray", Timing.ACTION, range=Range.RANGED, area=area, outcomes=(Damage("5"),), **rolled)
    meet(ring, {"Ray": 1}, at=at)
    assert at in preview(prepare(ring.fight, ring.declare("Ada", "Ray", square=at))[1]).area
    ring.act("Ada", "Ray", square=at, dice=[19])
    assert (ring.hp("Orc"), ring.hp("Ada")) == (35, 50)
