"""Laying out what is ticked, a little at a time, and nothing twice."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from typing import Any

from tdgs_desktop.printing import documents
from tdgs_desktop.printing.documents import Document, Pictures
from tdgs_desktop.printing.gm.creature_blocks import alike
from tdgs_desktop.printing.paper import Paper, PhonePage
from tdgs_desktop.rules.characters.editing import fresh
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.ui.printing.paper_map import kit_of
from tdgs_desktop.ui.printing.subjects import DocumentKind


@dataclass(frozen=True)
class Composer:
    """Makes documents of one kind. It keeps each subject's sheet, cards or block for the next."""

    campaign: Campaign
    kind: DocumentKind
    paper: Paper
    pictures: Pictures
    unwounded: bool
    _parts: dict[Id, Any] = field(default_factory=dict)

    def steps(self, ids: Sequence[Id]) -> Generator[float, None, Document]:
        """Yields the share that is done after each short piece of work, and returns the document."""
        for done, id in enumerate(ids):
            if id not in self._parts:
                self._parts[id] = self._part(id)
                yield done / len(ids)
        document = self._joined([self._parts[id] for id in ids])
        for page in document.pages:
            _ = page.letters  # For its warnings.
            yield 1
        return document

    def _part(self, id: Id) -> object:
        campaign = self.campaign
        if self.kind is DocumentKind.KITS:
            return kit_of(campaign, id, self.paper, self.pictures)
        if id in campaign.encounters:
            met = (each for each in campaign.roster(Roster.COPY) if each.encounter_id == id)
            return [documents.block_for(campaign, copies, self.paper, self.pictures) for copies in alike(met)]
        if id in campaign.library:
            return documents.cards_for(campaign, campaign.entry(Ability, id))
        entity = campaign.entities[id]
        if self.unwounded and self.kind.can_be_unwounded:
            campaign = campaign.changed([entity := fresh(campaign, entity)])
        if self.kind is DocumentKind.CARDS:
            return documents.cards_for(campaign, entity)
        if self.kind is DocumentKind.BLOCKS:
            return [documents.block_for(campaign, [entity], self.paper, self.pictures)]
        if self.kind is DocumentKind.OVERVIEW:
            return entity
        page = PhonePage() if self.kind is DocumentKind.PHONE else self.paper
        return documents.character_sheet(campaign, entity, page, self.pictures)

    def _joined(self, parts: list[Any]) -> Document:
        match self.kind:
            case DocumentKind.SHEETS | DocumentKind.PHONE:
                return documents.joined_sheets(self.campaign, parts)
            case DocumentKind.CARDS:
                return documents.ability_cards(self.campaign, [x for part in parts for x in part], self.paper)
            case DocumentKind.BLOCKS:
                return documents.creature_blocks(
                    self.campaign, [x for part in parts for x in part], self.paper
                )
            case DocumentKind.OVERVIEW:
                return documents.party_overview(self.campaign, parts, self.paper, self.pictures)
            case DocumentKind.KITS:
                return documents.joined_sheets(self.campaign, parts, "kits")
            case DocumentKind.BLANK:
                return documents.blank_sheet(self.campaign, self.paper)
