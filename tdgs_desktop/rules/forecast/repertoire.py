"""Which of a creature's deeds the forecast knows how to play, and what each is worth."""

from dataclasses import dataclass
from typing import cast
from weakref import WeakKeyDictionary

from tdgs_desktop.rules.characters.deeds import Deed, deeds_of
from tdgs_desktop.rules.characters.defences import toll
from tdgs_desktop.rules.characters.sheet import Sheet
from tdgs_desktop.rules.combat.attempt import Attempt
from tdgs_desktop.rules.combat.declaration import Declaration
from tdgs_desktop.rules.combat.encounter import Combatant
from tdgs_desktop.rules.combat.fight import Fight
from tdgs_desktop.rules.combat.position import Position
from tdgs_desktop.rules.library.outcomes import Guard, Heal, Negate, Teleport
from tdgs_desktop.rules.library.use import Range
from tdgs_desktop.rules.time import Timing


@dataclass(frozen=True)
class Repertoire:
    attacks: tuple[Deed, ...]
    heals: tuple[Deed, ...]
    unplayed: tuple[str, ...]
    worth: "WeakKeyDictionary[Sheet, tuple[float, ...]]"  # Of each attack, against a defender.


def repertoire(sheet: Sheet) -> Repertoire:
    if Repertoire not in sheet.memo:
        attacks, heals, unplayed = [], [], []
        for deed in deeds_of(sheet).values():
            outcomes = deed.use.outcomes
            if deed.timing is Timing.INTERRUPT:
                played = bool(deed.parts) or any(isinstance(each, Guard | Negate) for each in outcomes)
            elif played := bool(deed.parts) and _plain(deed):
                attacks.append(deed)
            elif played := any(isinstance(each, Heal) and not each.revives for each in outcomes):
                heals.append(deed)
            if not played:
                unplayed.append(deed.name)
        passive = (each.ability for each in sheet.held.values() if each.ability.timing is Timing.PASSIVE)
        unplayed += [ability.name for ability in passive if not ability.effects]
        sheet.memo[Repertoire] = Repertoire(
            tuple(attacks), tuple(heals), tuple(unplayed), WeakKeyDictionary()
        )
    return cast(Repertoire, sheet.memo[Repertoire])


def expected_damage(fight: Fight, actor: Combatant, sheet: Sheet, target: Combatant) -> tuple[float, ...]:
    """For each attack: the chance times the mean damage after armour, wherever the two stand."""
    known, defender = repertoire(sheet), fight.sheet(target)
    if defender not in known.worth:
        known.worth[defender] = tuple(_worth(fight, actor, deed, target) for deed in known.attacks)
    return known.worth[defender]


def _worth(fight: Fight, actor: Combatant, deed: Deed, target: Combatant) -> float:
    strike = Attempt(fight, Declaration(actor.id, deed.key), deed).strike(target, Position())
    chance = float(strike.check.chance) if strike.check else 1.0
    if deed.use.half_on_miss:
        chance = (1 + chance) / 2
    amounts = {kind: round(dice.mean) for kind, dice in strike.blow.damage.items()}
    # Pools and wear are left out: they change from blow to blow, and this is remembered across fights.
    cost = toll(fight.sheet(target), None, amounts)
    return chance * (cost.lost - cost.healed)


def _plain(deed: Deed) -> bool:
    """Judging a fuse or a teleport needs foresight that these tactics lack."""
    use = deed.use
    aimed = use.range is not Range.SELF or bool(use.area)
    return aimed and not use.fuse and not any(isinstance(each, Teleport) for each in use.outcomes)
