import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QPageRanges, QPdfWriter
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QTextBrowser

from tdgs_desktop.printing import documents
from tdgs_desktop.rules.characters.conditions import add_condition
from tdgs_desktop.rules.characters.editing import rename
from tdgs_desktop.rules.combat.setup.encounters import new_encounter
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.ui.files.actions import import_files
from tdgs_desktop.ui.files.import_dialog import ImportDialog
from tdgs_desktop.ui.printing import dialog as module
from tdgs_desktop.ui.printing.dialog import PrintDialog, open_print_dialog
from tests.printing.reading import Pdf
from tests.ring import add_combatant


@pytest.fixture
def party(app):
    app.add("Ann", {"Shooter": 4, "Fireball": 1}, ["Longbow"])
    app.add("<b>Bo & Co</b>")
    return app


def opened(app, **ids):
    dialog = open_print_dialog(app.session, **ids)
    app.settle()
    return dialog


def saved(app, path):
    app.next_file(path)
    app.click("Save PDF")
    assert not app.visible(PrintDialog)
    assert f"Saved {path.name}" in app.refusal
    return Pdf(path)


def test_kits_begin_with_the_first_encounter(app, tmp_path):
    for name in ("2. Mill", "1. Ford"):
        app.arrange(new_encounter, name, name)
    opened(app)
    app.click("Encounter kits")
    text = saved(app, tmp_path / "kit.pdf").text
    assert "1. Ford" in text and "2. Mill" not in text


@pytest.mark.styled
def test_the_preview_follows_each_choice_and_the_paper_is_remembered(party, tmp_path):
    app = party
    dialog = opened(app)
    assert app.rows("Preview") == [["Page 1 of 3"], ["Page 2 of 3"], ["Page 3 of 3"]]
    assert "everyone’s notes" in app.text(dialog)
    before = app.find("Preview").viewport().grab().toImage()
    app.pick("Include", "<b>Bo & Co</b>")
    assert len(app.rows("Preview")) == 2
    assert app.find("Preview").viewport().grab().toImage() != before
    app.choose("Zoom", "Page width", dialog)
    assert app.find("Preview").page_size.height() > app.find("Preview").height()

    app.click("None", dialog)
    assert "Nothing to print yet" in app.text(dialog)
    assert not app.find("Save PDF").isEnabled()
    app.find("Include").setCurrentIndex(app.find("Include").model().index(0, 0))
    QTest.keyClick(app.find("Include"), Qt.Key.Key_Space)
    app.choose("Paper", "A4")
    app.choose("Paper", "Letter")
    app.arrange(rename, "<b>Bo & Co</b>", "<i>Bo</i>")
    pdf = saved(app, tmp_path / "bo.pdf")
    assert (pdf.sizes, [page.split()[0] for page in pdf.pages]) == ({(612, 792)}, ["<i>Bo</i>"])
    opened(app)
    assert app.find("Paper").currentText() == "Letter"
    app.choose("Paper", "A4")
    app.click("Blank sheet")
    pdf = saved(app, tmp_path / "blank.pdf")
    assert pdf.sizes == {(595, 842)}
    assert "Ann" not in pdf.text


def test_cards_and_blocks(party, tmp_path):
    app = party
    dialog = opened(app, ability_ids=[named(app.campaign.library.values(), "Web").id])
    assert app.rows("Include")[0] == ["Web"]
    app.pick("Include", "Ann: every card")
    text = saved(app, tmp_path / "cards.pdf").text
    assert all(words in text for words in ("Web", "Fireball", "Shooter 4."))

    app.arrange(new_encounter, "ambush", "Ambush")
    goblin = app.entity("Goblin").id
    for _ in range(3):
        app.arrange(add_combatant, "ambush", goblin)
    dialog = opened(app, entity_ids=[app.entity("Troll").id])
    app.pick("Include", "Ambush: every creature")
    assert app.find("Creature blocks").isChecked()
    app.fill("Find", "WOLF", dialog)
    assert app.rows("Include") == [["Werewolf"], ["Wolf"]]
    app.click("All", dialog)
    (page,) = saved(app, tmp_path / "blocks.pdf").pages
    assert all(name in page for name in ("Troll", "Werewolf", "Wolf"))
    assert page.count(" HP ") - page.count("maximum HP ") == 4


def test_a_tick_lays_out_only_its_own_subject_and_saving_waits_for_it(party, tmp_path, monkeypatch):
    app, laid_out, sheet = party, [], documents.character_sheet
    monkeypatch.setattr(
        documents, "character_sheet", lambda *given: laid_out.append(given[1].name) or sheet(*given)
    )
    monkeypatch.setattr(module, "_REST_MS", 60_000)
    app.patient = False
    dialog = opened(app)
    for name in ("Troll", "Ann", "Ann"):
        app.pick("Include", name)
    assert dialog.composing
    assert "Troll" in saved(app, tmp_path / "all.pdf").text
    assert sorted(laid_out) == ["<b>Bo & Co</b>", "Ann", "Troll"]


def test_warnings_and_failures_are_shown_in_the_dialog(app, tmp_path):
    dialog = opened(app, entity_ids=[app.add("Bo \U00018b00")])
    assert "No font on this computer has" in app.text(dialog)
    app.next_file(tmp_path / "nowhere" / "bo.pdf")
    app.click("Save PDF")
    assert "could not be written" in app.refusal
    assert dialog.isVisible()


def test_print_sends_the_pages_asked_for(party, tmp_path, monkeypatch):
    class Printer(QPdfWriter):
        """A file in its place, so that no real printer is ever looked for."""

        PrinterMode, PageOrder = QPrinter.PrinterMode, QPrinter.PageOrder
        setDocName = setFullPage = staticmethod(lambda _: None)
        pageOrder = staticmethod(lambda: QPrinter.PageOrder.FirstPageFirst)
        supportsMultipleCopies = staticmethod(lambda: False)
        printerName = staticmethod(lambda: "A file")
        copyCount = staticmethod(lambda: 2)

        def __init__(self, _):
            super().__init__(str(tmp_path / "printed.pdf"))

    class Asking(QDialog):
        def __init__(self, printer, parent):
            super().__init__(parent)
            self.setMinMax = lambda _, last: printer.setPageRanges(QPageRanges.fromString(f"2-{last}"))

    monkeypatch.setattr(module, "QPrinter", Printer)
    monkeypatch.setattr(module, "QPrintDialog", Asking)
    app = party
    dialog = opened(app)
    app.click("Print", dialog)
    app.visible(Asking)[0].reject()
    assert dialog.isVisible()
    app.click("Print", dialog)
    app.visible(Asking)[0].accept()
    app.settle()
    assert [page[-11:] for page in Pdf(tmp_path / "printed.pdf").pages] == ["Page 1 of 2", "Page 2 of 2"] * 2
    assert "to the printer" in app.refusal


def test_printing_without_a_printer_says_so(party, monkeypatch):
    class Printer:
        PrinterMode = QPrinter.PrinterMode
        __init__ = printerName = lambda *_: None

    monkeypatch.setattr(module, "QPrinter", Printer)
    party.click("Print", dialog := opened(party))
    assert dialog.isVisible()
    assert "No printer is installed" in party.refusal


def test_passing_conditions_are_printed_only_when_asked_for(app, tmp_path):
    app.arrange(add_condition, app.add("Bo"), named(app.campaign.entries(Condition), "Poisoned").id)
    opened(app)
    assert "Conditions Poisoned" not in saved(app, tmp_path / "fresh.pdf").text
    app.click("Without wounds and conditions", opened(app))
    assert "Conditions Poisoned" in saved(app, tmp_path / "now.pdf").text
    assert app.entity("Bo").conditions


@pytest.mark.parametrize(("kind", "figure"), [("Cards", "d20+{}"), ("Party overview", "Longbow DEX {}")])
def test_cards_and_the_overview_outlast_a_poison_too(app, tmp_path, kind, figure):
    poisoned = named(app.campaign.entries(Condition), "Poisoned").id
    app.arrange(add_condition, app.add("Bo", items=["Longbow"], DEX=17), poisoned)
    app.click(kind, opened(app))
    assert figure.format(17) in saved(app, tmp_path / "fresh.pdf").text
    app.click(kind, dialog := opened(app))
    app.click("Without wounds and conditions", dialog)
    assert figure.format(15) in saved(app, tmp_path / "now.pdf").text


def test_a_saved_sheet_is_dropped_back_with_what_was_typed_on_it(app, tmp_path):
    app.arrange(add_condition, app.add("Bo", purse=9), named(app.campaign.entries(Condition), "Prone").id)
    dialog = opened(app)
    assert "notes too" in app.text(dialog)
    app.click("Sheets for a phone", dialog)
    app.click("Attach the character file", dialog)
    phone = saved(app, tmp_path / "phone.pdf")
    assert (phone.sizes, phone.attached) == ({(324, 648)}, [])

    app.click("Add fields to type in", opened(app))
    saved(app, tmp_path / "bo.pdf").type_in({"Purse": "25"})
    import_files(app.session, [tmp_path / "bo.pdf"])
    app.settle()
    (preview,) = app.visible(ImportDialog)
    app.pick("What is imported", "Bo")
    assert "Typed on the sheet: Purse 25." in app.find("Details", QTextBrowser).toPlainText()
    app.click("Import", preview)
    assert (app.entity("Bo").purse, len(app.entity("Bo").conditions)) == (25, 1)
    app.undo()
    assert app.entity("Bo").purse == 9
