import io
import json
import os
import subprocess
import sys

import pytest

from tdgs_desktop.cli.main import main
from tdgs_desktop.rules.characters.editing import add_entity
from tests.printing.reading import Pdf
from tests.scripted import perform
from tests.table import make_entity


@pytest.fixture
def party(workspace):
    """Its campaign stays open, as it would be in a window."""

    def add(draft):
        marksman = {"Shooter": 8, "Sniper": 8, "Master Sniper": 8}
        add_entity(draft, make_entity(draft.campaign, "Wren Ashby", marksman, ["Longbow"], story="Far " * 60))
        add_entity(draft, make_entity(draft.campaign, "Żaneta", LUK=-2))

    perform(workspace, "Add", add)
    return str(workspace.path)


def test_the_text_sheet_has_all_that_the_pdf_has(party, capsys):
    assert main(["sheet", party, "wren ashby"]) == 0
    text = capsys.readouterr().out
    assert max(map(len, text.splitlines())) <= 80
    words = " ".join(text.split())
    for expected in (
        "HP 50, knocked out at 2",
        "Longbow: DEX 22 +0 vs REF, Long Range, damage 26 Piercing.",
        "Perfect Shot 1 of 1 left",
        "Ranged Attack DEX 22 vs REF",
        "Shooter, level 8",
        "Hand ×2 Longbow",
        "Story" + " Far" * 60,
    ):
        assert expected in words


def test_the_party_as_one_pdf_or_one_array(qapp, party, tmp_path, capsys):
    assert main(["sheet", party, "--party", "--pdf", str(tmp_path / "all.pdf"), "--paper", "letter"]) == 0
    pdf = Pdf(tmp_path / "all.pdf")
    assert (pdf.sizes, [page.split()[0] for page in pdf.pages]) == ({(612, 792)}, ["Wren", "Wren", "Żaneta"])
    assert main(["sheet", party, "--party", "--json"]) == 0
    assert [each["identity"]["name"] for each in json.loads(capsys.readouterr().out)] == [
        "Wren Ashby",
        "Żaneta",
    ]


def test_mistakes_are_messages(qapp, party, tmp_path, capsys):
    for arguments, message in (
        (["wren"], "Is it Wren Ashby?"),
        (["goblin", "--pdf", party], "campaign itself"),
        (["goblin", "--pdf", str(tmp_path)], "could not be written"),
    ):
        assert main(["sheet", party, *arguments]) == 1
        assert message in capsys.readouterr().err


def test_a_campaign_with_no_party_says_so(campaign_path, capsys):
    assert main(["sheet", str(campaign_path), "--party"]) == 1
    assert "no player characters" in capsys.readouterr().err


def test_a_console_that_has_only_ascii_gets_a_readable_sheet(party, monkeypatch):
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert main(["sheet", party, "--party"]) == 0
    text = console.buffer.getvalue().decode()
    assert "\\u017baneta" in text
    assert "Hand x2" in text
    assert text.count("\\") == 1


def test_a_closed_pipe_is_quiet(party):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "tdgs_desktop", "sheet", party, "--party"]
    finished = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (finished.returncode, finished.stderr) == (1, b"")


def test_each_layout_and_importing_the_sheet(qapp, party, tmp_path, capsys):
    path = tmp_path / "wren.pdf"
    for options, words, attached in (
        (["--layout", "cards"], "Longbow WEAPON", []),
        (["--layout", "phone", "--fillable"], "Hit points", ["Wren Ashby.json"]),
    ):
        assert main(["sheet", party, "Wren Ashby", "--pdf", str(path), *options]) == 0
        assert (words in Pdf(path).text, Pdf(path).attached) == (True, attached)
    Pdf(path).type_in({"HP": "12"})
    assert main(["import", party, str(path), "--dry-run"]) == 0
    assert "Typed on the sheet: HP 12." in capsys.readouterr().out
    for options in (["--fillable"], ["--pdf", str(path), "--fillable", "--layout", "cards"]):
        with pytest.raises(SystemExit):
            main(["sheet", party, "--party", *options])
        assert "--fillable" in capsys.readouterr().err.splitlines()[-1]
