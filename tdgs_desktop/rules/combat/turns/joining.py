"""Groups joining a fight: on the GM's word, when they are harmed, or as a wave."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.groups import group_names, groups_fighting, groups_of, is_ticked
from tdgs_desktop.rules.combat.turns.order import join_order
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, change_encounter, fight_of, open_fight
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.encounter import Combatant, Phase, Side, Wave
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent

LONGEST_NAME = 60


def set_group(draft: Draft, combatant_ids: Sequence[Id], name: str, wave: Wave | None) -> None:
    """Puts combatants in a named group, or with no name takes them out of theirs."""
    fight, name = fight_of(draft, combatant_ids[0]), name.strip()
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A group’s name can have {LONGEST_NAME} letters at most.")
    old = {fight.combatant(id).group_name for id in combatant_ids}
    others = [each for each in fight.combatants if each.id not in combatant_ids]
    name = next((x.group_name for x in others if x.group_name.casefold() == name.casefold()), name)
    # Some of a crowd that are split off must not share its turn, as they may join at another time.
    shared = {each.group for each in others if each.group_name != name}
    split: dict[Id | None, Id] = {each: draft.new_id() for each in sorted(filter(None, shared))}
    for each in map(fight.combatant, combatant_ids):
        change_combatant(draft, each.id, group_name=name, group=split.get(each.group, each.group))
    names = {"", *group_names(open_fight(draft, fight.encounter.id))}
    renamed = dict.fromkeys(old - names, name)
    waves = {
        key: replace(each, with_group=renamed.get(each.with_group, each.with_group))
        for key, each in fight.encounter.waves.items()
        if key in names and key != name
    }
    change_encounter(draft, fight.encounter.id, waves=waves | ({name: wave} if name and wave else {}))


def pick_group(draft: Draft, encounter_id: Id, name: str, *, fights: bool) -> None:
    """Says whether a group is in the fight. In mid-fight one that is joins at once."""
    fight = open_fight(draft, encounter_id)
    change_encounter(draft, encounter_id, picked=fight.encounter.picked | {name: fights})
    if fights and fight.encounter.running:
        bring_in(draft, encounter_id, [each.id for each in groups_of(fight).get(name, ())])


def leave_out_the_fallen(draft: Draft, fight: Fight) -> None:
    """Unticks each group with nobody on its feet as a fight begins, so that it calls no wave."""
    if fallen := [name for name in groups_fighting(fight) if name not in groups_of(fight)]:
        change_encounter(draft, fight.id, picked=fight.encounter.picked | dict.fromkeys(fallen, False))


def bring_in(draft: Draft, encounter_id: Id, combatant_ids: Iterable[Id]) -> None:
    fight = open_fight(draft, encounter_id)
    if joining := [each for each in map(fight.combatant, combatant_ids) if each.waiting]:
        _arrive(draft, fight, joining)
        join_order(draft, encounter_id)


def _arrive(draft: Draft, fight: Fight, joining: list[Combatant]) -> None:
    """A wave, or a group that was hidden whole, is shown as it joins. One who lurks among others is not."""
    if unticked := {x.group_name: True for x in joining if fight.encounter.picked.get(x.group_name) is False}:
        change_encounter(draft, fight.id, picked=open_fight(draft, fight.id).encounter.picked | unticked)
    lurk = not all(each.hidden for each in joining)
    for each in joining:
        hidden = each.hidden and lurk and each.group_name not in fight.encounter.waves
        change_combatant(draft, each.id, waiting=False, hidden=hidden)
        draft.log(SimpleEvent(EventKind.JOINED, fight.ref(each)))


def call_waves(draft: Draft, encounter_id: Id) -> None:
    """Brings in the groups that are due this round. The round's order is yet to be set."""
    fight = open_fight(draft, encounter_id)
    for name, wave in fight.encounter.waves.items():
        if wave.round == fight.encounter.round and wave.with_group in ("", *groups_fighting(fight)):
            _arrive(draft, fight, [each for each in groups_of(fight).get(name, ()) if each.waiting])


def keep_track(draft: Draft, encounter_id: Id, before: Campaign) -> None:
    """Keeps `waiting` true to the ticks between fights. In a fight, a group that is harmed joins."""
    fight = Fight(draft.campaign, encounter_id)
    if not fight.encounter.running:
        _follow_ticks(draft, fight, before)
        return
    for each in fight.combatants:
        old = before.entities.get(each.entity_id) if each.waiting else None
        if old and old is not (now := fight.entity(each)):
            afflicted = any(
                x not in old.conditions and not fight.campaign.entry(Condition, x.condition_id).buff
                for x in now.conditions
            )
            woke = old.down and not now.down and not each.group_name
            if (not old.down and (now.hp < old.hp or afflicted)) or woke:
                group = groups_of(fight).get(each.group_name, ())
                bring_in(draft, encounter_id, dict.fromkeys((each.id, *(x.id for x in group))))


def _follow_ticks(draft: Draft, fight: Fight, before: Campaign) -> None:
    """The fallen wait, but for those who fell while exploring: they are in the scene until it is ended."""
    ticked = {"": True} | {name: is_ticked(fight, name) for name in group_names(fight)}
    played, changed = fight.encounter.phase is Phase.EXPLORING, []
    was = before.encounters.get(fight.id)
    for each in fight.combatants:
        waiting = not ticked[each.group_name]
        if played and each.side is not Side.PARTY and fight.entity(each).down:
            old = before.entities.get(each.entity_id) if was and was.phase is Phase.EXPLORING else None
            waiting = old is None or (old.down and each.waiting)
        if each.waiting != waiting:
            changed.append(replace(each, waiting=waiting))
    if changed:
        draft.put(*changed)
        change_encounter(draft, fight.encounter.id, order=())  # It is set again, with the rolls so far.
