"""Earning XP (Document 12)."""

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.resolution import THRESHOLD
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.entity import XpEntry
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent

_SPECTRUM = (
    ("Trivial", 1), ("Simple", 3), ("Easy", 6), ("Routine", 10), ("Moderate", 15), ("Challenging", 25),
    ("Difficult", 40), ("Hard", 60), ("Heroic", 85), ("Legendary", 120), ("Mythic", 175),
)  # fmt: skip
FAILURE_TEACHES_FROM = 13


def personal_difficulty(advantage: int) -> int:
    """How hard a roll is for one character. Modifiers count; Luck does not."""
    return THRESHOLD - advantage


def difficulty_name(difficulty: int) -> str:
    return _row(difficulty)[0]


def challenge_xp(difficulty: int, *, overcome: bool = True, percent: int = 100) -> int:
    xp = _row(difficulty)[1]
    if not overcome:
        xp = xp // 2 if difficulty >= FAILURE_TEACHES_FROM else 0
    return xp * percent // 100


def award_xp(draft: Draft, entity_id: Id, amount: int, reason: str) -> None:
    if amount:
        entry = XpEntry(draft.new_id(), amount, reason)
        entity = draft.change_entity(entity_id, ledger=(*draft.entity(entity_id).ledger, entry))
        draft.log(
            SimpleEvent(
                EventKind.XP_GAINED if amount > 0 else EventKind.XP_LOST,
                entity.ref,
                name=reason,
                number=abs(amount),
            )
        )


def _row(difficulty: int) -> tuple[str, int]:
    return ("Too easy", 0) if difficulty < 1 else _SPECTRUM[min((difficulty - 1) // 2, len(_SPECTRUM) - 1)]
