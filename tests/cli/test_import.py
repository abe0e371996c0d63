import json
import os
import subprocess
import sys

import pytest

from tdgs_desktop.cli.main import main
from tests.exchange.desk import ABILITIES, CREATURES, ENTITY
from tests.map_files import universal_vtt


@pytest.fixture
def run(campaign_path, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in (
        ("tricks.txt", ABILITIES),
        ("beasts.csv", CREATURES),
        ("odile.json", json.dumps(ENTITY)),
    ):
        (tmp_path / name).write_text(text, encoding="utf-8")

    def run(command, *arguments):
        status = main([command, str(campaign_path), *arguments])
        return (status, *capsys.readouterr())

    return run


def test_a_map_is_listed_with_its_lights(run, tmp_path):
    lights = [{"position": {"x": x, "y": 14}, "range": 5} for x in (3, 6)]
    (tmp_path / "Hut.dd2vtt").write_bytes(universal_vtt(lights=lights))
    assert run("import", "Hut.dd2vtt")[0] == 0
    listed = json.loads(run("list", "maps", "--json")[1])
    assert listed == [{"name": "Hut", "width": 10, "height": 8, "lights": 2}]


def test_several_kinds_at_once(run):
    status, out, err = run("import", "odile.json", "tricks.txt", "beasts.csv")
    assert status == 0
    assert "Added: character Odile Marsh" in out and "Note: tricks.txt, line 1" in err
    assert {"name": "Salt Moth", "hp": 15} in json.loads(run("list", "creatures", "--json")[1])
    assert json.loads(run("sheet", "odile marsh", "--json")[1])["derived"]["hp"] == 65


def test_all_or_nothing_and_a_dry_run(run, tmp_path):
    (tmp_path / "bad.csv").write_text("Name,Weight\nAnvil,heavy\n")
    status, out, err = run("import", "beasts.csv", "bad.csv", "gone.csv")
    assert (status, out) == (1, "")
    assert "bad.csv, line 2, Weight: “heavy” is not a number." in err and "gone.csv" in err
    assert "Added: creature Salt Moth" in run("import", "beasts.csv", "--dry-run")[1]
    assert "Salt Moth" not in run("list", "creatures")[1]


def test_a_clash_is_kept_and_shown_unless_told_otherwise(run, tmp_path):
    run("import", "beasts.csv")
    (tmp_path / "beasts.csv").write_text(CREATURES.replace("12,3,8", "12,4,8"), encoding="utf-8")
    assert "Kept yours: creature Salt Moth\n    CON: yours 3 | file 4\n" in run("import", "beasts.csv")[1]
    assert "Replaced: creature Salt Moth" in run("import", "beasts.csv", "--on-conflict", "replace")[1]
    assert {"name": "Salt Moth", "hp": 20} in json.loads(run("list", "creatures", "--json")[1])


@pytest.mark.parametrize("words", [["lsit", "a.tdgs", "items"], ["forecast", "a.tdgs", "x", "--fights", "0"]])
def test_wrong_usage(words):
    with pytest.raises(SystemExit, match="2"):
        main(words)


def test_no_traceback_for_a_narrow_console_or_a_closed_pipe(run, campaign_path, tmp_path):
    (tmp_path / "a.csv").write_text("Name,Weight\nŁuk,1\n", encoding="utf-8")
    run("import", "a.csv")
    command = [sys.executable, "-m", "tdgs_desktop", "list", campaign_path, "items"]
    environment = os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONPATH": os.pathsep.join(sys.path)}
    assert b"\\u0141uk" in subprocess.run(command, env=environment, capture_output=True, check=True).stdout
    reading, writing = os.pipe()
    os.close(reading)
    closed = subprocess.run(command, env=environment, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert closed.stderr == b""


def test_an_encoding_overrides_the_guess(run, tmp_path):
    (tmp_path / "a.csv").write_text("Name,Weight\nŁuk,1\n", encoding="cp1250")
    assert "line 2: The text is damaged" in run("import", "a.csv", "--encoding", "utf-8")[2]
    assert "Added: item Łuk" in run("import", "a.csv", "--encoding", "cp1250")[1]
    for name in ("runes", "base64"):
        with pytest.raises(SystemExit, match="2"):
            run("import", "a.csv", "--encoding", name)


def test_many_problems_of_one_kind_are_one_line(run, tmp_path):
    rows = "".join(f"Anvil {n},heavy{n}\n" for n in range(20))
    (tmp_path / "a.csv").write_text(f"Name,Weight\n{rows},1\n")
    many, other, _ = run("import", "a.csv")[2].splitlines()
    assert many.startswith("a.csv, line 2, Weight: “heavy0” is not a number. (20 like this, at lines 2, 3, ")
    assert other == "a.csv, line 22, Name: A name is needed."
