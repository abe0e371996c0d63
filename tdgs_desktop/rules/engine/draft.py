"""A command's scratch copy of the campaign.

A rule is a function of a `Draft`. It checks, rolls, puts new records and logs events. If it raises,
the draft is thrown away and nothing has changed.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.perception import escapes_the_players, shown_to_players
from tdgs_desktop.rules.core.dice import Expression
from tdgs_desktop.rules.core.records import Id, Record, edited
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.rolling import Dice, DiceOwner, RollRequest
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.engine.due_triggers import DueTrigger, triggers_of
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import TALLIES, Entity
from tdgs_desktop.rules.model.events import Event, Overruled, involved_in
from tdgs_desktop.rules.model.parts import Moment, Whenever
from tdgs_desktop.rules.model.things import Trap
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_by_id


class Draft:
    """A scratch copy of the campaign, with the dice to roll and the events so far."""

    def __init__(
        self,
        campaign: Campaign,
        dice: Dice,
        new_id: Callable[[], Id],
        anyway: bool = False,
        *,
        logs: bool = True,
    ) -> None:
        self.campaign = campaign
        self.dice = dice
        self.new_id = new_id
        self.anyway = anyway
        self.logs = logs  # A forecast has no reader for its events.
        self.fight: Fight | None = None  # The last one opened, which serves until something changes.
        self.events: list[Event] = []
        self.encounter_id: Id | None = None  # Whose log the events go to.
        self.due: list[DueTrigger] = []
        self.firing: DueTrigger | None = None
        self.passed: list[tuple[Id, Square]] = []  # Squares crossed without a stop, for zones.
        self.tripped: list[tuple[Id, Trap]] = []  # Combatants, with traps that are about to go off.
        self.hp_lost = 0  # By everyone so far, for healing that is a share of damage.
        self.can_pause = False
        self.paused: tuple[Campaign, int] | None = None  # At the last pause, with the count of its events.
        self.harm: Counter[tuple[Id, Id]] = Counter()  # HP lost so far, by who dealt it and who took it.

    def entity(self, id: Id) -> Entity:
        return self.campaign.entities.get(id) or self.campaign.entities.need(id)

    def sheet(self, entity_id: Id) -> Sheet:
        return self.campaign.sheets.get(entity_id) or sheet_by_id(self.campaign, entity_id)

    def put(self, *records: Record) -> None:
        campaign = self.campaign
        self.campaign = campaign.with_record(records[0]) if len(records) == 1 else campaign.changed(records)

    def put_bookkeeping(self, *records: Record) -> None:
        """Puts records that differ only in `BOOKKEEPING`, or in `TALLIES` other than HP."""
        self.campaign = self.campaign.changed(records, bookkeeping=True)

    def remove(self, *records: Record) -> None:
        self.campaign = self.campaign.changed(remove=records)

    def change_entity(self, id: Id, **fields: Any) -> Entity:
        before = self.entity(id)
        entity = edited(before, fields)
        bookkeeping = TALLIES.issuperset(fields) and (
            entity.hp == before.hp or (entity.hp > 0 < before.hp and not self.sheet(id).asks_about_hp)
        )
        self.campaign = self.campaign.with_record(entity, bookkeeping)
        return entity

    def trigger(
        self, moment: Moment, entity_id: Id, sheet: Sheet, other_id: Id | None = None, damage: int = 0,
        tags: tuple[str, ...] = (), fits: Callable[[Whenever], bool] = lambda _: True,
    ) -> None:  # fmt: skip
        """Makes the triggers of a sheet due that answer this moment."""
        for key, each in triggers_of(sheet).items() if sheet.effects(Whenever) else ():
            if each.effect.moment is moment and fits(each.effect):
                fired = self.firing.fired if self.firing else set()
                self.due.append(DueTrigger(entity_id, key, each, other_id, damage, tags, fired))

    def pause(self) -> None:
        """Marks a point between actions or turns. All before it is saved even if real dice are then due."""
        if self.can_pause and self.events and not self.due:
            self.paused = (self.campaign, len(self.events))
            self.dice.pause()

    def refuse_unless_overridden(self, *reasons: str) -> None:
        """Refuse for these reasons, if any, unless the GM said "do it anyway", which is logged."""
        if not reasons:
            return
        if not self.anyway:
            raise Refusal(*reasons, waivable=True)
        self.log(Overruled(reasons, secret=True))

    def log(self, event: Event) -> None:
        """Records an event. One that involves someone whom the players cannot see stays secret for good."""
        if not self.logs:
            return
        if self.encounter_id is not None:
            fight, involved = Fight(self.campaign, self.encounter_id), involved_in(event)
            there = [each for each in fight.combatants if each.entity_id in involved]
            secret = event.secret or escapes_the_players(fight, there)
            unseen = () if secret else tuple(x.entity_id for x in there if not shown_to_players(fight, x))
            event = replace(
                event, encounter_id=fight.id, round=fight.encounter.round, secret=secret, unseen=unseen
            )
        self.events.append(event)


def request(
    roller: Entity, purpose: str, expression: Expression, needs: int = 0, *, ahead: bool = True
) -> RollRequest:
    hand = DiceOwner.PLAYER if roller.is_player else DiceOwner.GM
    return RollRequest(roller.name, purpose, expression, hand, roller.id, needs, ahead)
