"""Both sides roll, and the higher total wins (Document 3)."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from tdgs_desktop.rules.characters.checks import D20, after_roll, read_face
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Frozen
from tdgs_desktop.rules.core.resolution import Check, face_chances
from tdgs_desktop.rules.core.rolling import COIN
from tdgs_desktop.rules.core.stats import MENTAL_STATS, Stat
from tdgs_desktop.rules.core.sums import Line, Sum
from tdgs_desktop.rules.engine.draft import Draft, request
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.events import ContestRolled
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_of


class Contestant(Frozen):
    """One side of a contest. Luck's floor and ceiling play no part, as there is no threshold."""

    entity: Entity
    check: Check
    reflex: int  # Breaks a tie in a physical contest; 0 in any other.

    def rank(self, face: int) -> tuple[int, int, int, int]:
        return (face == 20) - (face == 1), face + self.check.advantage, self.reflex, self.check.luck


def contestants(
    campaign: Campaign,
    stat: Stat,
    entities: tuple[Entity, Entity],
    actions: tuple[BaseAction | None, BaseAction | None],
    lines: tuple[Line, ...] = (),
    sheets: Sequence[Sheet] = (),
) -> tuple[Contestant, Contestant]:
    """The two sides of a contest. `lines` modify the first's roll, and `sheets` are as they are here."""
    sheets = sheets or [sheet_of(campaign, entity) for entity in entities]
    stats = [sheet.effective(stat, action) for sheet, action in zip(sheets, actions, strict=True)]

    def side(n: int) -> Contestant:
        modifiers = Sum("Modifiers", sheets[n].roll_bonuses(actions[n]) + (() if n else lines))
        reflex = 0 if stat in MENTAL_STATS else sheets[n].apparent(Stat.REF).total
        return Contestant(entities[n], Check(stats[n], stats[1 - n], modifiers, sheets[n].luck), reflex)

    return side(0), side(1)


def chance_to_win(one: Contestant, other: Contestant) -> Fraction:
    theirs = [(other.rank(face), chance) for face, chance in face_chances(other.check.luck).items()]
    total = Fraction(0)
    for face, chance in face_chances(one.check.luck).items():
        mine = one.rank(face)
        total += chance * sum(each / 2 if mine == rank else each for rank, each in theirs if mine >= rank)
    return total


def contest(draft: Draft, name: str, one: Contestant, other: Contestant) -> None:
    sides = (one, other)
    faces = draft.dice.roll_all([request(side.entity, name, D20) for side in sides])
    results = [read_face(draft, x.entity.id, x.check, face) for x, face in zip(sides, faces, strict=True)]
    first, second = (side.rank(result.face) for side, result in zip(sides, results, strict=True))
    winner = draft.dice.roll(COIN) - 1 if first == second else int(second > first)
    tie_break: Literal["", "REF", "Luck", "a d2"] = ""
    if first[:2] == second[:2]:
        tie_break = "a d2" if first == second else "REF" if first[2] != second[2] else "Luck"
    draft.log(
        ContestRolled(name, one.entity.ref, other.entity.ref, (results[0], results[1]), not winner, tie_break)
    )
    for side, result in zip(sides, results, strict=True):
        after_roll(draft, side.entity.id, result)
