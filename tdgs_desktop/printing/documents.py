"""The things that can be printed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from PySide6.QtGui import QImage

from tdgs_desktop.printing.cards.contents import character_cards, library_card
from tdgs_desktop.printing.cards.pages import card_pages, cards_of
from tdgs_desktop.printing.contents import SheetContents
from tdgs_desktop.printing.fonts import load_fonts
from tdgs_desktop.printing.front_page import front_page
from tdgs_desktop.printing.gm.creature_blocks import CreatureBlock, block_pages, creature_block
from tdgs_desktop.printing.gm.overview import overview_pages
from tdgs_desktop.printing.gm.pictures import RoundPictures
from tdgs_desktop.printing.later_pages import add_blank_page, add_later_pages
from tdgs_desktop.printing.layout.flow import PageFlow, PrintedPage
from tdgs_desktop.printing.layout.strips import Strip
from tdgs_desktop.printing.layout.text import missing_letters
from tdgs_desktop.printing.paper import Paper, PhonePage
from tdgs_desktop.printing.phone import add_phone_pages
from tdgs_desktop.printing.sheet_builder import blank_contents, contents_of
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.words import first_few
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ability

Pictures = Callable[[Id | None], bytes | None]
_MOST_LETTERS = 12


class Layout(StrEnum):
    """The ways in which characters can be printed."""

    SHEET = "sheet"
    PHONE = "phone"
    CARDS = "cards"
    OVERVIEW = "overview"

    @property
    def is_sheet(self) -> bool:
        """Whether it tells all of a character, and so can carry the character's file and have fields."""
        return self in (Layout.SHEET, Layout.PHONE)


@dataclass(frozen=True)
class Document:
    title: str
    pages: Sequence[PrintedPage] = ()
    left_out: Sequence[str] = ()

    @cached_property
    def warnings(self) -> list[str]:
        letters = missing_letters({letter for page in self.pages for letter in page.letters})
        named = " ".join(first_few([f"{each} (U+{ord(each):04X})" for each in letters], _MOST_LETTERS))
        lacking = f"No font on this computer has {named}. Install one that does, or they print as boxes."
        return [*self.left_out, *([lacking] if letters else [])]


def laid_out(
    campaign: Campaign, entities: Sequence[Entity], layout: Layout, paper: Paper, pictures: Pictures
) -> Document:
    match layout:
        case Layout.SHEET | Layout.PHONE:
            page = PhonePage() if layout is Layout.PHONE else paper
            return joined_sheets(campaign, [character_sheet(campaign, x, page, pictures) for x in entities])
        case Layout.CARDS:
            cards = [card for each in entities for card in cards_for(campaign, each)]
            return ability_cards(campaign, cards, paper)
        case Layout.OVERVIEW:
            return party_overview(campaign, entities, paper, pictures)


def character_sheet(
    campaign: Campaign, entity: Entity, paper: Paper | PhonePage, pictures: Pictures
) -> Document:
    load_fonts()
    portrait, left_out = QImage.fromData(pictures(entity.portrait_id) or b""), []
    if entity.portrait_id and portrait.isNull():
        left_out.append(f"The portrait of {entity.name} could not be read, and is left out.")
    flow = _new_flow(campaign, contents := contents_of(campaign, entity), paper)
    if isinstance(paper, PhonePage):
        add_phone_pages(flow, contents, portrait)
    else:
        add_later_pages(flow, contents, front_page(flow, contents, portrait))
    return Document(entity.name, flow.pages(entity.id), left_out)


def joined_sheets(campaign: Campaign, sheets: Sequence[Document], noun: str = "sheets") -> Document:
    """Sheets as one document. They start on new pages and are numbered apart, to be handed out."""
    return Document(
        sheets[0].title if len(sheets) == 1 else f"{campaign.settings.name} {noun}",
        [page for each in sheets for page in each.pages],
        [text for each in sheets for text in each.left_out],
    )


def blank_sheet(campaign: Campaign, paper: Paper) -> Document:
    load_fonts()
    flow = _new_flow(campaign, contents := blank_contents(campaign), paper)
    front_page(flow, contents, QImage())
    add_blank_page(flow)
    return Document("Blank sheet", flow.pages())


def cards_for(campaign: Campaign, subject: Entity | Ability) -> list[Strip]:
    load_fonts()
    cards = (
        character_cards(campaign, subject)
        if isinstance(subject, Entity)
        else [library_card(campaign, subject)]
    )
    return [strip for each in cards for strip in cards_of(each)]


def ability_cards(campaign: Campaign, cards: Sequence[Strip], paper: Paper) -> Document:
    return Document("Cards", card_pages(cards, paper, footer_text(campaign)))


def party_overview(campaign: Campaign, party: Sequence[Entity], paper: Paper, pictures: Pictures) -> Document:
    load_fonts()
    contents = [contents_of(campaign, each) for each in party]
    return Document(
        "Party overview", overview_pages(contents, paper, footer_text(campaign), RoundPictures(pictures))
    )


def block_for(
    campaign: Campaign, copies: Sequence[Entity], paper: Paper, pictures: Pictures
) -> CreatureBlock:
    load_fonts()
    return creature_block(campaign, copies, paper, RoundPictures(pictures))


def creature_blocks(campaign: Campaign, blocks: Sequence[CreatureBlock], paper: Paper) -> Document:
    return Document("Creature blocks", block_pages(blocks, paper, footer_text(campaign)))


def _new_flow(campaign: Campaign, contents: SheetContents, paper: Paper | PhonePage) -> PageFlow:
    return PageFlow(paper, contents.name or "Name:", footer_text(campaign), headed=False)


def footer_text(campaign: Campaign) -> str:
    return f"TDGS · {campaign.settings.name}"
