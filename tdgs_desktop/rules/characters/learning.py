"""Gaining, raising and losing abilities."""

from dataclasses import replace

from tdgs_desktop.rules.characters.conditions import is_fresh
from tdgs_desktop.rules.characters.possessions import possession_of, put_possession
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal, whole_number
from tdgs_desktop.rules.core.scaling import MAX_LEVEL
from tdgs_desktop.rules.core.time import Duration
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.effects import GrantAbility
from tdgs_desktop.rules.model.entity import GATED, Cause, Learned, Source
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Prerequisite
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import AbilityLent, SimpleEvent
from tdgs_desktop.rules.sheet.holdings import LENDING, HeldAbility
from tdgs_desktop.rules.sheet.prerequisites import prerequisite_statuses, prerequisite_text
from tdgs_desktop.rules.sheet.sheet import sheet_of


def learn(
    draft: Draft,
    entity_id: Id,
    ability_id: Id,
    level: int = 1,
    source: Source = Source.TRAINING,
    waive: tuple[Prerequisite, ...] = (),
) -> None:
    """Adds an ability for good. Overruling the refusal waives whatever is unmet."""
    entity, ability = draft.entity(entity_id), draft.campaign.entry(Ability, ability_id)
    held = sheet_of(draft.campaign, entity).held.get(ability_id)
    if held and held.learned:
        raise Refusal(f"{entity.name} already knows {ability.name}.")
    unmet = (
        [v for v in prerequisite_statuses(draft.campaign, entity, ability) if not v.met]
        if source in GATED
        else []
    )
    draft.refuse_unless_overridden(
        *(verdict.reason for verdict in unmet if verdict.prerequisite not in waive)
    )
    if unmet:
        draft.log(
            SimpleEvent(
                EventKind.WAIVED, entity.ref, name=ability.name, note=", ".join(each.text for each in unmet)
            )
        )
    learned = Learned(ability_id, _level(ability, level), source, tuple(v.prerequisite for v in unmet))
    draft.change_entity(entity_id, learned=(*entity.learned, learned))


def lend(
    draft: Draft,
    entity_id: Id,
    ability_id: Id,
    level: int,
    duration: Duration,
    concentration_id: Id | None = None,
    cause: Cause | None = None,
) -> None:
    """Gives an ability until its time is up, or the concentration ends."""
    entity, ability = draft.entity(entity_id), draft.campaign.entry(Ability, ability_id)
    fresh = is_fresh(draft, entity_id, ability_id)
    lent = Learned(
        ability_id, _level(ability, level), Source.EFFECT, (), duration, concentration_id, fresh, cause
    )

    def source(each: Learned) -> tuple[Id, str, Id]:
        return (
            (each.ability_id, each.cause.name, each.cause.source_id)
            if each.cause
            else (each.ability_id, "", "")
        )

    kept = (each for each in entity.learned if not (each.duration and source(each) == source(lent)))
    draft.change_entity(entity_id, learned=(*kept, lent))
    draft.log(AbilityLent(entity.ref, ability.name, duration))


def bind_to_item(draft: Draft, entity_id: Id, ability_id: Id, level: int, possession_id: Id) -> None:
    """Puts an ability on one possession, for whoever has it equipped."""
    grant = GrantAbility(ability_id, _level(draft.campaign.entry(Ability, ability_id), level))
    thing = possession_of(draft.entity(entity_id), possession_id)
    kept = (each for each in thing.grants if each.ability_id != ability_id)
    put_possession(draft, entity_id, replace(thing, grants=(*kept, grant)))


def set_level(draft: Draft, entity_id: Id, ability_id: Id, level: int) -> None:
    entity, held = draft.entity(entity_id), _held(draft, entity_id, ability_id)
    name = held.ability.name
    if held.ability.type is not AbilityType.SKILL:
        raise Refusal(f"{name} is a {held.ability.type.lower()}. Only a skill has a level.")
    level = _level(held.ability, level)
    if not held.lasting_level:
        raise Refusal(f"{name} is only lent, by {held.sources}. Learn it to train it.")
    for grant in held.grants:
        if grant.level > level and not grant.learned and grant.source not in LENDING:
            raise Refusal(f"{name} is at level {grant.level} from {grant}.")
    if held.learned:
        _change(draft, entity_id, held.learned, replace(held.learned, level=level))
    else:
        source = next(grant.source for grant in held.grants if grant.source not in LENDING)
        draft.change_entity(entity_id, learned=(*entity.learned, Learned(ability_id, level, source)))


def set_source(draft: Draft, entity_id: Id, ability_id: Id, source: Source) -> None:
    """Changes an ability's source to another that lasts. It works just as before."""
    own = _own(_held(draft, entity_id, ability_id))
    if source in LENDING:
        raise Refusal("An item or an effect only lends an ability. Add it again with that source.")
    _change(draft, entity_id, own, replace(own, source=source))


def set_waived(draft: Draft, entity_id: Id, ability_id: Id, prerequisite: Prerequisite, waived: bool) -> None:
    held = _held(draft, entity_id, ability_id)
    own = _own(held)
    others = tuple(each for each in own.waived if each != prerequisite)
    _change(draft, entity_id, own, replace(own, waived=(*others, prerequisite) if waived else others))
    what = prerequisite_text(draft.campaign, held.ability, prerequisite)
    draft.log(
        SimpleEvent(
            EventKind.WAIVED if waived else EventKind.WAIVER_ENDED,
            draft.entity(entity_id).ref,
            name=held.ability.name,
            note=what,
        )
    )


def set_confirmed(draft: Draft, entity_id: Id, text: str, confirmed: bool) -> None:
    """Confirms a narrative prerequisite, or takes that back, for every ability that asks for it."""
    entity = draft.entity(entity_id)
    others = tuple(each for each in entity.confirmed if each != text)
    draft.change_entity(entity_id, confirmed=(*others, text) if confirmed else others)
    draft.log(SimpleEvent(EventKind.CONFIRMED if confirmed else EventKind.UNCONFIRMED, entity.ref, note=text))


def forget(draft: Draft, entity_id: Id, ability_id: Id) -> None:
    """Removes an ability that was added on the sheet. What a race, class or library item grants stays."""
    entity, held = draft.entity(entity_id), _held(draft, entity_id, ability_id)
    learned = tuple(each for each in entity.learned if each.ability_id != ability_id)
    possessions = tuple(
        replace(each, grants=tuple(grant for grant in each.grants if grant.ability_id != ability_id))
        for each in entity.possessions
    )
    if (learned, possessions) == (entity.learned, entity.possessions):
        raise Refusal(f"{held.ability.name} comes from {held.sources}, and goes when that does.")
    draft.change_entity(entity_id, learned=learned, possessions=possessions)


def _held(draft: Draft, entity_id: Id, ability_id: Id) -> HeldAbility:
    entity = draft.entity(entity_id)
    held = sheet_of(draft.campaign, entity).held.get(ability_id)
    if held is None:
        raise Refusal(f"{entity.name} does not know {draft.campaign.entry(Ability, ability_id).name}.")
    return held


def _own(held: HeldAbility) -> Learned:
    if held.learned is None:
        raise Refusal(f"{held.ability.name} was not learned: it comes from {held.sources}.")
    return held.learned


def _change(draft: Draft, entity_id: Id, old: Learned, new: Learned) -> None:
    learned = draft.entity(entity_id).learned
    draft.change_entity(entity_id, learned=tuple(new if each == old else each for each in learned))


def _level(ability: Ability, level: int) -> int:
    return whole_number("A skill’s level", level, 1, MAX_LEVEL) if ability.type is AbilityType.SKILL else 1
