"""The four things that can be printed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtGui import QImage

from tdgs_desktop.printing.ability_text import AbilityText
from tdgs_desktop.printing.cards import card_pages
from tdgs_desktop.printing.contents import SheetContents
from tdgs_desktop.printing.creature_blocks import block_pages
from tdgs_desktop.printing.fonts import load_fonts
from tdgs_desktop.printing.front_page import front_page
from tdgs_desktop.printing.later_pages import add_blank_page, add_later_pages
from tdgs_desktop.printing.layout.flow import PageFlow, PrintedPage
from tdgs_desktop.printing.layout.text import missing_letters
from tdgs_desktop.printing.paper import Paper
from tdgs_desktop.printing.sheet_builder import blank_contents, contents_of
from tdgs_desktop.rules.characters.possessions import all_identified
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity

Pictures = Callable[[Id | None], bytes | None]
_MOST_LETTERS = 12


@dataclass(frozen=True)
class Document:
    title: str
    pages: Sequence[PrintedPage] = ()
    left_out: Sequence[str] = ()

    @cached_property
    def warnings(self) -> list[str]:
        letters = missing_letters(item for page in self.pages for item in page.content.leaves())
        named = " ".join(f"{each} (U+{ord(each):04X})" for each in letters[:_MOST_LETTERS])
        more = f" and {len(letters) - _MOST_LETTERS} more" if len(letters) > _MOST_LETTERS else ""
        lacking = (
            f"No font on this computer has {named}{more}. Install one that does, or they print as boxes."
        )
        return [*self.left_out, *([lacking] if letters else [])]


def character_sheets(
    campaign: Campaign, entities: Sequence[Entity], paper: Paper, pictures: Pictures
) -> Document:
    """A sheet for each. They start on new pages and are numbered apart, to be handed out."""
    load_fonts()
    pages, left_out = [], []
    for entity in entities:
        portrait = QImage.fromData(pictures(entity.portrait_id) or b"")
        if entity.portrait_id and portrait.isNull():
            left_out.append(f"The portrait of {entity.name} could not be read, and is left out.")
        flow = _new_flow(campaign, contents := contents_of(campaign, entity), paper)
        add_later_pages(flow, contents, front_page(flow, contents, portrait))
        pages += flow.pages()
    title = entities[0].name if len(entities) == 1 else f"{campaign.settings.name} sheets"
    return Document(title, pages, left_out)


def blank_sheet(campaign: Campaign, paper: Paper) -> Document:
    load_fonts()
    flow = _new_flow(campaign, contents := blank_contents(campaign), paper)
    front_page(flow, contents, QImage())
    add_blank_page(flow)
    return Document("Blank sheet", flow.pages())


def ability_cards(campaign: Campaign, abilities: Sequence[AbilityText], paper: Paper) -> Document:
    load_fonts()
    return Document("Ability cards", card_pages(abilities, paper, _footer_text(campaign)))


def creature_blocks(campaign: Campaign, entities: Sequence[Entity], paper: Paper) -> Document:
    load_fonts()
    sheets = [contents_of(campaign, all_identified(entity)) for entity in entities]  # They are the GM's.
    return Document("Creature blocks", block_pages(sheets, paper, _footer_text(campaign)))


def _new_flow(campaign: Campaign, contents: SheetContents, paper: Paper) -> PageFlow:
    return PageFlow(paper, contents.name or "Name:", _footer_text(campaign), headed=False)


def _footer_text(campaign: Campaign) -> str:
    return f"TDGS · {campaign.settings.name}"
