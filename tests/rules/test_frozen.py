from dataclasses import FrozenInstanceError, replace

import pytest

from tdgs_desktop.rules.commands.combat import Defer, Delay, Move
from tdgs_desktop.rules.model.entity import Entity


def test_a_command_is_a_value_that_cannot_be_changed():
    move = Move("a", (1, 2))
    with pytest.raises(FrozenInstanceError):
        move.to = (3, 4)
    assert {move, Move(to=(1, 2), combatant_id="a"), replace(move, to=(3, 4))} == {move, Move("a", (3, 4))}
    assert Defer("a") != Delay("a")
    assert repr(move) == "Move(combatant_id='a', to=(1, 2))"


def test_a_record_takes_its_fields_by_name_and_shares_no_default():
    one, other = Entity(id="a", name="A"), Entity(id="a", name="A")
    assert one == other
    assert one.spent is not other.spent
    for wrong in (lambda: Entity("a", "A"), lambda: Entity(id="a"), lambda: Entity(id="a", name="A", hq=1)):
        with pytest.raises(TypeError):
            wrong()
