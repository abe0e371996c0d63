import json
import os
import subprocess
import sys

import pytest

from tdgs_desktop.cli import qt_check
from tdgs_desktop.cli.main import main


def test_new_never_overwrites(tmp_path, capsys):
    path = tmp_path / "a.tdgs"
    path.write_text("mine")
    assert main(["new", str(path)]) == 1
    assert "already exists" in capsys.readouterr().err
    assert path.read_text() == "mine"


def test_list_abilities(campaign_path, capsys):
    assert main(["list", str(campaign_path), "abilities", "--json"]) == 0
    sniper = next(each for each in json.loads(capsys.readouterr().out) if each["name"] == "Sniper")
    assert (sniper["type"], sniper["tier"]) == ("Skill", 2)
    assert sniper["prerequisites"] == ["Shooter at level 4", "DEX 15"]


def test_the_sample_marksman_has_dex_22(tmp_path, capsys):
    path = str(tmp_path / "demo.tdgs")
    assert main(["new", path, "--demo"]) == 0
    capsys.readouterr()
    assert main(["sheet", path, "WREN ashby", "--json"]) == 0
    actions = json.loads(capsys.readouterr().out)["derived"]["actions"]
    assert (actions["Ranged Attack"], actions["Pick Lock"]) == (22, 10)


def test_an_unknown_name_is_a_message(campaign_path, capsys):
    assert main(["sheet", str(campaign_path), "goblim"]) == 1
    assert "Is it Goblin?" in capsys.readouterr().err


@pytest.mark.parametrize(
    "line",
    [
        "list a.tdgs spoons",
        "lsit a.tdgs maps",
        "sheet a.tdgs",
        "sheet a.tdgs Bo --party",
        "--json list a.tdgs maps",
    ],
)
def test_wrong_usage_exits_with_2(line):
    with pytest.raises(SystemExit, match="2"):
        main(line.split())


def test_an_option_may_come_before_the_name(campaign_path, capsys):
    assert main(["sheet", str(campaign_path), "--json", "goblin"]) == 0
    assert json.loads(capsys.readouterr().out)["identity"]["name"] == "Goblin"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a screen")
def test_with_no_screen_the_pdf_is_made_and_the_window_says_why_not(campaign_path, tmp_path):
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}

    def run(*arguments):
        command = [sys.executable, "-m", "tdgs_desktop", *arguments]
        return subprocess.run(command, env=bare, capture_output=True, text=True, check=False)

    assert run("sheet", campaign_path, "goblin", "--pdf", tmp_path / "g.pdf").returncode == 0
    assert (tmp_path / "g.pdf").read_bytes().startswith(b"%PDF")
    window = run("--demo")
    assert window.returncode == 1
    assert window.stderr.startswith("TDGS Desktop ")
    assert window.stderr.count("\n") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks libraries")
def test_a_missing_library_is_named_with_its_package(monkeypatch, capsys):
    monkeypatch.setattr(qt_check, "_loads", lambda name: name != "libEGL.so.1")
    monkeypatch.setattr(qt_check.shutil, "which", lambda name: name == "apt-get")
    assert main(["--demo"]) == 1
    assert "sudo apt-get install -y libegl1" in capsys.readouterr().err


def test_loading_qt_leaves_later_imports_alone():
    program = """
import linecache
from tdgs_desktop.cli.qt_check import require_qt
require_qt(screen=False)
import PySide6.QtWidgets, wave
print(wave.__file__ in linecache.cache)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
