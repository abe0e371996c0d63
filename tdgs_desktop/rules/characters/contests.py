"""Both sides roll, and the higher total wins (Document 3)."""

from tdgs_desktop.rules.base_actions import BaseAction
from tdgs_desktop.rules.characters.checks import D20, after_roll, read_face
from tdgs_desktop.rules.characters.sheet import sheet_of
from tdgs_desktop.rules.dice.expression import die
from tdgs_desktop.rules.dice.rolling import Hand, Request
from tdgs_desktop.rules.draft import Draft, request
from tdgs_desktop.rules.events import Topic
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.resolution import Check
from tdgs_desktop.rules.stats import Stat
from tdgs_desktop.rules.sums import Line, Sum, signed

Contestant = tuple[Id, BaseAction | None]  # An entity, and the action whose bonuses it has.


def contest(
    draft: Draft,
    name: str,
    stat: Stat,
    one: Contestant,
    other: Contestant,
    *,
    modifier: int = 0,
    physical: bool = True,
) -> Id:
    """Returns the winner. Luck's floor and ceiling play no part, as there is no threshold to bend."""
    entities = [draft.entity(one[0]), draft.entity(other[0])]
    sheets = [sheet_of(draft.campaign, entity) for entity in entities]
    stats = [sheet.effective(stat, action) for sheet, (_, action) in zip(sheets, (one, other), strict=True)]
    lines = [
        sheets[0].roll_bonuses(one[1]) + ((Line("GM", modifier),) if modifier else ()),
        sheets[1].roll_bonuses(other[1]),
    ]
    checks = [Check(stats[n], stats[1 - n], Sum("Modifiers", lines[n]), sheets[n].luck) for n in (0, 1)]
    faces = draft.dice.roll_all([request(entity, name, D20) for entity in entities])
    results = [read_face(draft, entities[n].id, checks[n], faces[n]) for n in (0, 1)]

    def rank(n: int) -> tuple[int, ...]:
        face, reflex = results[n].face, sheets[n].apparent(Stat.REF).total if physical else 0
        return (face == 20) - (face == 1), face + checks[n].advantage, reflex, sheets[n].luck

    tied = rank(0) == rank(1)
    winner = (
        draft.dice.roll(Request("", "a tie", die(2), Hand.PROGRAM)) - 1 if tied else int(rank(1) > rank(0))
    )
    details = [
        f"{entities[n].name}: {results[n].face} {signed(checks[n].advantage)} = {rank(n)[1]}"
        f" ({checks[n].working[0]})"
        for n in (0, 1)
    ]
    if rank(0)[:2] == rank(1)[:2]:
        details.append(
            "A tie, broken by " + ("a d2" if tied else "REF" if rank(0)[2] != rank(1)[2] else "Luck")
        )
    text = f"{name}: {entities[winner].name} beats {entities[1 - winner].name}."
    draft.log(text, details, topic=Topic.ROLL, involves=[entity.id for entity in entities])
    for entity, result in zip(entities, results, strict=True):
        after_roll(draft, entity.id, result)
    return entities[winner].id
