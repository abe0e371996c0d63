"""The actions that anyone can attempt, and their stat pairings (Document 5)."""

from enum import StrEnum
from typing import NamedTuple

from tdgs_desktop.rules.core.stats import Stat


class BaseAction(StrEnum):
    MELEE = "Melee Attack"
    RANGED = "Ranged Attack"
    GRAPPLE = "Grapple"
    SHOVE = "Shove"
    HIDE = "Hide"
    SEARCH = "Search"
    CHASE = "Chase"
    FLEE = "Flee"
    PERSUADE = "Persuade"
    INTIMIDATE = "Intimidate"
    DECEIVE = "Deceive"
    INSIGHT = "Insight"
    RECALL = "Recall Knowledge"
    CONCENTRATE = "Concentrate"
    CAST_ARCANE = "Cast Spell (Arcane)"
    CAST_DIVINE = "Cast Spell (Divine)"
    DISPEL_ARCANE = "Dispel (Arcane)"
    DISPEL_DIVINE = "Dispel (Divine)"
    IDENTIFY = "Identify"
    PICK_LOCK = "Pick Lock"
    DISABLE_TRAP = "Disable Trap"
    CLIMB = "Climb"
    RESIST = "Resist"
    HACK = "Hack"
    INTERFACE = "Interface"
    SCAN = "Scan"
    REPAIR = "Repair"
    OVERRIDE = "Override"
    MIND_PROBE = "Mind Probe"
    TELEPATHY = "Telepathy"
    TELEKINESIS = "Telekinesis"
    DOMINATE = "Dominate"
    PSI_SENSE = "Psi Sense"

    @property
    def pairing(self) -> "Pairing":
        return _PAIRINGS[self]


class Category(StrEnum):
    PHYSICAL = "Physical"
    MENTAL = "Mental"
    MAGICAL = "Magical"
    UTILITY = "Utility"
    TECHNOLOGY = "Technology"
    PSIONIC = "Psionic"


class Pairing(NamedTuple):
    yours: Stat
    theirs: Stat | None  # None: against a difficulty.
    category: Category


_A, _S, _C = BaseAction, Stat, Category
_PAIRINGS = {
    _A.MELEE: Pairing(_S.STR, _S.REF, _C.PHYSICAL),
    _A.RANGED: Pairing(_S.DEX, _S.REF, _C.PHYSICAL),
    _A.GRAPPLE: Pairing(_S.STR, _S.STR, _C.PHYSICAL),
    _A.SHOVE: Pairing(_S.STR, _S.STR, _C.PHYSICAL),
    _A.HIDE: Pairing(_S.DEX, _S.WIS, _C.PHYSICAL),
    _A.SEARCH: Pairing(_S.WIS, _S.DEX, _C.PHYSICAL),
    _A.CHASE: Pairing(_S.MOV, _S.MOV, _C.PHYSICAL),
    _A.FLEE: Pairing(_S.MOV, _S.MOV, _C.PHYSICAL),
    _A.PERSUADE: Pairing(_S.CHA, _S.WIS, _C.MENTAL),
    _A.INTIMIDATE: Pairing(_S.CHA, _S.WIS, _C.MENTAL),
    _A.DECEIVE: Pairing(_S.CHA, _S.INT, _C.MENTAL),
    _A.INSIGHT: Pairing(_S.WIS, _S.CHA, _C.MENTAL),
    _A.RECALL: Pairing(_S.INT, None, _C.MENTAL),
    _A.CONCENTRATE: Pairing(_S.CON, None, _C.MENTAL),
    _A.CAST_ARCANE: Pairing(_S.INT, _S.WIS, _C.MAGICAL),
    _A.CAST_DIVINE: Pairing(_S.WIS, _S.WIS, _C.MAGICAL),
    _A.DISPEL_ARCANE: Pairing(_S.INT, _S.INT, _C.MAGICAL),
    _A.DISPEL_DIVINE: Pairing(_S.WIS, _S.WIS, _C.MAGICAL),
    _A.IDENTIFY: Pairing(_S.INT, None, _C.MAGICAL),
    _A.PICK_LOCK: Pairing(_S.DEX, None, _C.UTILITY),
    _A.DISABLE_TRAP: Pairing(_S.INT, None, _C.UTILITY),
    _A.CLIMB: Pairing(_S.STR, None, _C.UTILITY),
    _A.RESIST: Pairing(_S.CON, None, _C.UTILITY),
    _A.HACK: Pairing(_S.INT, _S.INT, _C.TECHNOLOGY),
    _A.INTERFACE: Pairing(_S.INT, None, _C.TECHNOLOGY),
    _A.SCAN: Pairing(_S.WIS, None, _C.TECHNOLOGY),
    _A.REPAIR: Pairing(_S.INT, None, _C.TECHNOLOGY),
    _A.OVERRIDE: Pairing(_S.INT, None, _C.TECHNOLOGY),
    _A.MIND_PROBE: Pairing(_S.WIS, _S.WIS, _C.PSIONIC),
    _A.TELEPATHY: Pairing(_S.WIS, _S.WIS, _C.PSIONIC),
    _A.TELEKINESIS: Pairing(_S.INT, None, _C.PSIONIC),
    _A.DOMINATE: Pairing(_S.CHA, _S.WIS, _C.PSIONIC),
    _A.PSI_SENSE: Pairing(_S.WIS, None, _C.PSIONIC),
}

ATTACKS = (_A.MELEE, _A.RANGED)
CASTS = (_A.CAST_ARCANE, _A.CAST_DIVINE)
DIFFICULTIES = {"Trivial": 0, "Easy": 5, "Moderate": 10, "Hard": 15, "Very Hard": 20, "Legendary": 25}
