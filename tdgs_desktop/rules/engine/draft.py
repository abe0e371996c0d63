"""An action's scratch copy of the campaign.

An action is a function of a `Draft`. It checks, rolls, puts new records and logs. If it raises,
the draft is thrown away and nothing has changed.
"""

from collections.abc import Callable, Iterable
from typing import Any

from tdgs_desktop.rules.core.dice import Expression
from tdgs_desktop.rules.core.records import Id, Record, edited
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.rolling import Dice, DiceOwner, RollRequest
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.encounter import Combatant, Encounter, Side
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.events import Event, ReversibleChange, TextEvent, Topic
from tdgs_desktop.rules.sheet.sheet import sheet_of


class Draft:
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
        self.events: list[Event] = []
        self.encounter_id: Id | None = None  # Whose log the events go to.

    def entity(self, id: Id) -> Entity:
        return self.campaign.entities.need(id)

    def put(self, *records: Record) -> None:
        campaign = self.campaign
        self.campaign = campaign.with_record(records[0]) if len(records) == 1 else campaign.changed(records)

    def remove(self, *records: Record) -> None:
        self.campaign = self.campaign.changed(remove=records)

    def change_entity(self, id: Id, **fields: Any) -> Entity:
        entity = edited(self.entity(id), fields)
        self.put(entity)
        return entity

    def refuse_unless_overridden(self, *reasons: str) -> None:
        """Refuse for these reasons, if any, unless the GM said "do it anyway", which is logged."""
        if not reasons:
            return
        if not self.anyway:
            raise Refusal(*reasons, waivable=True)
        self.log("The GM allows it anyway.", reasons, topic=Topic.GM, secret=True)

    def log(
        self,
        text: str,
        details: Iterable[str] = (),
        *,
        topic: Topic = Topic.ACTION,
        involves: Iterable[Id] = (),
        secret: bool = False,
        marks: Iterable[ReversibleChange] = (),
    ) -> None:
        if not self.logs:
            return
        involved, round = tuple(involves), 0
        if self.encounter_id is not None:
            encounter = self.campaign.encounters[self.encounter_id]
            round = encounter.round
            secret = secret or any(
                combatant.entity_id in involved and self._unseen(encounter, combatant)
                for combatant in map(self.campaign.combatants.__getitem__, encounter.members)
            )
        event = TextEvent(
            text,
            tuple(details),
            topic,
            involved,
            tuple(marks),
            encounter_id=self.encounter_id,
            round=round,
            secret=secret,
        )
        self.events.append(event)

    def _unseen(self, encounter: Encounter, combatant: Combatant) -> bool:
        """What is done under fog stays secret when the fog has lifted."""
        if combatant.hidden or not (encounter.fog and encounter.map_id) or combatant.side is Side.PARTY:
            return combatant.hidden
        if combatant.square is None:
            return True
        (x, y), size = (
            combatant.square,
            sheet_of(self.campaign, self.entity(combatant.entity_id)).size.squares,
        )
        return not any(
            y <= row < y + size and first < x + size and x <= last for row, first, last in encounter.revealed
        )


Closure = Callable[[Draft], object]


def request(roller: Entity, purpose: str, expression: Expression) -> RollRequest:
    return RollRequest(
        roller.name, purpose, expression, DiceOwner.PLAYER if roller.is_player else DiceOwner.GM
    )
