"""Who fights whom in a forecast, cut out of the campaign without all that has no bearing on the result."""

from collections.abc import Collection
from dataclasses import replace
from enum import StrEnum
from itertools import count
from random import Random

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.groups import groups_of
from tdgs_desktop.rules.combat.setup.encounters import reset_encounter
from tdgs_desktop.rules.combat.turns.joining import keep_track
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Id, Record, edited
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.rolling import Dice
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.encounter import Combatant, Phase, Side
from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.rules.validation.references import with_referents

_NO_BEARING_ON_ENTITY = {
    "story": "", "notes": "", "player": "", "portrait_id": None, "purse": 0, "ledger": (), "exchanged": "",
    "emblem": "", "colour": "", "goal_id": None,
}  # fmt: skip
# Fog is among them: it plays no part in a fight, and lifting it would cost most of the time.
_NO_BEARING_ON_ENCOUNTER = {
    "name": "", "notes": "", "auto_end_turn": False, "departed": (), "corrected": (), "pins": (), "rooms": (),
    "containers": (), "fog": False, "party_sight": False, "revealed": (), "starting_revealed": (),
}  # fmt: skip


class Pace(StrEnum):
    """How several groups are met."""

    TOGETHER = "All at once"
    IN_A_ROW = "In a row, with no rest"
    RESTING = "In a row, with short rests"


def scratch_draft(campaign: Campaign, seed: str) -> Draft:
    ids = count()
    return Draft(campaign, Dice(Random(seed)), lambda: f"forecast-{next(ids)}", logs=False)


def is_foe(fight: Fight, combatant: Combatant) -> bool:
    """Whether it is an enemy of the party, and on its feet."""
    return combatant.side.hostile_to(Side.PARTY) and not fight.entity(combatant).down


def to_forecast(campaign: Campaign, encounter_id: Id) -> Fight:
    """The encounter as it stands, or from its start if no foe is left."""
    fight = Fight(campaign, encounter_id)
    if fight.encounter.phase is not Phase.EXPLORING or any(is_foe(fight, x) for x in fight.combatants):
        return fight
    draft = scratch_draft(campaign, "reset")
    reset_encounter(draft, encounter_id)
    keep_track(draft, encounter_id, campaign)
    return Fight(draft.campaign, encounter_id)


def ticked_groups(fight: Fight) -> tuple[str, ...]:
    return tuple(name for name, members in groups_of(fight).items() if not members[0].waiting)


def first_choice(fight: Fight) -> tuple[str, ...]:
    """The groups to forecast until the GM chooses: the ticked, or the first if no foe would fight."""
    if any(is_foe(fight, each) for each in fight.fighting):
        return ticked_groups(fight)
    names = [name for name, members in groups_of(fight).items() if any(is_foe(fight, x) for x in members)]
    return tuple(sorted(names, key=lambda name: name in fight.encounter.waves)[:1])


@cached
def fights_to_judge(fight: Fight) -> dict[str, tuple[str, ...]]:
    """By group of foes, the groups that open its fight: a wave has the verdict of the fight that it joins."""
    names = dict.fromkeys(each.group_name for each in fight.combatants if is_foe(fight, each))
    found: dict[str, tuple[str, ...]] = {}
    for name in names:
        hosts = (x for x in names if x not in fight.encounter.waves and name in waves_joining(fight, [x]))
        host = name if name in ticked_groups(fight) else next(hosts, name)
        found[name] = (host,) if host else ()
    return found


def groups_called(fight: Fight, names: Collection[str]) -> tuple[str, ...]:
    """The groups that these names mean, in any case."""
    known = {name.casefold(): name for name in groups_of(fight)}
    for name in names:
        if name.strip().casefold() not in known:
            there = f"has: {', '.join(known.values())}" if known else "has no groups"
            raise Refusal(f"No group on its feet is called “{name}”. {fight.encounter.name} {there}.")
    return tuple(dict.fromkeys(known[name.strip().casefold()] for name in names))


def waves_joining(fight: Fight, groups: Collection[str]) -> list[str]:
    """The waves that are still to join a fight with these groups."""
    encounter, standing = fight.encounter, groups_of(fight)
    present, now = {"", *groups}, encounter.round if encounter.running else 0
    found = []
    for name, wave in sorted(encounter.waves.items(), key=lambda each: each[1].round):
        if name in standing and name not in present and wave.with_group in present and wave.round > now:
            present.add(name)
            found.append(name)
    return found


def leading_groups(fight: Fight, groups: Collection[str]) -> list[str]:
    """Those of the groups that open a fight. A wave waits for its round, if anyone else is there first."""
    ticked, waves = ticked_groups(fight), fight.encounter.waves
    leading = [name for name in groups if name in ticked or name not in waves]
    unnamed = any(is_foe(fight, each) and not each.group_name for each in fight.combatants)
    for name in groups:
        if name not in leading and not ((leading or unnamed) and name in waves_joining(fight, leading)):
            leading.append(name)
    return leading


def tonights_party(fight: Fight) -> tuple[list[Combatant], set[Id]]:
    """Seats for the characters who are here tonight but have not joined, and the seats of the absent."""
    encounter = fight.encounter
    if encounter.running or encounter.rehearsal:
        return [], set()
    left = {fight.combatant(id).entity_id for id in encounter.departed}
    seats = [
        Combatant(id=f"seat-{each.id}", encounter_id=encounter.id, entity_id=each.id, side=Side.PARTY)
        for each in fight.campaign.party
        if not (each.absent or each.dead or each.id in fight.by_entity or each.id in left)
    ]
    return seats, {x.id for x in fight.combatants if x.side is Side.PARTY and fight.entity(x).absent}


def cut_out(
    fight: Fight, leading: Collection[str], first: list[Combatant], later: list[Combatant]
) -> Campaign:
    """A campaign that holds only these combatants, and what they need. The `later` have not joined yet."""
    campaign, encounter, everyone = fight.campaign, fight.encounter, first + later
    names, ids = {each.group_name for each in everyone}, {each.id for each in first}
    kept = {
        "members": tuple(each.id for each in first),
        "order": tuple(id for id in encounter.order if id in ids) if encounter.running else (),
        "picked": dict.fromkeys(leading, True),
        "waves": {name: wave for name, wave in encounter.waves.items() if name in names},
    }
    records: list[Record] = [
        replace(campaign.settings, name=""),
        edited(encounter, _NO_BEARING_ON_ENCOUNTER | kept),
    ]
    for each in everyone:
        waiting = bool(each.group_name) and each.group_name not in leading
        records += [
            edited(each, {"offer_reactions": True, "waiting": waiting}),
            edited(fight.entity(each), _NO_BEARING_ON_ENTITY),
        ]
    if encounter.map_id:
        records.append(campaign.maps[encounter.map_id])
    if any(each.key_id for each in encounter.doors):
        records.append(campaign.stash)
    records += [each for each in campaign.entries(Ability) if each.base_action]
    return Campaign().changed(with_referents(campaign, records))
