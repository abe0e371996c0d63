import pytest
from PySide6.QtWidgets import QFileDialog

from tdgs_desktop.ui.widgets.file_dialogs import ask_save


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("Fen", "Fen.tdgs"),
        ("St. Anne", "St. Anne.tdgs"),
        ("Part 1.2", "Part 1.2.tdgs"),
        ("Fen.bak", "Fen.bak"),
    ],
)
def test_a_name_typed_without_an_ending_gets_one(tmp_path, monkeypatch, typed, saved):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / typed), ""))
    assert ask_save(None, "New campaign", "My campaign.tdgs", "") == tmp_path / saved
