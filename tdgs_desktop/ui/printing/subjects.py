"""What can be printed, and of whom."""

from collections.abc import Collection
from enum import StrEnum

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.campaign import Campaign, by_name
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.rules.views.wording.cards import icon_of
from tdgs_desktop.ui.widgets.rows import Row


class DocumentKind(StrEnum):
    SHEETS = "Character sheets"
    PHONE = "Sheets for a phone"
    CARDS = "Cards"
    BLOCKS = "Creature blocks"
    OVERVIEW = "Party overview"
    KITS = "Encounter kits"
    BLANK = "Blank sheet"

    @property
    def can_be_unwounded(self) -> bool:
        return self.is_sheet or self in (DocumentKind.CARDS, DocumentKind.OVERVIEW)

    @property
    def is_sheet(self) -> bool:
        return self in (DocumentKind.SHEETS, DocumentKind.PHONE)


def subject_rows(campaign: Campaign, kind: DocumentKind, asked: Collection[Id]) -> list[Row]:
    """The rows to tick. What was `asked` for comes first, even if archived or an encounter's copy."""
    if kind is DocumentKind.BLANK:
        return []
    if kind is DocumentKind.KITS:
        encounters = sorted(by_name(campaign.encounters.values()), key=lambda each: each.id not in asked)
        return [Row(each.id, (each.name,), (each.name,), "encounter") for each in encounters]
    characters = sorted(campaign.roster(Roster.CHARACTER), key=lambda each: not each.is_player)
    creatures = campaign.roster(Roster.BESTIARY)
    usual = {
        DocumentKind.SHEETS: characters + creatures,
        DocumentKind.PHONE: characters + creatures,
        DocumentKind.BLOCKS: creatures + characters,
        DocumentKind.CARDS: characters,
        DocumentKind.OVERVIEW: characters,
    }
    entities = {id: campaign.entities[id] for id in asked if id in campaign.entities}
    entities |= {each.id: each for each in usual[kind] if not each.archived}
    rows = [_entity_row(each, kind) for each in entities.values()]
    if kind is DocumentKind.CARDS:
        rows += [
            Row(each.id, (each.name,), (each.name,), each.type.lower()) for each in campaign.entries(Ability)
        ]
    elif kind is DocumentKind.BLOCKS:
        fights = [(each.id, f"{each.name}: every creature") for each in by_name(campaign.encounters.values())]
        rows[:0] = [Row(id, (text,), (text,), "encounter") for id, text in fights]
    return sorted(rows, key=lambda row: row.key not in asked)


def _entity_row(entity: Entity, kind: DocumentKind) -> Row:
    text = f"{entity.name}: every card" if kind is DocumentKind.CARDS else entity.name
    return Row(entity.id, (text,), (text,), icon_of(entity))
