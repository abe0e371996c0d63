"""Writing sheets to a PDF file."""

from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path

from PySide6.QtCore import QIODevice, QSaveFile
from PySide6.QtGui import QFont, QPageSize, QPdfWriter, QTextDocument

from tdgs_desktop.printing.fonts import BODY, load_fonts
from tdgs_desktop.printing.text_sheet import text_sheet
from tdgs_desktop.rules.campaign import Campaign
from tdgs_desktop.rules.characters.entity import Entity
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.refusal import Refusal

Pictures = Callable[[Id | None], bytes | None]


def export_sheets(
    campaign: Campaign, entities: Sequence[Entity], path: Path, pictures: Pictures
) -> list[str]:
    """Returns warnings. A failure raises `Refusal` and leaves any earlier file whole."""
    load_fonts()
    document, font = QTextDocument(), QFont(BODY, 10)
    font.setFeature(QFont.Tag("liga"), 0)  # With ligatures, a search of the PDF misses "fine".
    document.setDefaultFont(font)
    pages = (text_sheet(campaign, entity).partition("\n") for entity in entities)
    html = (
        f"<h1>{escape(name)}</h1><p style='white-space: pre-wrap'>{escape(rest)}</p>"
        for name, _, rest in pages
    )
    document.setHtml("".join(html))
    file = QSaveFile(str(path))
    if file.open(QIODevice.OpenModeFlag.WriteOnly):
        writer = QPdfWriter(file)
        writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        document.print_(writer)
        if file.commit():
            return []
    raise Refusal(f"{path} could not be written: {file.errorString()}.")
