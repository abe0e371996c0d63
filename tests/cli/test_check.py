from tdgs_desktop.cli.main import main
from tdgs_desktop.rules.characters.editing import add_entity
from tdgs_desktop.rules.characters.learning import learn
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entity import Source
from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.rules.model.events import TextEvent
from tests.files import run_sql
from tests.scripted import perform
from tests.table import make_entity


def check(path, capsys):
    status = main(["check", str(path)])
    return status, capsys.readouterr().out.splitlines()


def test_the_starter_library_and_the_sample_are_sound(tmp_path, capsys):
    assert main(["new", str(tmp_path / "sample.tdgs"), "--demo"]) == 0
    capsys.readouterr()
    assert check(tmp_path / "sample.tdgs", capsys) == (0, [])


def test_only_an_unmet_and_unwaived_prerequisite_is_a_problem(workspace, capsys):
    sniper = named(workspace.campaign.entries(Ability), "Sniper").id

    def arrange(draft):
        draft.put(make_entity(draft.campaign, "Un\nmet", {"Shooter": 4, "Sniper": 1}))
        for name, source in (("Waived", Source.TRAINING), ("Granted", Source.ITEM)):
            add_entity(draft, make_entity(draft.campaign, name))
            learn(draft, name, sniper, source=source)

    perform(workspace, "Arrange", arrange, anyway=True)
    line = "Un met: Sniper has an unmet prerequisite. Needs DEX 15; has DEX 10."
    assert check(workspace.path, capsys) == (1, [line])


def test_broken_references_and_damage_get_a_line_each(workspace, capsys):
    portrait, lost = workspace.add_picture(b"a face"), workspace.add_picture(b"another")

    def arrange(draft):
        draft.put(Ability(id="gone", name="Knack"))
        add_entity(draft, make_entity(draft.campaign, "Bo", {"Knack": 1}, portrait_id=portrait))
        add_entity(draft, make_entity(draft.campaign, "Cy", portrait_id=lost))
        draft.log(TextEvent("A line"))

    perform(workspace, "Arrange", arrange)
    workspace.close()
    run_sql(workspace.path, "DELETE FROM ability WHERE id = 'gone'")
    run_sql(workspace.path, f"DELETE FROM picture WHERE id = '{lost}'")
    run_sql(workspace.path, "UPDATE picture SET data = x'00'")
    run_sql(workspace.path, "UPDATE log_entry SET data = '?'")
    assert check(workspace.path, capsys) == (
        1,
        [
            "Test.tdgs is damaged: the picture of Cy is missing.",
            "Test.tdgs is damaged: line 1 of the log cannot be read.",
            "Test.tdgs is damaged: the picture of Bo is garbled.",
            "Bo: Refers to a missing ability (gone).",
        ],
    )
    run_sql(workspace.path, "UPDATE entity SET hp = '?' WHERE id IN ('Bo', 'Cy')")
    assert len(check(workspace.path, capsys)[1]) == 2
    workspace.path.write_bytes(workspace.path.read_bytes()[:5000])
    assert check(workspace.path, capsys) == (1, ["Test.tdgs is damaged: part of it is missing or garbled."])
