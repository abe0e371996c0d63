"""The draft of an evening's journal entry, in Markdown."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from tdgs_desktop.rules.core.records import Ref
from tdgs_desktop.rules.core.resolution import CRITICAL_NAMES
from tdgs_desktop.rules.core.words import counted, listed, name_and_number
from tdgs_desktop.rules.model.campaign import Campaign, named
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import ActionRolled, Event, HideRolled
from tdgs_desktop.rules.party.evening import Evening, RollEvent
from tdgs_desktop.rules.party.journal import linkable


def recap(campaign: Campaign, events: Sequence[Event]) -> str:
    """Who was fought, who fell, the best roll, XP and loot. It is empty if there was none of these."""
    evening = Evening(campaign, events)
    sections = {
        "Fought": _fights(campaign, evening),
        "Fell": _falls(campaign, evening),
        "Best roll": [_roll_text(campaign, evening.best_roll)] if evening.best_roll else [],
        "XP": [
            f"{_link(campaign, who)}: {xp:+,}" for who, xp in sorted(evening.xp.items(), key=_by_name) if xp
        ],
        "Loot": [f"{_link(campaign, who)}: {_tally(things)}" for who, things in evening.loot.items()],
    }
    return "\n".join(
        f"## {title}\n\n" + "".join(f"- {line}\n" for line in lines)
        for title, lines in sections.items()
        if lines
    )


def _by_name(award: tuple[Ref, int]) -> str:
    return award[0].name.casefold()


def _fights(campaign: Campaign, evening: Evening) -> list[str]:
    lines = []
    for id, foes in evening.foes.items():
        place, rounds = campaign.encounters.get(id), evening.rounds[id]
        where = f"{_link(campaign, place.ref)}: " if place else ""
        lines.append(where + _kinds(foes.values()) + f", in {counted(rounds, 'round')}" * bool(rounds))
    return lines


def _falls(campaign: Campaign, evening: Evening) -> list[str]:
    fallen = [(each.who, each.kind) for each in evening.fallen.values() if each.who]
    foes = _kinds(who for who, _ in fallen if evening.is_foe(who.id))
    return [
        f"{_link(campaign, who)} {'died' if kind is EventKind.DIED else 'was knocked out'}."
        for who, kind in fallen
        if not evening.is_foe(who.id)
    ] + [f"Foes: {foes}"] * bool(foes)


def _roll_text(campaign: Campaign, roll: RollEvent) -> str:
    assert roll.who
    result, what = roll.result, "Hide" if isinstance(roll, HideRolled) else _plain(roll.name)
    target = f" at {_plain(roll.target.name)}" if isinstance(roll, ActionRolled) and roll.target else ""
    critical = f", a {CRITICAL_NAMES[result.critical - 1]} critical" if result.critical else ""
    return f"{_link(campaign, roll.who)} rolled {result.face} for {what}{target}{critical}."


def _kinds(who: Iterable[Ref]) -> str:
    return _tally(Counter(name_and_number(each.name)[0] for each in who))


def _tally(counts: Counter[str]) -> str:
    return listed([_plain(name) + f" ×{count:,}" * (count != 1) for name, count in counts.items()])


def _link(campaign: Campaign, who: Ref) -> str:
    """A link, if its name would lead to it."""
    record = campaign.find(who.id)
    leads = record and named(linkable(campaign), record.name) is record and not set("[]|`") & set(record.name)
    return f"[[{record.name}]]" if record and leads else _plain(who.name)


def _plain(name: str) -> str:
    """Escapes only what is markup inside a line, as the GM goes on to edit the draft."""
    return re.sub(r"[\\`*_\[\]<>#&~|]", r"\\\g<0>", name)
