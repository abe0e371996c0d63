import pytest

from tests.drivers import encounter
from tests.table import place


@pytest.fixture
def arena(app):
    """Mira acts first. Returns where each one stands now, by name."""
    app.add("Mira", {"Flame Burst": 1, "Turn Undead": 1}, ["Timed Grenade", "Scattergun"], REF=20)
    app.add("Bran", REF=15)
    encounter.new_encounter(app, "party", "goblin x2")
    for name, square in {"Mira": (5, 5), "Bran": (7, 5), "Goblin 1": (6, 4), "Goblin 2": (12, 5)}.items():
        app.arrange(place, encounter.combatant(app, name).id, square)
    return lambda name: encounter.combatant(app, name).square
