"""Putting pages into a PDF file, or on a printer."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPainter, QPdfWriter

from tdgs_desktop import __version__
from tdgs_desktop.exchange.saving import save_bytes
from tdgs_desktop.printing.documents import Document, Pictures, character_sheets
from tdgs_desktop.printing.layout.flow import PrintedPage
from tdgs_desktop.printing.paper import Paper, usual_paper
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity


def export_sheets(
    campaign: Campaign, entities: Sequence[Entity], path: Path, pictures: Pictures, paper: Paper | None = None
) -> list[str]:
    """Saves sheets as a PDF, and returns warnings. A failure is a `Refusal`, and harms no earlier file."""
    document = character_sheets(campaign, entities, paper or usual_paper(), pictures)
    save_pdf(document, path)
    return document.warnings


def save_pdf(document: Document, path: Path) -> None:
    if not document.pages:
        raise Refusal("There is nothing to print.")
    # Made in memory, because the PDF writer does not notice when a write fails.
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(document.title)
    writer.setCreator(f"TDGS Desktop {__version__}")
    writer.setPageSize(document.pages[0].paper.page_size)
    writer.setPageMargins(QMarginsF())
    draw_pages(document.pages, writer)
    save_bytes(path, bytes(buffer.data().data()))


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
