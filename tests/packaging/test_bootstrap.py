"""The script runs on a copy of packaging/, with every process that it would start recorded instead."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tdgs_desktop.cli import qt_check

ROOT = Path(__file__).parents[2]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it is for Linux")


@pytest.fixture
def script(tmp_path, monkeypatch):
    path = shutil.copytree(ROOT / "packaging", tmp_path / "packaging") / "bootstrap.py"
    spec = importlib.util.spec_from_file_location("bootstrap", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.calls, module.status = [], 0

    def create(folder, **_):
        for name in ("bin/python", "bin/pip", "Scripts/python.exe"):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).touch()

    def call(words, **_):
        module.calls.append(words)
        if "pip" in words and not module.status:
            for pin in Path(words[-1]).read_text().split():
                folder = Path(words[0]).parents[1] / "Lib/site-packages" / f"{pin}.dist-info"
                folder.mkdir(parents=True, exist_ok=True)
                (folder / "METADATA").write_text("Name: {}\nVersion: {}".format(*pin.split("==")))
        return module.status

    monkeypatch.setattr(module.venv, "create", create)
    monkeypatch.setattr(subprocess, "call", call)
    monkeypatch.setattr(qt_check, "_loads", lambda _: True)
    monkeypatch.setattr(sys, "path", list(sys.path))
    return module


def installed(script):
    return [Path(words[-1]).name for words in script.calls if "pip" in words]


def test_pins_are_installed_once_and_again_when_they_change(script, tmp_path):
    for command in ("run", "run", "test", "test"):
        assert script.main([command]) == 0
    assert installed(script) == ["pins.txt", "pins-dev.txt"]
    (tmp_path / "packaging" / "pins.txt").write_text("sqlmodel==9.9\n")
    script.main(["test"])
    assert installed(script) == ["pins.txt", "pins-dev.txt", "pins.txt"]


def test_a_failed_install_says_so_and_is_tried_again(script):
    script.status = 1
    with pytest.raises(SystemExit, match="needs the internet"):
        script.main(["run"])
    script.status = 0
    script.main(["run"])
    assert installed(script) == ["pins.txt", "pins.txt"]


def test_an_environment_without_pip_is_given_it(script, tmp_path):
    script.venv.create(tmp_path / ".venv")
    (tmp_path / ".venv" / "bin" / "pip").unlink()
    script.main(["run"])
    assert [words[2] for words in script.calls[:2]] == ["ensurepip", "pip"]


@pytest.mark.parametrize(
    ("arguments", "ending"),
    [
        (["run"], ["tdgs_desktop", "--demo"]),
        (["run", "list", "my game.tdgs", "items"], ["tdgs_desktop", "list", "my game.tdgs", "items"]),
        (["test"], ["pytest", "-q", "-n", "auto"]),
        (["test", "-k", "dice"], ["pytest", "-k", "dice"]),
    ],
)
def test_arguments_and_the_exit_status_pass_through(script, arguments, ending):
    script.main(["test"])
    script.status = 3
    assert script.main(arguments) == 3
    assert script.calls[-1][-len(ending) :] == ending


@pytest.mark.parametrize("arguments", [[], ["--help"], ["fly"]])
def test_wrong_usage_shows_the_commands_and_installs_nothing(script, arguments, capsys):
    assert script.main(arguments) == 2
    assert "bootstrap.py bundle" in capsys.readouterr().err
    assert not script.calls


def test_the_bundle_is_built_apart_from_the_test_tools(script, tmp_path):
    script.main(["bundle", "--clean"])
    assert installed(script) == ["pins.txt", "pins-bundle.txt"]
    python, *arguments, spec = script.calls[-1]
    assert Path(python).is_relative_to(tmp_path / "build")
    assert arguments == ["-m", "PyInstaller", "--noconfirm", "--clean"]
    assert Path(spec).is_file()


@linux_only
@pytest.mark.parametrize(
    ("user", "terminal", "answer", "expected"),
    [
        (0, False, None, ["apt-get update -qq", "apt-get install -y libegl1"]),
        (1000, True, "", ["sudo apt-get update -qq", "sudo apt-get install -y libegl1"]),
        (1000, True, "n", []),
        (1000, False, None, []),
    ],
)
def test_system_libraries_are_offered_to_one_who_is_not_root(
    script, monkeypatch, capsys, user, terminal, answer, expected
):
    monkeypatch.setattr(qt_check, "_loads", lambda name: name != "libEGL.so.1")
    monkeypatch.setattr(shutil, "which", lambda name: name == "apt-get")
    monkeypatch.setattr(os, "geteuid", lambda: user)
    monkeypatch.setattr(sys.stdin, "isatty", lambda: terminal)
    monkeypatch.setattr("builtins.input", lambda _: answer)
    script.install_system_libraries(screen=False)
    assert [" ".join(words) for words in script.calls] == expected
    assert "apt-get install -y libegl1" in capsys.readouterr().err


@linux_only
def test_the_menu_entry_of_a_checkout_starts_its_own_python(script, tmp_path):
    script.main(["desktop"])
    python = str(tmp_path / ".venv" / "bin" / "python")
    assert script.calls[-1][2:] == ["env", f"PYTHONPATH={tmp_path}", python, "-P", "-m", "tdgs_desktop"]
    script.main(["desktop", "--remove"])
    assert script.calls[-1][2:] == ["--remove"]
    assert script.main(["desktop", "--sideways"]) == 2


@linux_only
def test_the_menu_entry_and_file_type_are_installed_and_removed(tmp_path):
    program, data = tmp_path / "my $5 games" / "tdgs-desktop", tmp_path / "data"
    program.parent.mkdir()
    program.touch(mode=0o755)

    def install(*arguments):
        command = ["sh", ROOT / "packaging" / "linux" / "install.sh", *arguments]
        environment = os.environ | {"XDG_DATA_HOME": str(data)}
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)

    assert "was not found" in install(tmp_path / "nothing").stderr
    assert install(program).returncode == 0
    assert {path.suffix for path in data.rglob("tdgs-desktop.*")} == {".desktop", ".svg", ".xml"}
    entry = (data / "applications" / "tdgs-desktop.desktop").read_text()
    assert f'Exec="{tmp_path}/my \\\\$5 games/tdgs-desktop" %f\n' in entry
    assert re.search("MimeType=(.*);", entry)[1] in (data / "mime/packages/tdgs-desktop.xml").read_text()
    assert install("--remove").returncode == 0
    assert not list(data.rglob("tdgs-desktop.*"))


def test_pins_are_names_and_numbers_that_agree_and_cover_the_dependencies():
    def name(requirement):
        return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")

    pins = {line for path in (ROOT / "packaging").glob("pins*.txt") for line in path.read_text().splitlines()}
    assert all(re.fullmatch(r"[\w-]+==[\d.]+", line) for line in pins)
    assert len(set(map(name, pins))) == len(pins)
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert set(map(name, needed)) <= set(map(name, (ROOT / "packaging" / "pins.txt").read_text().split()))


@pytest.mark.parametrize(("version", "refused"), [("13.6.1", True), ("14.0", False), ("10.16", False)])
def test_an_old_mac_is_told_what_it_lacks(script, monkeypatch, version, refused):
    monkeypatch.setattr(script.platform, "mac_ver", lambda: (version, (), ""))
    if refused:
        with pytest.raises(SystemExit, match="needs macOS 14"):
            script.main(["run"])
    else:
        assert script.main(["run"]) == 0
