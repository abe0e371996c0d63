"""Putting pages into a PDF file, or on a printer."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPainter, QPdfWriter

from tdgs_desktop import __version__
from tdgs_desktop.exchange.characters.character_file import character_json
from tdgs_desktop.exchange.saving import file_names, save_bytes
from tdgs_desktop.printing.documents import Document, Pictures
from tdgs_desktop.printing.layout.flow import PrintedPage
from tdgs_desktop.printing.layout.marks import Bookmark, FormField
from tdgs_desktop.printing.layout.strips import Strip
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity


def character_files(campaign: Campaign, entities: Sequence[Entity], pictures: Pictures) -> dict[str, bytes]:
    """What a sheet carries, by file name: the file that exporting each character would write."""
    trees = (character_json(campaign, each, pictures) for each in entities)
    names = file_names((each.name for each in entities), ".json")
    return {name: json.dumps(tree).encode() for name, tree in zip(names, trees, strict=True)}


def save_pdf(
    document: Document, path: Path, attached: Mapping[str, bytes] | None = None, *, fillable: bool = False
) -> None:
    """Saves a document. A failure is a `Refusal`, and harms no earlier file."""
    if not (pages := document.pages):
        raise Refusal("There is nothing to print.")
    # Made in memory, because the PDF writer does not notice when a write fails.
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(document.title)
    writer.setCreator(f"TDGS Desktop {__version__}")
    writer.setPageSize(pages[0].paper.page_size)
    writer.setPageMargins(QMarginsF())
    for name, data in sorted((attached or {}).items()):  # Viewers search the names as a sorted list.
        writer.addFileAttachment(name, data)
    draw_pages([_with_fields_empty(each) for each in pages] if fillable else pages, writer)
    pdf = bytes(buffer.data().data())
    if fillable or any(isinstance(each, Bookmark) for each in pages[0].content.leaves()):
        from tdgs_desktop.printing.interactive import with_marks  # pypdf is slow to load.

        pdf = with_marks(pdf, pages, fillable=fillable)
    save_bytes(path, pdf)


def _with_fields_empty(page: PrintedPage) -> PrintedPage:
    items = tuple(each for each in page.content.placed() if not isinstance(each[2], FormField))
    return replace(page, content=Strip(page.content.height, items))


def draw_pages(pages: Sequence[PrintedPage], device: QPagedPaintDevice) -> None:
    """Draws the pages, scaled to fit should the printer hold other paper than was chosen."""
    painter = QPainter()
    if not painter.begin(device):
        raise Refusal("The printer did not take the pages. Save a PDF, and print that.")
    with painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        for number, page in enumerate(pages):
            if number and not device.newPage():
                raise Refusal(f"The printer stopped after page {number}.")
            width, height = page.paper.points
            scale = min(device.width() / width, device.height() / height)
            painter.resetTransform()
            painter.scale(scale, scale)
            page.content.paint(painter)
