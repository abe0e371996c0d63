"""The rules as implemented, to read beside the game: a list of headings, and a search."""

from PySide6.QtGui import QColor, QShortcut, QTextCursor
from PySide6.QtWidgets import QSplitter, QTextEdit, QWidget

from tdgs_desktop.locations import RESOURCES
from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.widgets.controls import label, search_box
from tdgs_desktop.ui.widgets.dialogs import Dialog
from tdgs_desktop.ui.widgets.layouts import card, row
from tdgs_desktop.ui.widgets.markdown import MarkdownView
from tdgs_desktop.ui.widgets.rows import Row, RowView


def rules_text() -> str:
    """The rules as Markdown. A wheel has them among its resources, and a checkout with the docs."""
    carried = RESOURCES / "rules.md"
    return (carried if carried.exists() else RESOURCES.parent / "docs" / "rules.md").read_text("utf-8")


class RulesReference(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Rules reference")
        self._search, self._count = search_box("Search the rules"), label("", "muted")
        self._headings, self._page = RowView("Headings", ("", "")), MarkdownView("Rules")
        self._matches: list[QTextCursor] = []
        self._at = 0
        splitter = QSplitter(handleWidth=10, childrenCollapsible=False)
        splitter.addWidget(card("", self._headings))
        splitter.addWidget(card("", self._page))
        splitter.setSizes([2700, 7300])
        self.lay_out(row((self._search, 1), self._count), (splitter, 1))
        self.resize(1000, 680)
        self.ensurePolished()
        self._page.show_markdown(rules_text())
        self._search.textChanged.connect(self._find)
        self._search.returnPressed.connect(lambda: self._show_match(self._at + 1))
        self._headings.picked.connect(self._show_heading)
        QShortcut("Ctrl+F", self, self._search.setFocus)
        self._find("")

    def _find(self, query: str) -> None:
        document, self._matches = self._page.document(), []
        match = document.find(query.strip())
        while not match.isNull():
            self._matches.append(match)
            match = document.find(query.strip(), match)
        headings = self._page.headings()
        ends = [*(each.position() for each in headings[1:]), document.characterCount()]
        rows = []
        for heading, end in zip(headings, ends, strict=True):
            count = sum(heading.position() <= each.selectionStart() < end for each in self._matches)
            level = heading.blockFormat().headingLevel()
            if count or not query.strip():
                cells = ("    " * max(0, level - 2) + heading.text(), str(count or ""))
                rows.append(Row(str(heading.position()), cells, (heading.text(),), strong=level == 1))
        self._headings.pick(None)
        self._headings.set_rows(rows)
        self._page.setExtraSelections([_marked(each) for each in self._matches])
        self._count.setText("Not found" if query.strip() else "")
        self._show_match(0)

    def _show_match(self, number: int) -> None:
        if self._matches:
            self._at = number % len(self._matches)
            self._page.setTextCursor(self._matches[self._at])
            self._count.setText(f"{self._at + 1} of {len(self._matches)}; Enter for the next")

    def _show_heading(self) -> None:
        if self._headings.key:
            document = self._page.document()
            top = (
                document.documentLayout().blockBoundingRect(document.findBlock(int(self._headings.key))).top()
            )
            self._page.verticalScrollBar().setValue(round(top))


def _marked(match: QTextCursor) -> QTextEdit.ExtraSelection:
    mark, tint = QTextEdit.ExtraSelection(), QColor(colours().bar_accent)
    tint.setAlpha(110)
    mark.cursor = match
    mark.format.setBackground(tint)
    return mark
