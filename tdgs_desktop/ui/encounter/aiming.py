"""The moment between choosing an action and choosing its target."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.actions.availability import prepare
from tdgs_desktop.rules.combat.actions.options import ActionOption, option_for
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt, harms
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.turns.acting import act, objections
from tdgs_desktop.rules.combat.turns.group_attacks import each_at_nearest
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.resolution import percent
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.grid.areas import parse_area
from tdgs_desktop.rules.model.declaration import Aim, Declaration
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.use import Catches, Range
from tdgs_desktop.ui.encounter.selection import EncounterSelection
from tdgs_desktop.ui.widgets.bubble import Near

MOST_ODDS = 30  # Targets whose chance is shown in the order at once.


class Aiming(QObject):
    began = Signal()  # Or ended, or its modifiers changed: the map must be told.
    moved = Signal()

    def __init__(self, stage: EncounterSelection, near: Near) -> None:
        super().__init__(stage)
        self._stage, self._near = stage, near
        self.option: ActionOption | None = None
        self.actors: list[Id] = []
        self.kind: ActionKind | None = None
        self.aim = Aim()
        self.pointed: Id | None = None
        self.picked = False  # Its targets were clicked, not merely pointed at.

    @property
    def declaration(self) -> Declaration | None:
        return Declaration(self.actors[0], self.option.action.key, self.aim) if self.option else None

    @property
    def off_map(self) -> bool:
        fight = self._stage.fight
        return bool(fight and self.actors and fight.footprint(fight.combatant(self.actors[0])) is None)

    @property
    def gathers(self) -> bool:
        """Without a map, the GM says who is caught or stands near, and then confirms."""
        use = self.option.action.use if self.option else None
        return bool(use and self.off_map and (use.area or use.scatter or use.splash))

    def begin(
        self, actors: Sequence[Combatant], option: ActionOption, kind: ActionKind | None = None
    ) -> None:
        again = (
            self.option is not None
            and self.option.action.key == option.action.key
            and self.actors[0] == actors[0].id
        )
        self.stop()
        if again or not (fight := self._stage.fight):
            return
        together = [
            each for each in actors if option.action.is_weapon and option_for(fight, each, option.action.key)
        ]
        self.option, self.kind, self.actors = option, kind, [each.id for each in together or actors[:1]]
        use = option.action.use
        aimed_area = bool(use.area) and (
            self.off_map or parse_area(use.area).projected or use.catches is Catches.CHOSEN
        )
        if use.range is Range.SELF and not aimed_area and not self._has_odds(fight):
            self.commit()
            if not self._stage.session.due:
                self.stop()
        else:
            self.began.emit()

    def stop(self) -> None:
        if self.option:
            self.option, self.actors, self.aim, self.pointed, self.picked = None, [], Aim(), None, False
            self.began.emit()

    def adjust(self, **fields: Any) -> None:
        self.aim = replace(self.aim, **fields)
        self.began.emit()

    def follow(self, declaration: Declaration) -> None:
        """The map's reading of the cursor."""
        self.aim = declaration.aim
        self.moved.emit()

    def point_at(self, id: Id) -> None:
        self.pointed = id
        if self.option and not self.picked:
            self.aim = replace(
                self.aim,
                targets=(id,),
                square=None,
                direction=self.aim.direction if not self.option.action.use.area else None,
            )
            self.moved.emit()

    def cycle(self, step: int) -> None:
        if self.option and (ids := self.candidates()):
            now = self.pointed
            self.point_at(ids[(ids.index(now) + step) % len(ids) if now in ids else 0])

    def pick(self, id: Id) -> None:
        if self.option is None:
            return
        use, aim = self.option.action.use, self.aim
        if use.catches is Catches.CHOSEN and use.area and not self.off_map:
            self.adjust(spared=_toggled(aim.spared, id))
        elif not self.gathers:
            self.point_at(id)
            self.commit()
        elif self.picked and (use.scatter or use.splash) and id not in aim.targets:
            self.adjust(bystanders=_toggled(aim.bystanders, id))
        else:
            targets = _toggled(aim.targets if self.picked else (), id)
            self.picked = bool(targets)
            self.adjust(targets=targets)

    def commit(self, near: Near | None = None) -> None:
        fight, declarations = self._stage.fight, self._declarations()
        if fight and self.option:
            # Of a crowd, those who can do it do. If none can, the first one's reasons are shown.
            able = [
                each
                for each in declarations
                if len(declarations) == 1 or not objections(fight, each, self.kind)
            ]
            self._stage.do(
                self.option.action.name,
                near or self._near,
                act,
                *(able or declarations[:1]),
                kind=self.kind,
                then=self.stop,
            )

    def spread(self) -> None:
        if self.option and self._stage.encounter_id:
            declarations, encounter_id = self._declarations(), self._stage.encounter_id

            def attack(draft: Draft) -> None:
                act(draft, *each_at_nearest(Fight(draft.campaign, encounter_id), declarations))

            self._stage.do(self.option.action.name, self._near, attack, then=self.stop)

    def candidates(self) -> list[Id]:
        """Likely targets first: enemies for what harms, friends for what does not; then the nearest."""
        fight = self._stage.fight
        if not (fight and self.option):
            return []
        actor = fight.combatant(self.actors[0])
        here, use = fight.footprint(actor), self.option.action.use
        hostile = use.rolled or harms(fight.campaign, self.option.action)

        def rank(each: Combatant) -> tuple[bool, bool, int]:
            there = fight.footprint(each)
            unlikely = each.side.hostile_to(actor.side) != hostile
            return fight.entity(each).dead, unlikely, here.gap(there) if here and there else 0

        return [
            each.id for each in sorted(fight.combatants, key=rank) if not (hostile and each.id in self.actors)
        ]

    def odds(self) -> dict[Id, str]:
        """A word for each row of the order."""
        fight, declaration = self._stage.fight, self.declaration
        if not (fight and declaration and self.option):
            return {}
        words = {}
        use = self.option.action.use
        if use.rolled and (self.off_map if use.area else use.range is not Range.SELF):
            for id in self.candidates()[:MOST_ODDS]:
                aimed = replace(declaration, aim=replace(self.aim, targets=(id,), square=None))
                try:
                    words[id] = _chance(*prepare(fight, aimed))
                except Refusal:
                    words[id] = "–"
        chosen = self.aim.targets if self.picked else ()
        words |= {id: f"✓ {words.get(id, '')}".strip() for id in chosen}
        words |= dict.fromkeys(self.aim.bystanders, "near") | dict.fromkeys(self.aim.spared, "spared")
        return words | ({self.pointed: f"‹ {words.get(self.pointed, '')}".strip()} if self.pointed else {})

    def _has_odds(self, fight: Fight) -> bool:
        """Then even an action with no target waits, so that the GM sees them and can add a modifier."""
        option, attempt = prepare(fight, self._declarations()[0])
        return option.action.use.rolled or bool(option.handler and option.handler(attempt).chance is not None)

    def _declarations(self) -> list[Declaration]:
        return (
            [Declaration(id, self.option.action.key, self.aim) for id in self.actors] if self.option else []
        )


def _chance(option: ActionOption, attempt: ActionAttempt) -> str:
    chance = option.handler(attempt).chance if option.handler else None
    if chance is None and attempt.target_rolls and (check := attempt.target_rolls[0].check):
        chance = check.chance
    return "–" if chance is None or attempt.problems else percent(chance)


def _toggled(ids: tuple[Id, ...], id: Id) -> tuple[Id, ...]:
    return tuple(each for each in ids if each != id) if id in ids else (*ids, id)
