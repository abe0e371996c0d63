"""The end of the scene: what resets, the XP earned and what the fallen carried (Documents 6 and 12)."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.position import Position
from tdgs_desktop.rules.characters.copies import kind_of
from tdgs_desktop.rules.characters.experience import award_xp, challenge_xp, personal_difficulty
from tdgs_desktop.rules.characters.possessions import give, give_coin, holder_of
from tdgs_desktop.rules.characters.rests import end_scene, recharge_stash
from tdgs_desktop.rules.combat.actions.departing import dismiss, end_ties
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.combat.turns.exploring import clear_last_fight
from tdgs_desktop.rules.core.records import Frozen, Id, edited
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, change_encounter, open_fight
from tdgs_desktop.rules.model.declaration import Aim, Declaration
from tdgs_desktop.rules.model.encounter import Combatant, Phase, RoundState, Side, TurnState
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import LootTaken, SimpleEvent
from tdgs_desktop.rules.sheet.actions import actions_of


class FoeChallenge(Frozen):
    """One kind of foe. `difficulties` has, for each character, how hard each of its kind was for them."""

    name: str
    fallen: tuple[bool, ...]  # For each of its kind.
    overcome: bool  # Proposed for those still standing.
    difficulties: dict[Id, tuple[int, ...]]

    def xp(self, entity_id: Id, percent: int, *, overcome: bool) -> int:
        each = zip(self.difficulties[entity_id], self.fallen, strict=True)
        return sum(challenge_xp(hard, overcome=overcome or down) for hard, down in each) * percent // 100


class Loot(Frozen):
    owner_id: Id
    possession_id: Id | None  # None: the purse.
    name: str
    quantity: int


def can_end(fight: Fight) -> bool:
    """Whether there is a scene to end: a fight, or foes who fell while exploring."""
    phase = fight.encounter.phase
    return bool(_foes_by_kind(fight)) if phase is Phase.EXPLORING else fight.encounter.running


def earners(fight: Fight) -> list[Combatant]:
    """The player characters who took part and lived."""
    return [x for x in _took_part(fight) if fight.entity(x).is_player and not fight.entity(x).dead]


def challenges(fight: Fight) -> list[FoeChallenge]:
    kinds, heroes = _foes_by_kind(fight), earners(fight)
    fallen = [fight.entity(foe).down for foes in kinds.values() for foe in foes]
    # With half of them down and the party still up, the rest have most likely fled or yielded.
    # Not so those of a named group, who wait to be met again.
    won = any(not fight.entity(each).down for each in heroes) and 2 * sum(fallen) >= len(fallen)
    return [
        FoeChallenge(
            name,
            tuple(fight.entity(foe).down for foe in foes),
            all(fight.entity(foe).down or (won and not foe.group_name) for foe in foes),
            {hero.entity_id: tuple(_difficulty(fight, hero, foe) for foe in foes) for hero in heroes},
        )
        for name, foes in kinds.items()
    ]


def loot(fight: Fight, bodies: Sequence[Combatant] | None = None) -> list[Loot]:
    """What these carry, if they have fallen; or all who fell in this fight."""
    found = []
    for each in bodies or fight.fighting:
        entity = fight.entity(each)
        if entity.down and entity.roster is Roster.COPY and not (entity.is_player or each.summoned):
            gear = fight.sheet(each).gear
            found += [Loot(entity.id, own.id, (item or own).name, own.quantity) for own, item in gear]
            found += [Loot(entity.id, None, "Coin", entity.purse)] if entity.purse else []
    return found


def yield_survivors(draft: Draft, fight: Fight, kinds: Collection[str]) -> None:
    """Makes those of these kinds who still stand neutral, so that no later fight gives their XP again."""
    for name, foes in _foes_by_kind(fight).items():
        for each in foes if name in kinds else ():
            if not fight.entity(each).down:
                change_combatant(draft, each.id, side=Side.NEUTRAL)


def end_fight(
    draft: Draft, encounter_id: Id, xp: Mapping[Id, int], taken: Sequence[tuple[Loot, Id]] = ()
) -> None:
    """Ends the scene, and hands out XP and loot. `taken` says who gets each piece, or the stash."""
    fight = open_fight(draft, encounter_id)
    encounter = fight.encounter
    if not can_end(fight):
        raise Refusal(f"{encounter.name} is not being played.")
    draft.log(SimpleEvent(EventKind.SCENE_ENDED))
    dismiss(draft, encounter_id, lambda _: True)
    end_ties(draft, encounter_id)
    for each in _took_part(fight):
        end_scene(draft, each.entity_id)
        body = each.side is not Side.PARTY and fight.entity(each).down
        change_combatant(draft, each.id, waiting=body, **vars(TurnState()))
    if not encounter.rehearsal:
        recharge_stash(draft)
        hand_out(draft, taken)
    for entity_id, amount in xp.items():
        award_xp(draft, entity_id, amount, encounter.name)
    change_encounter(draft, encounter_id, phase=Phase.EXPLORING, **vars(RoundState()))
    clear_last_fight(draft, encounter_id)


def hand_out(draft: Draft, taken: Sequence[tuple[Loot, Id]]) -> None:
    """Hands out loot, with one line in the log for each taker and not for each spear."""
    logged = len(draft.events)
    # Last first, so that what is in a container leaves it before the container goes.
    for piece, taker_id in reversed(taken):
        if piece.possession_id is None:
            give_coin(draft, piece.owner_id, taker_id, piece.quantity)
        elif any(each.id == piece.possession_id for each in draft.entity(piece.owner_id).possessions):
            give(draft, piece.owner_id, taker_id, piece.possession_id, piece.quantity)
    del draft.events[logged:]
    log_loot(draft, taken)


def log_loot(draft: Draft, taken: Sequence[tuple[Loot, Id]]) -> None:
    hauls = dict[Id, Counter[str]]()
    for piece, taker_id in taken:
        hauls.setdefault(taker_id, Counter())[piece.name] += piece.quantity
    for taker_id, haul in hauls.items():
        draft.log(LootTaken(holder_of(draft.campaign, taker_id).ref, dict(haul)))


def _foes_by_kind(fight: Fight) -> dict[str, list[Combatant]]:
    kinds: dict[str, list[Combatant]] = {}
    for each in _took_part(fight):
        entity = fight.entity(each)
        if each.side.hostile_to(Side.PARTY) and not (entity.is_player or each.summoned):
            kinds.setdefault(kind_of(entity), []).append(each)
    return kinds


def _took_part(fight: Fight) -> list[Combatant]:
    everyone = map(fight.combatant, (*fight.encounter.members, *fight.encounter.departed))
    running = fight.encounter.running
    return [
        x for x in everyone if not x.waiting and (running or x.side is Side.PARTY or fight.entity(x).down)
    ]


def _difficulty(fight: Fight, hero: Combatant, foe: Combatant) -> int:
    """How hard a foe was: by the first roll against it, or else the best attack on it as it began."""
    if foe.id in hero.first_rolls:
        return personal_difficulty(hero.first_rolls[foe.id])
    entity, began = fight.entity(foe), foe.starting_state.copy if foe.starting_state else None
    # Now it may be lying helpless, which would make any foe look easy.
    upright = [
        edited(each, {"knocked_out": False, "conditions": ()})
        for each in (began or entity, fight.entity(hero))
    ]
    fresh = Fight(fight.campaign.changed(upright), fight.encounter.id)
    attacks = (
        action for action in actions_of(fresh.sheet(hero)).values() if action.use.rolled and action.parts
    )
    target_rolls = (
        ActionAttempt(fresh, Declaration(hero.id, x.key, Aim()), x).target_roll(foe, Position())
        for x in attacks
    )
    return personal_difficulty(
        max(target_roll.check.advantage for target_roll in target_rolls if target_roll.check)
    )
