"""Which of a creature's actions the forecast knows how to play, and what each is worth."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.position import Position
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.model.declaration import Declaration
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.outcomes import Guard, Heal, Negate, Summon, Teleport
from tdgs_desktop.rules.model.requirements import ActionHasTag, GmSays, HasCondition, HasTag, Wields
from tdgs_desktop.rules.model.use import Range
from tdgs_desktop.rules.sheet.actions import Action, actions_of
from tdgs_desktop.rules.sheet.defences import damage_result
from tdgs_desktop.rules.sheet.sheet import Sheet

_LASTING = (HasTag, HasCondition, Wields, ActionHasTag, GmSays)  # The two sheets alone decide these.


@dataclass(frozen=True)
class Repertoire:
    attacks: tuple[Action, ...]
    heals: tuple[Action, ...]
    summons: tuple[Action, ...]
    unplayed: tuple[str, ...]
    worth: "WeakKeyDictionary[Sheet, tuple[float, ...]]"  # Of each attack, against a defender.


@cached
def repertoire(sheet: Sheet) -> Repertoire:
    attacks, heals, summons, unplayed = [], [], [], []
    for action in actions_of(sheet).values():
        outcomes = action.use.outcomes
        if action.timing is Timing.INTERRUPT:
            played = bool(action.parts) or any(isinstance(each, Guard | Negate) for each in outcomes)
        elif played := bool(action.parts) and _plain(action):
            attacks.append(action)
        elif played := any(isinstance(each, Heal) and not each.revives for each in outcomes):
            heals.append(action)
        elif played := any(isinstance(each, Summon) for each in outcomes):
            summons.append(action)
        if not (played or action.own):
            unplayed.append(action.name)
    passive = (each.ability for each in sheet.held.values() if each.ability.timing is Timing.PASSIVE)
    unplayed += [ability.name for ability in passive if not ability.effects]
    return Repertoire(tuple(attacks), tuple(heals), tuple(summons), tuple(unplayed), WeakKeyDictionary())


def expected_damage(fight: Fight, actor: Combatant, sheet: Sheet, target: Combatant) -> tuple[float, ...]:
    """The worth of each attack: its chance times its mean damage after armour, wherever the two stand."""
    known, defender = repertoire(sheet), fight.sheet(target)
    if defender not in known.worth or _passing(sheet) or _passing(defender):
        known.worth[defender] = tuple(_worth(fight, actor, action, target) for action in known.attacks)
    return known.worth[defender]


@cached
def _passing(sheet: Sheet) -> bool:
    """Whether its attacks or defences ask about the moment, so that their worth cannot be remembered."""
    asked = [each for group, _ in sheet.tests for each in group]
    asked += (
        each for action in repertoire(sheet).attacks for part in action.parts for each in part.only_when
    )
    return not all(isinstance(each, _LASTING) for each in asked)


def _worth(fight: Fight, actor: Combatant, action: Action, target: Combatant) -> float:
    target_roll = ActionAttempt(fight, Declaration(actor.id, action.key), action).target_roll(
        target, Position()
    )
    chance = float(target_roll.check.chance) if target_roll.check else 1.0
    if action.use.half_on_miss:
        chance = (1 + chance) / 2
    amounts = {kind: round(dice.mean) for kind, dice in target_roll.payload.damage.items()}
    # Pools and wear are left out: they change from hit to hit, and this is remembered across fights.
    cost = damage_result(fight.sheet(target), None, amounts)
    return chance * (cost.lost - cost.healed)


def _plain(action: Action) -> bool:
    """Whether these tactics can judge an attack. A fuse or a teleport needs foresight that they lack."""
    use = action.use
    aimed = use.range is not Range.SELF or bool(use.area)
    return aimed and not use.fuse and not any(isinstance(each, Teleport) for each in use.outcomes)
