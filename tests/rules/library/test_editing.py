from tdgs_desktop.rules.library.editing import delete_entry
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.rules.model.entries import Ability, Race


def test_entries_that_use_each_other_go_together_in_any_order(table):
    before = table.campaign
    table.put(Race(id="kin", name="Kin"), Ability(id="knack", name="Knack"))
    table.add("Imp", {"Knack": 1}, race_id="kin", roster=Roster.BESTIARY)
    table.do(delete_entry, "kin", "knack", "Imp")
    assert before.differences(table.campaign) == []
