"""What a GM should know of a character before taking it in."""

from collections.abc import Iterator

from tdgs_desktop.exchange.bundle import FileEntity
from tdgs_desktop.rules.creation.unearned import unearned
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import GATED, Entity, Roster
from tdgs_desktop.rules.model.entries import Ability, Entry, Narrative
from tdgs_desktop.rules.sheet.prerequisites import prerequisite_statuses
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.rules.validation.references import with_referents


def remarks_on(
    campaign: Campaign, found: FileEntity, entity: Entity | None, ours: Entity | None
) -> Iterator[str]:
    if entity is None:
        return
    if found.record and found.layout:
        yield "The plain part of the file was edited by hand, and those edits count."
    if entity.xp < 0 and not entity.is_player:
        yield f"It has spent {-entity.xp} XP more than it has earned."
    if found.stated_hp not in (None, most := sheet_of(campaign, entity).max_hp.total):
        yield f"The file gives {found.stated_hp} HP, but HP comes from CON, so it has {most}."
    if entity.roster is Roster.CHARACTER:
        yield from _unmet(campaign, entity, ours)


def unearned_in(before: Campaign, after: Campaign, entity: Entity, ours: Entity | None) -> list[str]:
    """What a player's character holds beyond the GM's own version, library and starting rules."""
    if entity.roster is not Roster.CHARACTER or before.settings.players_copy:
        return []
    if not (entity.is_player or (ours and ours.is_player)):
        return []
    used = with_referents(after, [entity])
    foreign = sorted(each.name for each in used if isinstance(each, Entry) and each.id not in before.library)
    changed = sorted(each.name for each in used if before.library.get(each.id, each) != each)
    return [
        *unearned(after, entity, ours),
        *[f"Not from the GM’s library: {', '.join(foreign)}."] * bool(foreign),
        *[f"Differs from the GM’s library: {', '.join(changed)}."] * bool(changed),
    ]


def _unmet(campaign: Campaign, entity: Entity, ours: Entity | None) -> Iterator[str]:
    """Remarks on prerequisites. A waiver or a confirmation in the file is not yet this GM's word."""
    waived_here = {(x.ability_id, each) for x in (ours.learned if ours else ()) for each in x.waived}
    for learned in entity.learned:
        ability = campaign.entry(Ability, learned.ability_id)
        for status in prerequisite_statuses(campaign, entity, ability) if learned.source in GATED else ():
            needed = status.prerequisite
            if not status.met and (ability.id, needed) not in waived_here:
                waived = " The file waives it." if status.waived else ""
                yield f"Unmet prerequisite: {ability.name} needs {status.text}; {status.has}.{waived}"
            elif (
                status.met and isinstance(needed, Narrative) and not (ours and needed.text in ours.confirmed)
            ):
                yield f"For {ability.name}, the file says that this is confirmed: {needed.text}"
