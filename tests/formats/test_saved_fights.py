"""Fights that release 1 saved at awkward moments. The figures expected are those that it gave.

Release 1 made `fights.tdgs`, wrote `fights-output.json` from it, and imported the two `wren-files.json`.
"""

import json
import shutil
from pathlib import Path

import pytest

from tdgs_desktop.cli.main import main
from tdgs_desktop.exchange.importing.proposal import Status
from tdgs_desktop.file_format import FORMAT_VERSION
from tdgs_desktop.rules.combat.setup.corrections import take_back
from tdgs_desktop.rules.combat.setup.encounters import reset_encounter
from tdgs_desktop.rules.combat.turns.acting import decline
from tdgs_desktop.rules.model.events import changes_of
from tdgs_desktop.rules.views.log import details_of, text_of
from tdgs_desktop.workspace.workspace import Workspace
from tests import ring as ring_module
from tests.drivers.encounter import log_text, type_all_dice
from tests.exchange.desk import Desk, line_for
from tests.files import stored
from tests.formats.shape import values
from tests.ring import Ring

FORMAT_1 = Path(__file__).parent / "1"
STRUCTURES = ("TDGS", "DiceMob", "Classic")


@pytest.fixture
def path(tmp_path):
    return shutil.copy(FORMAT_1 / "fights.tdgs", tmp_path / "fights.tdgs")


@pytest.fixture
def desk(path, tmp_path):
    """The campaign, after it has been upgraded on the disk and read again."""
    Workspace.open(path).close()
    desk = Desk(tmp_path)
    desk.campaign = stored(path)
    return desk


@pytest.fixture
def resume(desk, monkeypatch):
    def resume(encounter_id):
        monkeypatch.setattr(ring_module, "FIGHT", encounter_id)
        ring = object.__new__(Ring)
        ring.table = desk
        return ring

    return resume


@pytest.mark.parametrize("structure", STRUCTURES)
def test_an_interrupt_can_be_taken(resume, structure):
    ring, guard = resume(f"Parry, {structure}"), f"{structure} guard"
    ring.answer(f"{guard}: Parry", dice=[11])
    assert (ring.hp(guard), ring.offers, ring.active) == (50, {}, f"{structure} raider")


@pytest.mark.parametrize("structure", STRUCTURES)
def test_an_interrupt_can_be_declined(resume, desk, structure):
    ring = resume(f"Parry, {structure}")
    desk.do(decline, ring.encounter.id, dice=[15])
    assert (ring.hp(f"{structure} guard"), ring.offers) == (36, {})


def test_a_move_goes_on_after_the_opportunity_attack(resume):
    ring = resume("Retreat")
    assert ring.who("Runner").square == (1, 1)
    ring.answer("Watcher: Unarmed", dice=[19])
    assert (ring.hp("Runner"), ring.who("Runner").square) == (40, (8, 3))


def test_a_readied_action_is_taken_out_of_turn(resume):
    ring = resume("Ambush")
    assert (ring.active, ring.who("Waiter").readied.trigger) == ("Caller", "the door opens")
    ring.act("Waiter", "Unarmed", "Caller", dice=[15])
    assert (ring.hp("Caller"), ring.who("Waiter").readied) == (40, None)


def test_a_declared_instant_resolves(resume):
    ring = resume("Instants")
    assert ring.entity("Mage").conditions == ()
    ring.next()
    assert (ring.active, [each.cause for each in ring.entity("Mage").conditions]) == (
        "Mage",
        ["Arcane Shield"],
    )


def test_a_live_bomb_goes_off_on_time(resume):
    ring = resume("Fuse")
    ring.next(3)
    assert (len(ring.encounter.bombs), ring.hp("Sentry")) == (1, 50)
    ring.next()
    assert ring.encounter.bombs == ()
    assert 26 <= ring.hp("Sentry") <= 46  # 4d6


def test_reset_restores_the_copies(resume, desk):
    ring = resume("Brawl")
    assert (ring.hp("Goblin 1"), len(ring.entity("Goblin 2").conditions)) == (31, 1)
    desk.do(reset_encounter, "Brawl")
    assert (ring.hp("Goblin 1"), ring.entity("Goblin 2").conditions) == (40, ())


def test_old_lines_keep_their_words_and_can_be_taken_back(resume, desk, path):
    ring = resume("Brawl")
    with Workspace.open(path) as workspace:
        hurt, prone = (line for line in workspace.log("Brawl") if changes_of(line.event))
    assert (text_of(hurt.event), text_of(prone.event)) == ("Goblin 1 takes 9 damage.", "Goblin 2 is Prone.")
    assert details_of(hurt.event) == ("STR 10 + Unarmed 0 = 10", "10: deflection 10% leaves 9", "HP 40 to 31")
    desk.do(take_back, hurt)
    desk.do(take_back, prone)
    assert (ring.hp("Goblin 1"), ring.entity("Goblin 2").conditions) == (40, ())


def test_an_interrupt_is_taken_in_the_window(app, path):
    app.window.close_campaign()
    app.window.open_campaign(path)
    app.settle()
    app.session.show_requested.emit("Parry, Classic")
    app.settle()
    before = log_text(app)
    type_all_dice(app)
    app.click("Classic guard: Parry")
    app.roll(11)
    assert before
    assert log_text(app).startswith(before)
    assert "Classic raider’s Longsword comes to nothing." in log_text(app)
    assert stored(path) == app.campaign


def test_the_hashes_of_an_imported_character_are_still_recognised(desk):
    first, edited = json.loads((FORMAT_1 / "wren-files.json").read_bytes()).values()
    older = line_for(desk.plan(first), "Wren")
    assert (older.status, older.remarks) == (Status.CLASH, ("The file is older than one imported before.",))
    assert line_for(desk.plan(edited), "Wren").status is Status.SAME
    edited["stats"]["cha"] = 13
    assert line_for(desk.take(edited), "Wren").status is Status.BOTH_CHANGED
    wren = desk.who("Wren")
    assert (wren.stats["CHA"], wren.stats["WIS"], wren.hp, wren.purse) == (13, 12, 41, 35)


def test_an_untouched_file_is_not_taken_for_one_edited_by_hand(tmp_path):
    first = json.loads((FORMAT_1 / "wren-files.json").read_bytes())["first"]
    assert line_for(Desk(tmp_path).plan(first), "Wren").remarks == ()


@pytest.mark.parametrize(
    ("command", "then"),
    json.loads((FORMAT_1 / "fights-output.json").read_bytes()).items(),
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_the_commands_still_write_what_they_wrote(path, capsys, command, then):
    name, *rest = command.split()
    assert main([name, str(path), *rest, "--json"]) == 0
    now = json.loads(capsys.readouterr().out)
    if name == "forecast":  # Its figures follow the order in which dice are drawn.
        assert then.keys() <= now.keys()
        assert then["characters"][0].keys() <= now["characters"][0].keys()
    else:
        raised = {("format_version",): FORMAT_VERSION} if name == "sheet" else {}
        assert (values(then) | raised).items() <= values(now).items()
