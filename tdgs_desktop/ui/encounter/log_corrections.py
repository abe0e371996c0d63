"""The items of a log line's menu that correct it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from tdgs_desktop.rules.combat.setup import corrections
from tdgs_desktop.rules.commands.encounters import AddBonus, TakeBack
from tdgs_desktop.rules.core.words import listed, shortened
from tdgs_desktop.rules.model.events import ActionRolled, ConcentrationEnded, LogLine
from tdgs_desktop.rules.views.log import text_of
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.bubble import Near
from tdgs_desktop.ui.widgets.controls import add_action, literal

USUAL_BONUSES = 10
LINES_AFTER = 12  # More than can lie between a blow and the concentration that it ends.


def correct(session: Session, command: TakeBack | AddBonus, near: Near) -> None:
    """Performs a correction, and offers to restore a concentration that was lost by what it undid."""
    line = command.line

    def offer_concentration() -> None:
        lines = session.workspace.log(line.event.encounter_id, LINES_AFTER, line.id + LINES_AFTER + 1)
        broken = corrections.concentration_broken_by(line, (x for x in lines if x.id > line.id))
        if (
            broken
            and isinstance(event := broken.event, ConcentrationEnded)
            and corrections.can_take_back(session.campaign, broken)
        ):
            restore = ("Restore it", partial(session.perform, TakeBack(broken), near))
            text = f"That broke {event.who.name}’s concentration on {listed(event.names)}."
            session.tell(near, text, offer=restore)

    roll = corrections.failed_roll(session.campaign, line)
    fails = (
        isinstance(command, AddBonus)
        and roll
        and not corrections.with_bonus(roll.result, command.bonus).success
    )
    session.perform(command, near, then=None if fails else offer_concentration)


def add_bonus_menus(menu: QMenu, session: Session, lines: Sequence[LogLine], near: Near) -> None:
    """Offers bonuses for each failed roll of the lines, and says which of them would turn it."""
    failed = [(x, roll) for x in lines if (roll := corrections.failed_roll(session.campaign, x))]
    for line, roll in failed:
        which = f": {shortened(text_of(roll), 60)}" * (len(lines) > 1)
        bonuses = menu.addMenu(literal(f"Add a forgotten bonus{which}"))
        word = "hits" if isinstance(roll, ActionRolled) and roll.attack else "succeeds"
        if isinstance(roll, ActionRolled) and not roll.missed:
            word += ", but only the log changes"
        for bonus in range(1, max(USUAL_BONUSES, roll.result.margin) + 1):
            turns = corrections.with_bonus(roll.result, bonus).success
            press = partial(correct, session, AddBonus(line, bonus), near)
            add_action(bonuses, f"+{bonus}" + f": {word}" * turns, press)
