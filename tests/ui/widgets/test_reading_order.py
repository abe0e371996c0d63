"""An English line that starts with a Hebrew or Arabic name reads from the left, wherever it is shown."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QTextDocumentFragment

from tdgs_desktop.printing.direction import in_reading_order
from tdgs_desktop.printing.layout.text import PLAIN, block
from tdgs_desktop.rules.commands.health import DealDamage
from tdgs_desktop.rules.views.encounter_view import EncounterView
from tdgs_desktop.ui.canvas.legend import Legend
from tdgs_desktop.ui.player_screen.controller import ScreenController
from tdgs_desktop.ui.widgets.controls import Elided, button, label, tip
from tdgs_desktop.ui.widgets.markdown import MarkdownView
from tdgs_desktop.ui.widgets.painting import draw_text
from tests.drivers import canvas, encounter

pytestmark = pytest.mark.styled

MARK = "\N{LEFT-TO-RIGHT MARK}"
LINE = "דנה takes 7 damage."
HEBREW = "דנה פגשה את Goblin 3 בגשר."


def starts_at_the_left(layout):
    line = layout.lineAt(0)
    return line.cursorToX(1)[0] < line.cursorToX(6)[0]


def picture(widget):
    widget.resize(400, 300)
    return widget.grab().toImage()


@pytest.mark.parametrize("line", [LINE, "ليلى is Prone.", "› דנה: Parry", "דנה: 14 + 3 = 17"])
def test_english_is_marked_once_on_each_line(line):
    marked = in_reading_order(f"{line}\nBo waits.\n{line}")
    assert marked == in_reading_order(marked) == f"{MARK}{line}\nBo waits.\n{MARK}{line}"


@pytest.mark.parametrize("text", [HEBREW, "דנה", "כוח: 2d6", "Bo hits דנה.", ""])
def test_other_text_is_left_alone(text):
    assert in_reading_order(text) == text


def test_labels_buttons_and_tooltips(themed):
    later = label()
    later.setText(LINE)
    shown = (label(LINE), later, button(LINE))
    assert [each.text() for each in shown] == [MARK + LINE] * 3
    assert QTextDocumentFragment.fromHtml(tip(LINE)).toPlainText() == MARK + LINE


def test_a_shortened_label_and_the_legend(themed):
    elided, legend = Elided(), Legend()

    def drawn(line):
        elided.setText(line)
        legend.say("", [("", line)])
        return picture(elided), picture(legend)

    assert drawn(LINE) == drawn(MARK + LINE)


def test_text_that_is_drawn_on_a_picture(themed):
    """Qt guesses the direction there, though not on a widget."""

    def drawn(line):
        image = QImage(400, 40, QImage.Format.Format_RGB32)
        image.fill("white")
        with QPainter(image) as painter:
            draw_text(painter, image.rect(), line, "black", themed.font())
        return image

    assert drawn(LINE) == drawn(MARK + LINE) != drawn("")


def test_notes_and_paper_keep_hebrew_from_the_right(qtbot, themed):
    qtbot.addWidget(view := MarkdownView("Note"))
    view.show_markdown(f"{LINE}\n\n{HEBREW}")
    assert view.document().firstBlock().textDirection() is Qt.LayoutDirection.LeftToRight
    assert view.document().lastBlock().textDirection() is Qt.LayoutDirection.RightToLeft
    printed = [next(block(text, PLAIN, 400).leaves()).layout for text in (LINE, HEBREW)]
    assert [starts_at_the_left(each) for each in printed] == [True, False]


def test_the_campaign_log(app):
    app.add("דנה")
    app.go("Campaign")
    app.session.perform(DealDamage(("דנה",), "7"))
    app.settle()
    last = app.find("Campaign log").document().lastBlock()
    assert last.text().startswith("דנה takes") and starts_at_the_left(last.layout())


def test_the_player_screen(app):
    app.add("דנה")
    encounter.new_encounter(app, "party", on_grid=False)
    app.click("Begin")
    app.pick("Turn order", "דנה")
    app.fill("Amount", 7)
    canvas.choose(app, "Show this encounter", "Player screen")
    panel = ScreenController.of(app.session).window.order_panel
    tokens, line = panel.encounter_view.tokens, panel.encounter_view.log[-1]
    assert line.startswith("דנה takes")

    def drawn(*log):
        panel.show_view(EncounterView(tokens=tokens, log=log), panel.order)
        return panel.grab().toImage()

    assert drawn(line) == drawn(MARK + line) != drawn("")
