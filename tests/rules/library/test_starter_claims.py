"""Each starter card that is conditional, triggered or lasting: it works where it says, and only there.

Claims are played under each turn structure, with and without a map, and from the sheet.
"""

from contextlib import nullcontext
from functools import partial

import pytest

from tdgs_desktop.exchange.pack import starter_records
from tdgs_desktop.rules.characters.conditions import end_concentration
from tdgs_desktop.rules.commands.health import SetHp
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Size
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.model.declaration import Flanking
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.rules.model.entries import Entry
from tdgs_desktop.rules.model.outcomes import Summon, TakeItem, Transform
from tdgs_desktop.rules.model.parts import Aura, LeaveZone, Whenever
from tdgs_desktop.rules.validation.problem import parts_of
from tests.rules.library.stage import Stage

PLACES = {f"{x}, {'map' if on_map else 'no map'}": (x, on_map) for x in Structure for on_map in (True, False)}
PLACES["sheet"] = (None, False)
FEW_PLACES = ("DiceMob, map", "sheet")
# These are built from the same parts as a card that is tried everywhere.
ALIKE = ("Animal Handling", "Dragon Lore", "Shield Bash", "Stubborn", "Charmed", "Wolfsbane", "Inferno")
CLAIMS = {}  # By card: the function that tries it.
DAGGER = {"items": ["Dagger"]}  # With STR 10 it deals 12.
DRAGON, UNDEAD = {"tags": ("dragon",)}, {"abilities": {"Undead": 1}}


def claim(*cards):
    return lambda check: CLAIMS.update(dict.fromkeys(cards, check)) or check


def hurt(stage, name, hp):
    stage.table.do(SetHp((name,), str(hp)))


# The card, its action, what its bonus is worth, and what makes it count.
BONUSES = {
    "Dragon Slayer": (BaseAction.MELEE, 4, {"foe": {"race": "Dragon", "size": Size.MEDIUM}}),
    "Animal Handling": (BaseAction.PERSUADE, 4, {"foe": {"tags": ("animal",)}}),
    "Haggle": (BaseAction.PERSUADE, 4, {"ticked": ("you are striking a bargain",)}),
    "Dragon Lore": (BaseAction.RECALL, 4, {"ticked": ("the question is about dragons",)}),
}


@claim(*BONUSES)
def a_bonus_counts_only_where_it_says(new, card):
    action, worth, counts = BONUSES[card]
    stage = new(card, foe=counts.get("foe"))
    assert stage.use("Hero", action, "Foe", ticked=counts.get("ticked", ())).yours.total == 10 + worth
    stat = new(card).use("Hero", action, "Foe").yours
    assert (stat.total, stat.lines[-1].why_not[:9]) == (10, "only when")
    if card == "Dragon Slayer":
        for foe, damage in ((DRAGON, 12 + 4 + 2), (None, 12)):
            (stage := new(card, foe=foe, **DAGGER)).use("Hero", "Dagger", "Foe")
            assert stage.lost("Foe") == damage


@claim("Sneak Attack", "Backstab")
def extra_damage_needs_a_flanked_or_unaware_target(new, card):
    extra, wounds = {"Sneak Attack": (6, []), "Backstab": (20, ["Bleeding"])}[card]
    (stage := new(card, friend={"at": (9, 9)}, **DAGGER)).use("Hero", card, "Foe")
    assert (stage.lost("Foe"), stage.status("Foe")) == (12, [])
    stage = new(card, friend={"at": (7, 5)}, **DAGGER)
    said = {"ticked": ("the target is flanked or unaware",)} if stage.on_sheet else {}
    stage.use("Hero", card, "Foe", flanking=Flanking.NONE if stage.on_map else Flanking.FLANKED, **said)
    assert (stage.lost("Foe"), [each.split()[0] for each in stage.status("Foe")]) == (12 + extra, wounds)
    (stage := new(card, friend={"at": (9, 9)}, **DAGGER)).afflict("Foe", "Blinded")
    stage.use("Hero", card, "Foe")
    assert stage.lost("Foe") == 12 + extra


@claim("Assassinate")
def only_the_unaware_can_be_assassinated(new, card):
    stage = new(card, **DAGGER)
    with pytest.raises(Refusal, match="only when the target is unaware"):
        stage.use("Hero", card, "Foe")
    stage.afflict("Hero", "Invisible")
    stage.use("Hero", card, "Foe")
    assert stage.lost("Foe") == 12 + 60


@claim("Turn Undead")
def it_touches_only_the_undead(new, card):
    for foe, result in ((UNDEAD, (32, ["Frightened"])), ({"like": "Bandit"}, (0, []))):
        stage = new(card, foe=foe, friend=UNDEAD)
        # Off the map the GM names who is caught, and is told if that is nobody.
        with pytest.raises(Refusal, match="undead") if not (result[0] or stage.on_map) else nullcontext():
            stage.use("Hero", card, *["Foe", "Friend"] * (not stage.on_map))
        assert (stage.lost("Foe"), [each.split()[0] for each in stage.status("Foe")]) == result
        assert stage.lost("Friend") == 0


@claim("Shield Use")
def it_needs_a_shield(new, card):
    for items, defence in ((["Tower Shield"], 14), (["Round Shield"], 15), (["Iron Helm"], 10)):
        assert new(card, items=items).use("Foe", "Unarmed", "Hero").theirs.total == defence


@claim("Shield Bash")
def a_bash_needs_a_shield(new, card):
    with pytest.raises(Refusal, match="shield"):
        new(card).use("Hero", card, "Foe")
    (stage := new(card, items=["Round Shield"])).use("Hero", card, "Foe")
    assert stage.lost("Foe") == 14


@claim("Parry")
def it_needs_a_weapon(new, card):
    for items, damage in ((["Dagger"], 0), (["Tower Shield"], 1), ([], 10)):
        (stage := new(card, items=items)).use("Foe", "Unarmed", "Hero", answer="Hero: Parry")
        # Nobody is asked to answer an action from the sheet.
        assert stage.lost("Hero") == (damage or 10 * stage.on_sheet)


@claim("Pickpocket")
def it_takes_what_is_not_held_and_is_no_help_in_hiding(new, card):
    stage = new(card, foe={"items": ["Dagger", "Rope"]})
    assert stage.use("Hero", card, "Foe").yours.total == 14
    assert [[item.name for _, item in stage.table.sheet(x).gear] for x in ("Hero", "Foe")] == [
        ["Rope"],
        ["Dagger"],
    ]
    assert stage.use("Hero", BaseAction.HIDE, "Foe").yours.total == 10


@claim("Cowardly", "Stubborn")
def it_counts_against_its_own_condition(new, card):
    foe = {"abilities": {"Beguile": 1, "Sleep": 1}}
    edge = {
        action: new(card, foe=foe).use("Foe", action, "Hero").advantage for action in ("Beguile", "Sleep")
    }
    assert edge == {"Beguile": -4 * (card == "Stubborn"), "Sleep": 0}
    if card == "Cowardly":
        stage = new(card, foe=foe)
        fleeing = ("for Hero, the coward is running away",)
        assert [stage.use("Foe", "Unarmed", "Hero", ticked=x).theirs.total for x in (fleeing, ())] == [12, 10]
        if not stage.on_sheet:  # The sheet has only the bare roll.
            assert [new(*x).use("Foe", "Intimidate", "Hero").advantage for x in ([card], [])] == [2, 0]


@claim("Frightened", "Charmed", "Coiled")
def it_ends_when_its_source_falls(new, card):
    (stage := new()).afflict("Hero", card, source_id="Foe")
    hurt(stage, "Friend", 0)
    assert stage.status("Hero") == [card]
    hurt(stage, "Foe", 0)
    assert stage.status("Hero") == []


@claim("Vampiric Strike")
def the_user_heals_half_of_what_gets_through(new, card):
    for armour, dealt in (([], 22), (["Full Plate"], 11)):
        hurt(stage := new(card, foe={"items": armour}, **DAGGER), "Hero", 100)
        stage.use("Hero", card, "Foe")
        assert (stage.lost("Foe"), stage.hp("Hero")) == (dealt, 100 + dealt // 2)


@claim("Thorns")
def whoever_hits_in_melee_takes_4(new, card):
    foe = {"items": ["Dagger", "Sling"], "abilities": {card: 1}}
    for weapon, face, damage in (("Dagger", 15, (12, 4)), ("Dagger", 5, (0, 0)), ("Sling", 15, (11, 0))):
        (stage := new(card, foe=foe)).dice.face = face
        stage.use("Foe", weapon, "Hero")
        assert (stage.lost("Hero"), stage.lost("Foe"), stage.entity("Hero").prompts) == (*damage, ())


@claim("Werewolf's Bite", "Wolfsbane")
def a_failed_save_transforms_and_wolfsbane_reverses_it(new, card):
    for race, constitution, becomes in (
        ("Elf", 10, "Werewolf"),
        ("Elf", 40, "Elf"),
        ("Dragon", 10, "Dragon"),
    ):
        foe = {"like": "Werewolf"}
        stage = new(race=race, size=Size.MEDIUM, CON=constitution, foe=foe, friend={"items": ["Wolfsbane"]})
        stats = stage.entity("Hero").stats
        stage.use("Foe", "Werewolf's Bite", "Hero")
        assert stage.table.sheet("Hero").race.name == becomes
        if becomes == race:
            with pytest.raises(Refusal, match="werewolf"):
                stage.use("Friend", "Wolfsbane", "Hero")
        else:
            stage.use("Friend", "Wolfsbane", "Hero")
        assert (stage.table.sheet("Hero").race.name, stage.entity("Hero").stats) == (race, stats)


@claim("Aura of Courage", "Grave Chill")
def an_aura_is_for_one_side_within_2_squares(new, card):
    worth = {
        "Aura of Courage": {"Hero": 2, "Friend": 2, "Foe": 0},
        "Grave Chill": {"Hero": 0, "Friend": 0, "Foe": -2},
    }
    for name, bonus in worth[card].items():
        stage = new(card)
        if not (stage.on_sheet or stage.on_map):
            stage.go(name, None, card, inside=True)
        reached = name == "Hero" or not stage.on_sheet
        assert stage.use(name, BaseAction.RECALL).modifiers.total == bonus * reached
        if bonus and name != "Hero" and reached:
            stage.turn_of(name, 2)
            stage.go(name, (8, 8), card, inside=False)
            assert stage.table.sheet(name).roll_bonuses(None) == ()


@claim("Wall of Fire")
def it_burns_those_who_enter_for_3_rounds(new, card):
    stage = new(card, foe={"at": (8, 4)})
    if stage.on_sheet:  # With no fight to last in, it strikes once.
        stage.use("Hero", card, "Foe")
        assert stage.lost("Foe") == 4
        return
    stage.use("Hero", card, **{"square": (7, 5)} if stage.on_map else {})
    assert stage.lost("Foe") == 0
    stage.go("Foe", (8, 5), card, inside=True)
    assert stage.lost("Foe") == 4
    stage.turn_of("Friend", 5)
    assert (stage.lost("Foe"), stage.lost("Friend"), stage.encounter.zones) == (3 * 4, 0, ())


@claim("Web")
def the_ground_stays_sticky(new, card):
    stage = new(card, foe={"at": (9, 5)}, friend={"at": (7, 7)}, INT=30)
    stage.use("Hero", card, "Foe")
    assert (stage.status("Foe"), stage.status("Friend")) == (["Entrapped"], [])
    if not stage.on_sheet:
        stage.turn_of("Friend", 2)
        stage.go("Friend", (8, 6), card, inside=True)
        assert (stage.status("Foe"), stage.status("Friend")) == (["Entrapped"], ["Entrapped"])


@claim("Inferno")
def the_ground_burns_on(new, card):
    (stage := new(card, foe={"at": (12, 5)})).use("Hero", card, "Foe")
    assert stage.lost("Foe") == 10 + 6
    if not stage.on_sheet:
        stage.turn_of("Foe")
        assert (stage.lost("Foe"), stage.lost("Hero")) == (10 + 6 + 1, 0)


@claim("Sanctuary")
def a_ward_that_one_can_walk_out_of(new, card):
    stage = new(card, foe={"items": ["Sling"]})
    hurt(stage, "Friend", 100)
    hurt(stage, "Foe", 100)
    stage.use("Hero", card, *["Friend", "Foe"] * (not stage.on_map))
    if stage.on_sheet:
        assert "Sanctuary" in stage.table.log
        return
    stage.dice.face = 2
    assert "Target’s Sanctuary −6" in stage.use("Foe", "Sling", "Friend").modifiers.working
    stage.turn_of("Friend", 2)
    assert (stage.hp("Friend"), stage.hp("Foe")) == (120, 100)
    stage.go("Friend", (5, 9), card, inside=False)
    assert "Sanctuary" not in stage.use("Foe", "Sling", "Friend").modifiers.working
    assert (stage.encounter.round, stage.hp("Friend")) == (3, 120)


SUMMONS = {
    "Summon Wolves": ["Wolf 1", "Wolf 2"],
    "Animal Companion": ["Hound"],
    "Call the Barrow Guard": ["Skeleton 1", "Skeleton 2"],
}


@claim(*SUMMONS)
def the_summoned_act_after_their_summoner_from_the_next_round(new, card):
    stage, names = new(card), SUMMONS[card]
    stage.use("Hero", card, **{"square": (3, 5)} if stage.on_map else {})
    assert names[0].split()[0] in stage.table.log
    assert stage.summoned == [(name, Side.PARTY) for name in names if not stage.on_sheet]
    if not stage.on_sheet:
        stage.turn_of(names[0])
        assert (stage.encounter.round, stage.active) == (2, " ".join(names))
        assert f"Hero {stage.active}" in stage.order
        stage.table.do(end_concentration, "Hero")
        assert bool(stage.summoned) != (card == "Summon Wolves")


@claim("Last Fury")
def the_boss_enters_its_second_phase_under_half_and_once(new, card):
    stage = new(foe={"like": "Barrow King"}, STR=40)
    hurt(stage, "Foe", 120)
    stage.use("Hero", "Unarmed", "Foe")
    assert (stage.hp("Foe"), stage.status("Foe")) == (92, [])
    stage.use("Hero", "Unarmed", "Foe")
    assert (stage.hp("Foe"), stage.status("Foe")) == (64, ["Enraged"])
    stage.table.do(lambda draft: draft.change_entity("Foe", hp=92, conditions=()))
    stage.use("Hero", "Unarmed", "Foe")
    assert (stage.hp("Foe"), stage.status("Foe")) == (64, [])


@pytest.mark.parametrize(
    ("card", "place"), [(card, x) for card in CLAIMS for x in (FEW_PLACES if card in ALIKE else PLACES)]
)
def test_a_card_does_what_it_claims(card, place):
    CLAIMS[card](partial(Stage, *PLACES[place]), card)


def test_every_such_card_has_a_claim():
    lasting = Aura | LeaveZone | Whenever | Summon | Transform | TakeItem
    cards = {
        entry.name
        for entry in starter_records()
        for _, part in parts_of(entry)
        if isinstance(entry, Entry) and (isinstance(part, lasting) or getattr(part, "only_when", ()))
    }
    assert cards <= CLAIMS.keys()


def test_fear_counts_while_its_source_is_seen_or_when_none_is_named():
    for source, unseen, penalty in (("Foe", False, -2), ("Foe", True, 0), (None, True, -2)):
        (stage := Stage(Structure.TDGS, True)).afflict("Hero", "Frightened", source_id=source)
        if unseen:
            stage.afflict("Foe", "Invisible")
        assert stage.use("Hero", BaseAction.RECALL).modifiers.total == penalty


def test_a_coward_is_worse_at_a_save_against_fear():
    stage = Stage(Structure.CLASSIC, True, "Cowardly", foe={"abilities": {"Frightening Presence": 1}})
    stage.dice.face = 12
    stage.use("Foe", "Frightening Presence")
    assert (stage.status("Hero"), stage.status("Friend")) == (["Frightened"], [])


def test_a_tentacle_lets_go_when_the_kraken_cannot_act():
    stage = Stage(Structure.TDGS, True, foe={"like": "Kraken"})
    stage.use("Foe", "Tentacle", "Hero")
    assert stage.status("Hero") == ["Coiled"]
    stage.afflict("Foe", "Stunned")
    assert stage.status("Hero") == []
