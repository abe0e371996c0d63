"""The three ways to change a fight. Each can be made by a smaller or a larger amount."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.groups import group_names
from tdgs_desktop.rules.characters.copies import kind_of
from tdgs_desktop.rules.commands.combatants import FitEncounter
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.words import listed
from tdgs_desktop.rules.forecast.scenario import Scenario
from tdgs_desktop.rules.library.scaling import MOST_TIER, lowest_tier
from tdgs_desktop.rules.model.encounter import Combatant, Wave
from tdgs_desktop.rules.model.entity import Roster

# At most twice as many as there are, within these bounds. A horde is slow to play, here and at the table.
MOST_ADDED_TO_FEW, MOST_ADDED = 4, 24
MOST_TIERS_UP = 40
LATEST_WAVE = 5  # Rounds from now.
Change = tuple[FitEncounter, tuple[str, ...]]  # A command, and what it does in words.


@dataclass(frozen=True)
class Adjustment:
    title: str
    most: int  # The largest amount. The least is 1.
    per_verdict: float  # A first guess at the amount that makes one verdict.
    at: Callable[[int], Change]


def adjustments(fight: Fight, scenario: Scenario, rounds: int, *, harder: bool) -> list[Adjustment]:
    """Only an encounter's own copies are scaled or multiplied, since a character is the same everywhere."""
    foes = [fight.combatant(each.id) for each in scenario.foes if not each.summoned]
    copies = [each for each in foes if fight.entity(each).roster is Roster.COPY]
    kinds: dict[tuple[str, int], list[Combatant]] = {}
    for each in sorted(copies, key=lambda each: -_tier(fight, each)):
        kinds.setdefault((kind_of(fight.entity(each)), _tier(fight, each)), []).append(each)
    opening = [each for each in foes if each.group_name in ("", *scenario.groups)]
    now = fight.encounter.round if fight.encounter.running else 0
    arrival, per_verdict = now + min(LATEST_WAVE, max(2, (rounds - now) // 2 + 1)), max(1, len(foes) / 5)
    tiers = _tier_steps(fight, list(kinds.values()), 1 if harder else -1)
    scaled = partial(_scaled, fight, tiers)
    if harder:
        commonest = max(reversed(kinds.values()), key=len, default=[])
        crowd = [each for each in commonest if each in opening] or commonest
        most = min(MOST_ADDED, max(MOST_ADDED_TO_FEW, 2 * len(foes))) if crowd else 0
        found = [  # The quickest to play comes first.
            Adjustment("Stronger ones", len(tiers), len(kinds), scaled),
            Adjustment("More of them", most, per_verdict, partial(_added, fight, crowd)),
            Adjustment("A second wave", most, 1.5 * per_verdict, partial(_called, fight, crowd, arrival)),
        ]
    else:
        leaving = _removal_order(fight, [x for x in foes if x in copies], opening)
        # A wave joins one group's fight, and nobody leaves a fight that has begun.
        host = Counter(each.group_name for each in opening).most_common(1)[0][0] if opening else ""
        hosts = [each for each in opening if each.group_name == host and not fight.encounter.running]
        held = _removal_order(fight, hosts, hosts)[: len(hosts) * 2 // 3]
        found = [
            Adjustment("Fewer of them", len(leaving), per_verdict, partial(_removed, fight, leaving)),
            Adjustment("Weaker ones", len(tiers), len(kinds), scaled),
            Adjustment("A second wave", len(held), 2 * per_verdict, partial(_held, fight, held, arrival + 1)),
        ]
    return [each for each in found if each.most]


def _tier(fight: Fight, foe: Combatant) -> int:
    return fight.sheet(foe).base_tier.total


def _tier_steps(fight: Fight, kinds: list[list[Combatant]], sign: int) -> list[tuple[list[Combatant], int]]:
    """One tier for one kind at a time, keeping them in proportion. All at once could step over a verdict."""
    steps = []
    for kind in kinds:
        now, least = _tier(fight, kind[0]), max(lowest_tier(fight.sheet(x), fight.entity(x)) for x in kind)
        end = min(MOST_TIER, now + MOST_TIERS_UP) if sign > 0 else least
        steps += [(abs(x - now) / max(1, now), kind, x) for x in range(now + sign, end + sign, sign)]
    return [(kind, tier) for _, kind, tier in sorted(steps, key=lambda each: each[0])]


def _removal_order(fight: Fight, foes: list[Combatant], opening: list[Combatant]) -> list[Combatant]:
    """The order in which foes are spared: the commonest kind first, and never a group's last."""
    left, order = list(foes), list[Combatant]()
    while True:
        staying = Counter(x.group_name for x in opening if x not in order)
        kinds = Counter(kind_of(fight.entity(each)) for each in left)
        spare = [each for each in reversed(left) if each not in opening or staying[each.group_name] > 1]
        if not spare:
            return order
        order.append(max(spare, key=lambda x: (kinds[kind_of(fight.entity(x))], -_tier(fight, x))))
        left.remove(order[-1])


def _scaled(fight: Fight, steps: list[tuple[list[Combatant], int]], amount: int) -> Change:
    last = {kind[0].id: (kind, tier) for kind, tier in steps[:amount]}.values()
    tiers = {each.entity_id: tier for kind, tier in last for each in kind}
    changes = (f"Scale {_names(fight, x)} from tier {_tier(fight, x[0])} to {tier}." for x, tier in last)
    return FitEncounter(fight.encounter.id, tiers=tiers), tuple(changes)


def _added(fight: Fight, crowd: list[Combatant], count: int) -> Change:
    command = FitEncounter(fight.encounter.id, like_id=crowd[-1].id, added=count)
    where = f" to {crowd[-1].group_name}" if crowd[-1].group_name else ""
    return command, (f"Add {_names(fight, crowd[-1:] * count, more=True)}{where}.",)


def _called(fight: Fight, crowd: list[Combatant], arrival: int, count: int) -> Change:
    like = crowd[-1]
    wave = Wave(max(arrival, fight.encounter.waves.get(like.group_name, Wave(0)).round + 1), like.group_name)
    command = FitEncounter(fight.encounter.id, like_id=like.id, added=count, wave=(_wave_name(fight), wave))
    return command, (f"Add {_names(fight, [like] * count, more=True)}, to join in round {wave.round}.",)


def _removed(fight: Fight, order: list[Combatant], count: int) -> Change:
    command = FitEncounter(fight.encounter.id, removed=_ids(order[:count]))
    return command, (f"Take out {_names(fight, order[:count])}.",)


def _held(fight: Fight, order: list[Combatant], arrival: int, count: int) -> Change:
    wave = (_wave_name(fight), Wave(arrival, order[0].group_name))
    command = FitEncounter(fight.encounter.id, held_back=_ids(order[:count]), wave=wave)
    return command, (f"Hold back {_names(fight, order[:count])} until round {arrival}.",)


def _ids(foes: list[Combatant]) -> tuple[Id, ...]:
    return tuple(each.id for each in foes)


def _names(fight: Fight, foes: list[Combatant], *, more: bool = False) -> str:
    """Such as `Goblin ×3 and Ogre`. A lone one who is there already keeps its number."""
    kinds: dict[str, list[Combatant]] = {}
    for each in foes:
        kinds.setdefault(kind_of(fight.entity(each)), []).append(each)
    return listed(
        f"{kind} ×{len(same)}" if more or len(same) > 1 else fight.name(same[0])
        for kind, same in kinds.items()
    )


def _wave_name(fight: Fight) -> str:
    taken = {name.casefold() for name in group_names(fight)}
    names = ("Second wave", *(f"Wave {number}" for number in range(3, len(taken) + 3)))
    return next(name for name in names if name.casefold() not in taken)
