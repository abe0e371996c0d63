"""The names of numbered copies, whose numbers could tell the players of others."""

from collections import defaultdict

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.perception import known_to_players, shown_to_players
from tdgs_desktop.rules.core.words import name_and_number
from tdgs_desktop.rules.model.effects import Invisibility
from tdgs_desktop.rules.model.encounter import Combatant, Side
from tdgs_desktop.rules.model.entity import Roster


def names_without_numbers(fight: Fight) -> dict[str, str]:
    """What the players call each copy whose number would give another away.

    A copy keeps its number if they know of two or more, and no lower number is a secret.
    """
    kinds: defaultdict[str, dict[int, bool]] = defaultdict(dict)
    for each in fight.combatants:
        entity = fight.entity(each)
        if entity.roster is Roster.COPY and each.side is not Side.PARTY:
            kind, number = name_and_number(entity.name)
            kinds[kind][int(number or 1)] = _is_known(fight, each)
    plain: dict[str, str] = {}
    for kind, known in kinds.items():
        first_secret = min((number for number in known if not known[number]), default=max(known) + 1)
        alone = sum(number < first_secret for number in known) < 2
        plain |= {f"{kind} {number}": kind for number in known if alone or number >= first_secret}
    return plain


def _is_known(fight: Fight, combatant: Combatant) -> bool:
    """A fighter on ground that the fog remembers still counts, or the numbers would come and go."""
    attacked = any(x.side is Side.PARTY and combatant.id in x.first_rolls for x in fight.combatants)
    if attacked or (combatant.hiding and combatant.recent and known_to_players(fight, combatant)):
        return True  # It has been met in this fight, and its going must not rename the rest.
    waiting = combatant.waiting and not fight.entity(combatant).down
    lurking = combatant.hiding or waiting or fight.sheet(combatant).effects(Invisibility)
    return (known_to_players if fight.encounter.fog and not lurking else shown_to_players)(fight, combatant)
