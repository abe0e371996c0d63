"""A Markdown viewer that can load nothing: no HTML, no pictures, and no link that leaves the program."""

from collections.abc import Iterator

from PySide6.QtCore import QByteArray, QEvent, Qt, QUrl, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontInfo,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFragment,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

from tdgs_desktop.printing.direction import is_misread
from tdgs_desktop.printing.fonts import DISPLAY
from tdgs_desktop.ui.theme.colours import Colours, colours

SCHEME = "record"
_FEATURES = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML
_HEADING_SCALE = {1: 1.5, 2: 1.25}


class MarkdownView(QTextBrowser):
    followed = Signal(str)  # The id in a `record:` link.
    _shown: QTextDocument | None = None

    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self._text = ""
        self.anchorClicked.connect(lambda url: self.followed.emit(url.path()))

    def show_markdown(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self._render()

    def headings(self) -> list[QTextBlock]:
        return [block for block in _blocks(self.document()) if block.blockFormat().headingLevel()]

    def loadResource(self, type: int, name: QUrl | str) -> QByteArray:
        return QByteArray()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self._shown:
            self._render()

    def _render(self) -> None:
        document = markdown_document(self._text, self.font(), colours())
        place = self.verticalScrollBar().value()
        self.setDocument(document)
        self._shown = document  # The view does not own it.
        self.verticalScrollBar().setValue(place)


def markdown_document(text: str, font: QFont, tones: Colours) -> QTextDocument:
    # Built apart from any view: once it is laid out, Qt reads the files that its pictures name.
    pixels = QFontInfo(font).pixelSize()
    document = QTextDocument(undoRedoEnabled=False, documentMargin=2, indentWidth=1.5 * pixels)
    document.setDefaultFont(font)
    document.setMarkdown(text, _FEATURES)
    _remove_pictures_and_outside_links(document, tones)
    _apply_style(document, pixels, tones)
    return document


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def _fragments(block: QTextBlock) -> Iterator[QTextFragment]:
    place = block.begin()
    while not place.atEnd():
        yield place.fragment()
        place += 1


def _remove_pictures_and_outside_links(document: QTextDocument, tones: Colours) -> None:
    spans = [
        (fragment.position(), fragment.length(), form)
        for block in _blocks(document)
        for fragment in _fragments(block)
        if (form := fragment.charFormat()).isImageFormat() or form.isAnchor()
    ]
    cursor = QTextCursor(document)
    for start, length, form in reversed(spans):
        cursor.setPosition(start)
        cursor.setPosition(start + length, QTextCursor.MoveMode.KeepAnchor)
        plain = QTextCharFormat()
        plain.setForeground(QColor(tones.muted))
        if form.isImageFormat():
            cursor.insertText(
                f"[{form.stringProperty(QTextFormat.Property.ImageAltText) or 'picture'}]", plain
            )
        elif form.anchorHref().startswith(f"{SCHEME}:"):
            form.setForeground(QColor(tones.accent))
            form.setFontUnderline(True)
            form.clearProperty(QTextFormat.Property.TextToolTip)
            cursor.setCharFormat(form)
        else:
            cursor.setCharFormat(plain)


def _apply_style(document: QTextDocument, pixels: int, tones: Colours) -> None:
    for block in _blocks(document):
        cursor, layout = QTextCursor(block), block.blockFormat()
        if level := layout.headingLevel():
            layout.setTopMargin(pixels if block.blockNumber() else 0)
            layout.setBottomMargin(pixels / 3)
            heading = QTextCharFormat()
            heading.setFontFamilies([DISPLAY])
            heading.setFontWeight(QFont.Weight.Bold)
            heading.setProperty(
                QTextFormat.Property.FontPixelSize, round(pixels * _HEADING_SCALE.get(level, 1.1))
            )
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            cursor.setCharFormat(heading)
        elif block.textList():
            layout.setTopMargin(2)
            layout.setBottomMargin(2)
        elif not (cursor.currentTable() or layout.hasProperty(QTextFormat.Property.BlockCodeFence)):
            layout.setTopMargin(pixels * 0.6 if block.blockNumber() else 0)
            layout.setBottomMargin(pixels * 0.4)
        if layout.hasProperty(QTextFormat.Property.BlockQuoteLevel):
            layout.setLeftMargin(pixels)
            layout.setRightMargin(pixels)
            layout.setBackground(QColor(tones.hover))
        if is_misread(block.text()):
            layout.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        cursor.setBlockFormat(layout)
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            ruled = table.format()
            ruled.setBorderCollapse(True)
            ruled.setBorder(1)
            ruled.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            ruled.setBorderBrush(QColor(tones.border))
            ruled.setCellPadding(5)
            ruled.setTopMargin(pixels / 2)
            table.setFormat(ruled)
