"""The extra actions that a condition or a lent ability gives, which decide how its rounds are counted."""

from collections import Counter
from itertools import chain
from typing import cast

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.time import Pool
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import ExtraAction, GrantAbility
from tdgs_desktop.rules.model.entries import Ability, Condition

_DEFENCES = (Pool.REACTION, Pool.DEFENSIVE)


def lends_actions(campaign: Campaign, entry_id: Id) -> bool:
    """Whether it gives extra actions. The turn in which it comes has them, and so counts against it."""
    return any(pool not in _DEFENCES for pool in _extras(campaign, entry_id))


def defences_lent(campaign: Campaign, entry_id: Id) -> Counter[Pool]:
    """The extra Reactions and Defensive actions of one that lends no other kind."""
    extras = _extras(campaign, entry_id)
    return extras if all(pool in _DEFENCES for pool in extras) else Counter()


def _extras(campaign: Campaign, entry_id: Id) -> Counter[Pool]:
    effects = cast(Ability | Condition, campaign.library[entry_id]).effects
    granted = (campaign.entry(Ability, x.ability_id).effects for x in effects if isinstance(x, GrantAbility))
    extras: Counter[Pool] = Counter()
    for each in chain(effects, *granted):
        if isinstance(each, ExtraAction) and each.count > 0:
            extras[each.pool] += each.count
    return extras
