"""Reads what is typed into the cells of a class's level table."""

import re
from difflib import get_close_matches

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import Ability

_STATS = {name.casefold(): stat for stat in Stat for name in (stat, stat.full_name)}


def read_abilities(campaign: Campaign, text: str) -> tuple[Id, ...]:
    """`Smite, Turn Undead +1`. A skill's +1 may be left out, and a name may itself have commas."""
    known = {",".join(_parts(each.name)): each for each in campaign.entries(Ability)}
    parts, ids = _parts(text), []
    while parts:
        for end in range(len(parts), 0, -1):
            name = ",".join(parts[:end])
            if found := known.get(name) or known.get(name.removesuffix("+1").strip()):
                break
        else:
            typed = next(each.strip() for each in text.split(",") if _parts(each) == parts[:1])
            near = get_close_matches(parts[0][:80], known, 1)
            advice = f" Is it {known[near[0]].name}?" if near else ""
            raise Refusal(f"No ability is called “{shortened(typed)}”.{advice}")
        ids.append(found.id)
        parts = parts[end:]
    return tuple(ids)


def read_stats(text: str) -> dict[Stat, int]:
    """`+1 WIS, CHA +2`. A stat with no number gains 1."""
    bonuses: dict[Stat, int] = {}
    for part in filter(None, map(str.strip, text.replace("−", "-").split(","))):
        found = re.fullmatch(r"([+-]?[0-9]{1,9})? *([A-Za-z]+) *([+-]?[0-9]{1,9})?", part)
        if not found or (found[1] and found[3]) or found[2].casefold() not in _STATS:
            raise Refusal(f"“{shortened(part)}” is not a stat bonus such as +1 STR.")
        stat = _STATS[found[2].casefold()]
        bonuses[stat] = bonuses.get(stat, 0) + int(found[1] or found[3] or 1)
    return bonuses


def _parts(text: str) -> list[str]:
    return [part for each in text.replace("’", "'").casefold().split(",") if (part := each.strip())]
