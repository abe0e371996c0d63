"""Gaining, raising and losing abilities."""

from dataclasses import replace

from tdgs_desktop.rules.abilities.prerequisites import verdicts
from tdgs_desktop.rules.characters.entity import Learned, Source
from tdgs_desktop.rules.characters.sheet import sheet_of
from tdgs_desktop.rules.draft import Draft
from tdgs_desktop.rules.events import Topic
from tdgs_desktop.rules.library.entries import Ability, AbilityType, Prerequisite
from tdgs_desktop.rules.library.scaling import MAX_LEVEL
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.refusal import Refusal, whole_number

GATED = (Source.TRAINING, Source.DISCOVERY)  # Every other source bypasses prerequisites.


def learn(
    draft: Draft,
    entity_id: Id,
    ability_id: Id,
    level: int = 1,
    source: Source = Source.TRAINING,
    waive: tuple[Prerequisite, ...] = (),
) -> None:
    """Doing it anyway waives whatever is unmet."""
    entity, ability = draft.entity(entity_id), draft.campaign.entry(Ability, ability_id)
    held = sheet_of(draft.campaign, entity).held.get(ability_id)
    if held and held.learned:
        raise Refusal(f"{entity.name} already knows {ability.name}.")
    unmet = [v for v in verdicts(draft.campaign, entity, ability) if not v.met] if source in GATED else []
    draft.object_to(*(verdict.reason for verdict in unmet if verdict.prerequisite not in waive))
    if unmet:
        text = f"The GM waives {', '.join(v.text for v in unmet)} for {entity.name}’s {ability.name}."
        draft.log(text, topic=Topic.GM, involves=[entity_id])
    learned = Learned(ability_id, _level(ability, level), source, tuple(v.prerequisite for v in unmet))
    draft.change_entity(entity_id, learned=(*entity.learned, learned))


def set_level(draft: Draft, entity_id: Id, ability_id: Id, level: int) -> None:
    entity, ability = draft.entity(entity_id), draft.campaign.entry(Ability, ability_id)
    held = sheet_of(draft.campaign, entity).held.get(ability_id)
    if held is None or ability.type is not AbilityType.SKILL:
        raise Refusal(f"Only a skill that {entity.name} knows has a level.")
    level = _level(ability, level)
    if held.learned:
        own = held.learned
        learned = tuple(replace(each, level=level) if each is own else each for each in entity.learned)
    elif level < held.level:
        raise Refusal(f"{ability.name} is at level {held.level} from {held.grants[0]}.")
    else:
        learned = (*entity.learned, Learned(ability_id, level, held.grants[0].source))
    draft.change_entity(entity_id, learned=learned)


def forget(draft: Draft, entity_id: Id, ability_id: Id) -> None:
    entity = draft.entity(entity_id)
    kept = tuple(each for each in entity.learned if each.ability_id != ability_id)
    held = sheet_of(draft.campaign, entity).held.get(ability_id)
    if held and kept == entity.learned:
        raise Refusal(f"{held.ability.name} comes from {held.grants[0]}, and goes when that does.")
    draft.change_entity(entity_id, learned=kept)


def _level(ability: Ability, level: int) -> int:
    return whole_number("A skill’s level", level, 1, MAX_LEVEL) if ability.type is AbilityType.SKILL else 1
