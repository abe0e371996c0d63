"""The state of an action that has been chosen but not yet used: its actors, targets and modifiers."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from tdgs_desktop.rules.combat.actions.options import ActionOption
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.turns.group_attacks import attackers
from tdgs_desktop.rules.commands.combat import UseAction
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.resolution import percent
from tdgs_desktop.rules.model.declaration import Aim, Declaration
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.parts import Catches
from tdgs_desktop.rules.model.use import Range
from tdgs_desktop.rules.views.action_odds import chance_against
from tdgs_desktop.rules.views.targeting import likely_targets, needs_aiming
from tdgs_desktop.ui.encounter.common.selection import EncounterSelection
from tdgs_desktop.ui.widgets.bubble import Near

MOST_ODDS = 30  # Targets whose chance is shown in the order at once.


class Aiming(QObject):
    changed = Signal()  # Aiming began or ended, or its modifiers changed.
    began = Signal()
    moved = Signal()  # Only the target changed.

    def __init__(self, selection: EncounterSelection, near: Near) -> None:
        super().__init__(selection)
        self._selection, self._near = selection, near
        self.option: ActionOption | None = None
        self.actors: list[Id] = []
        self.kind: ActionKind | None = None
        self.aim = Aim()
        self.pointed: Id | None = None
        self.picked = False  # Its targets were clicked, not merely pointed at.
        self._used: UseAction | None = None

    @property
    def declaration(self) -> Declaration | None:
        return Declaration(self.actors[0], self.option.action.key, self.aim) if self.option else None

    @property
    def off_map(self) -> bool:
        fight = self._selection.fight
        return bool(fight and self.actors and fight.footprint(fight.combatant(self.actors[0])) is None)

    @property
    def picks_several(self) -> bool:
        """Whether the GM ticks who is caught and then confirms, as for an area without a map."""
        use = self.option.action.use if self.option else None
        return bool(use and self.off_map and (use.area or use.scatter or use.splash))

    def begin(
        self, actors: Sequence[Combatant], option: ActionOption, kind: ActionKind | None = None
    ) -> None:
        """Starts aiming, or uses the action at once if it needs no aim. Choosing it again stops."""
        key, fight, current = option.action.key, self._selection.fight, self.declaration
        self.stop()
        if not fight or (current and (current.actor_id, current.action_key) == (actors[0].id, key)):
            return
        self.option, self.kind = option, kind
        self.actors = list(attackers(fight, [each.id for each in actors], key))
        if needs_aiming(fight, Declaration(self.actors[0], key)):
            self.changed.emit()
            self.began.emit()
            return
        self.commit()
        if not self._selection.session.due:
            self.stop()

    def reset(self) -> None:
        self.option, self.actors, self.aim, self.pointed, self.picked = None, [], Aim(), None, False

    @property
    def awaits_dice(self) -> bool:
        """Whether it has been used and its dice are due. Its target then stays as it is."""
        return (
            self.option is not None
            and self._used is not None
            and self._selection.session.waiting is self._used
        )

    def stop(self) -> None:
        if self.awaits_dice:
            self._selection.session.cancel_dice()
        if self.option:
            self.reset()
            self.changed.emit()

    def adjust(self, aim: Aim) -> None:
        if self.option:  # A number left half typed arrives as the bar hides, and is not for the next action.
            self.aim = aim
            self.changed.emit()
        if self._used and self.awaits_dice:
            self._used = replace(self._used, aim=aim)
            self._selection.session.amend(self._used)

    def follow(self, declaration: Declaration) -> None:
        """Takes the aim that the map has worked out from the pointer."""
        self.aim = declaration.aim
        self.moved.emit()

    def point_at(self, id: Id) -> None:
        if self.awaits_dice:
            return
        self.pointed = id
        if self.option and not self.picked:
            direction = None if self.option.action.use.area else self.aim.direction
            self.aim = replace(self.aim, targets=(id,), square=None, direction=direction)
            self.moved.emit()

    def cycle(self, step: int) -> None:
        if self.option and (ids := self.candidates()):
            now = self.pointed
            self.point_at(ids[(ids.index(now) + step) % len(ids) if now in ids else 0])

    def pick(self, id: Id) -> None:
        if self.option is None or self.awaits_dice:
            return
        use, aim = self.option.action.use, self.aim
        if use.catches is Catches.CHOSEN and use.area and not self.off_map:
            self.adjust(replace(aim, spared=_toggled(aim.spared, id)))
        elif not self.picks_several:
            self.point_at(id)
            self.commit()
        elif self.picked and (use.scatter or use.splash) and id not in aim.targets:
            self.adjust(replace(aim, bystanders=_toggled(aim.bystanders, id)))
        else:
            targets = _toggled(aim.targets if self.picked else (), id)
            self.picked = bool(targets)
            self.adjust(replace(aim, targets=targets))

    def commit(self, near: Near | None = None, *, at_nearest: bool = False) -> None:
        if (id := self._selection.encounter_id) and self.option and not self.awaits_dice:
            key = self.option.action.key
            self._used = UseAction(id, tuple(self.actors), key, self.aim, self.kind, at_nearest)
            self._selection.session.perform(self._used, near or self._near, then=self.stop)

    def attack_nearest(self) -> None:
        self.commit(at_nearest=True)

    def candidates(self) -> list[Id]:
        fight = self._selection.fight
        return likely_targets(fight, self.actors, self.option.action) if fight and self.option else []

    def odds(self) -> dict[Id, str]:
        """The text beside each name in the order: the chance against it, and whether it is picked."""
        fight, declaration = self._selection.fight, self.declaration
        if not (fight and declaration and self.option):
            return {}
        words = {}
        use = self.option.action.use
        if use.rolled and (self.off_map if use.area else use.range is not Range.SELF):
            for id in self.candidates()[:MOST_ODDS]:
                chance = chance_against(fight, declaration, id)
                words[id] = "–" if chance is None else percent(chance)
        chosen = self.aim.targets if self.picked else ()
        words |= {id: f"✓ {words.get(id, '')}".strip() for id in chosen}
        words |= dict.fromkeys(self.aim.bystanders, "near") | dict.fromkeys(self.aim.spared, "spared")
        return words | ({self.pointed: f"‹ {words.get(self.pointed, '')}".strip()} if self.pointed else {})


def _toggled(ids: tuple[Id, ...], id: Id) -> tuple[Id, ...]:
    return tuple(each for each in ids if each != id) if id in ids else (*ids, id)
