"""Today's tactics against release 1's, with the same creatures on both sides."""

from dataclasses import replace
from itertools import count
from random import Random
from unittest.mock import patch

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.turns.acting import advance
from tdgs_desktop.rules.combat.turns.rounds import instant_users
from tdgs_desktop.rules.core.rolling import Dice
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.forecast import tactics
from tdgs_desktop.rules.forecast.scenario import scenario_of
from tdgs_desktop.rules.model.encounter import Phase, Side
from tests.benchmarks import old_tactics
from tests.benchmarks.figure import Plain
from tests.ring import FIGHT, Ring
from tests.table import Tabletop

LINE_UPS = (
    ("Bandit", "Bandit", "Highwayman", "Cultist"),
    ("Goblin", "Goblin", "Kobold Sapper", "Orc Raider"),
    ("Town Guard", "Town Guard", "Hedge Wizard", "Cultist"),
    ("Ogre", "Giant Spider", "Wolf", "Pixie"),
    ("Barrow King", "Skeleton", "Zombie"),
    ("Knight", "Rogue", "Mage", "Priest"),
    ("Knight", "Ranger", "Enchanter"),
)
HEROES = {
    "Knight": (
        {"Power Strike": 3, "Cleave": 2, "Parry": 2, "Battle Cry": 1},
        ["Longsword", "Chain Mail", "Potion of Speed"],
        {"STR": 14, "CON": 14},
    ),
    "Rogue": (
        {"Sneak Attack": 3, "Backstab": 2, "Shadow Step": 1},
        ["Rapier", "Leather Armour", "Flash Powder"],
        {"DEX": 15, "CON": 11, "REF": 13},
    ),
    "Mage": ({"Fire Bolt": 1, "Flame Burst": 1, "Arcane Shield": 1, "Haste": 1}, [], {"INT": 15}),
    "Priest": ({"Smite": 1, "Heal": 1, "Bless": 1, "Protection": 1}, ["Mace"], {"WIS": 14, "CON": 12}),
    "Ranger": (
        {"Archery": 4, "Called Shot": 2, "Animal Companion": 1},
        ["Longbow", "Healing Potion"],
        {"DEX": 14, "CON": 12},
    ),
    "Enchanter": ({"Frost Ray": 1, "Sleep": 1, "Hold Person": 1, "Wall of Fire": 1}, [], {"INT": 15}),
}
SIDES = (Side.PARTY, Side.FOES)
MOST_ROUNDS = 40


def mirrored(names, structure, on_grid):
    table = Tabletop()
    ring = Ring(table, structure, on_grid)
    for side, x in zip(SIDES, (3, 16), strict=True):
        for number, name in enumerate(names):
            if name in HEROES:
                abilities, items, stats = HEROES[name]
                ring.foe(f"{name} of the {side}", abilities, items, **stats)
            else:
                ring.add(name)
            square = (x, 4 + 2 * number) if on_grid else None
            table.put(replace(ring.fight.combatants[-1], side=side, square=square))
    return scenario_of(table.campaign, FIGHT).campaign


def winner(campaign, seed, new_side):
    """The side left standing, if any, when only `new_side` plays today's tactics."""
    ids, choose = count(), tactics.reaction
    draft = Draft(campaign, Dice(Random(seed)), lambda: f"duel-{next(ids)}", logs=False)

    def player(combatant_id):
        return tactics if draft.campaign.combatants[combatant_id].side is new_side else old_tactics

    def reaction(fight, found):
        old = [each for each in found if player(each.declaration.actor_id) is old_tactics]
        return old[0] if old else choose(fight, found)

    with patch.object(tactics, "reaction", reaction):
        while (fight := Fight(draft.campaign, FIGHT)).encounter.round <= MOST_ROUNDS:
            standing = {each.side for each in fight.fighting if not fight.entity(each).down}
            if len(standing) < 2:
                return next(iter(standing), None)
            advance(draft, FIGHT)
            tactics.settle(draft, FIGHT)
            fight = Fight(draft.campaign, FIGHT)
            for each in instant_users(fight) if fight.encounter.phase is Phase.INSTANT else ():
                player(each.id).play_instant(draft, FIGHT, each.id)
            for id in fight.encounter.active:
                player(id).play_turn(draft, FIGHT, id)
    return None


def results(seeds=range(10, 14)):
    """Wins and fights for each line-up, structure and map. Each seed is played from both sides."""
    found = {}
    for names in LINE_UPS:
        for structure in Structure:
            for on_grid in (False, True):
                campaign = mirrored(names, structure, on_grid)
                won = [winner(campaign, f"{names}/{seed}", side) is side for seed in seeds for side in SIDES]
                found[names, structure, on_grid] = sum(won), len(won)
    return found


def duels(_):
    found = results()
    for on_grid in (False, True):
        won, fights = map(sum, zip(*(each for key, each in found.items() if key[2] is on_grid), strict=True))
        work = f"Tactics against release 1's, {'on' if on_grid else 'without'} a map"
        yield Plain(work, f"{won} of {fights} fights won", "60%", won >= 0.6 * fights)
