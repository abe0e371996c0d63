"""Events are ids and figures, and become words only when they are shown."""

import pytest

from tdgs_desktop.rules.core.records import Ref
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import EVENT_TYPES, Event, SimpleEvent
from tdgs_desktop.rules.views.log import details_of, text_of
from tdgs_desktop.rules.views.players.view import players_view
from tests.ring import Ring


@pytest.mark.parametrize("kind", EventKind)
def test_every_simple_event_has_a_sentence_in_which_names_stay_text(kind):
    event = SimpleEvent(kind, Ref("a", "{who}|"), Ref("b", "Al"), "Web", 2, 3, "a note")
    text = text_of(event)
    assert text[-1] in ".2e" and "None" not in text
    assert text.count("{") == text.count("{who}|")


def test_every_type_of_event_has_a_word_to_be_stored_under():
    assert set(EVENT_TYPES.values()) == set(Event.__subclasses__())


def test_a_hit_is_recorded_as_figures(table):
    ring = Ring(table)
    ring.hero("A", items=["Longsword"], REF=20)
    ring.foe("X", items=["Chain Mail"])
    ring.start()
    ring.act("A", "Longsword", "X", dice=[15])
    rolled, damaged = table.events[-2:]
    assert (rolled.who.id, rolled.target.id, rolled.result.face, rolled.result.check.needed) == (
        "A",
        "X",
        15,
        10,
    )
    assert (damaged.source_id, damaged.roll.amounts, damaged.before, damaged.after) == (
        "A",
        {"Slashing": 14},
        50,
        41,
    )
    assert (text_of(damaged), details_of(damaged)) == (
        "X takes 9 damage.",
        ("STR 10 + Longsword 4 = 14", "14 Slashing: deflection 30% leaves 9", "HP 50 to 41"),
    )


def test_secrecy_goes_by_who_is_involved_and_not_by_the_words(table):
    ring = Ring(table)
    ring.hero("Rat catcher", REF=20)
    ring.foe("Rat")
    ring.set("Rat", hidden=True)
    ring.start()
    ring.act("Rat catcher", "Interact")
    ring.set_hp("Rat", 0)
    assert players_view(ring.fight, table.events).log == ("Rat catcher handles something.",)
