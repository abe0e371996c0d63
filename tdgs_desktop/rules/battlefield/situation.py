"""Whether the requirements of an "only when" list hold, between one creature and another."""

from collections.abc import Collection, Sequence
from dataclasses import field, replace
from functools import partial

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.lighting import light_on
from tdgs_desktop.rules.battlefield.perception import is_unaware, is_unseen, sees
from tdgs_desktop.rules.battlefield.position import is_flanked
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.model.battle_map import Light
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.outcomes import Damage
from tdgs_desktop.rules.model.payload import Payload
from tdgs_desktop.rules.model.requirements import (
    ActionHasTag,
    GmSays,
    IsFlanked,
    IsInDark,
    IsInSight,
    IsUnaware,
    IsUnderHp,
    IsWithin,
    Requirement,
    Subject,
)
from tdgs_desktop.rules.sheet.requirements import (
    Alternatives,
    Test,
    fact_key,
    group_holds,
    group_text,
    grouped,
    has_tag,
    unmet_text,
)
from tdgs_desktop.rules.sheet.sheet import Sheet, describes, sheet_by_id, sheet_given


class Situation(Frozen):
    """A user and a target, who are entities, at one moment of a fight.

    What the program cannot know holds only if the GM has ticked it.
    """

    fight: Fight
    user_id: Id
    target_id: Id | None = None
    tags: tuple[str, ...] = ()  # Of the action.
    ticked: Collection[str] = ()
    flanked_id: Id | None = None  # One who the GM says is flanked, off the map.
    defending: bool = False
    # Each tick box that has been looked at, and whether it is about a defender.
    asked: dict[str, bool] = field(default_factory=dict)

    @staticmethod
    def of(fight: Fight, payload: Payload, target_id: Id | None) -> "Situation":
        return Situation(fight, payload.source_id, target_id, payload.tags, payload.ticked)

    @property
    def sheet(self) -> Sheet:
        """The user's sheet, with the effects that count here."""
        campaign = self.fight.campaign
        sheet = sheet_by_id(campaign, self.user_id)
        if not (sheet.is_conditional or self.ticked):
            for group, _ in sheet.tests:
                self._ask(group)
            return sheet
        return sheet_given(campaign, campaign.entities[self.user_id], sheet, self._holds)

    def defender(self, target_id: Id) -> Sheet:
        """The target's sheet, with the effects that count against the user."""
        sheet = sheet_by_id(self.fight.campaign, target_id)
        if not sheet.tests:
            return sheet
        return Situation(
            self.fight, target_id, self.user_id, self.tags, self.ticked, self.flanked_id, True, self.asked
        ).sheet

    def unmet(self, requirements: Sequence[Requirement], source_id: Id | None = None) -> list[Alternatives]:
        return [group for group in grouped(requirements) if not self._holds((group, source_id))]

    def ruled_out(
        self, requirements: Sequence[Requirement], source_id: Id | None = None
    ) -> list[Alternatives]:
        """The groups that are known to fail, whatever is ticked."""
        answers = partial(self.answer, source_id)
        return [group for group in grouped(requirements) if group_holds(group, answers) is False]

    def judged(self, payload: Payload) -> Payload:
        """A payload without the outcomes that do not hold here, and with their damage struck out."""
        use, campaign = payload.use, self.fight.campaign
        if not payload.is_conditional:
            return payload
        outcomes = tuple(each for each in use.outcomes if not self.unmet(each.only_when))
        parts = [
            replace(x, why_not=x.why_not or unmet_text(campaign, self.unmet(x.only_when)))
            for x in payload.parts
        ]
        if not any(isinstance(each, Damage) and not each.on_self for each in outcomes):
            # The stat and the bonuses only add to damage, so they go with the last of it.
            parts = [each for each in parts if each.why_not and each.only_when]
        return replace(payload, use=replace(use, outcomes=outcomes), parts=tuple(parts))

    def answer(self, source_id: Id | None, requirement: Requirement) -> bool | None:
        """Whether a requirement is true before any negation, or None if the program cannot know."""
        if isinstance(requirement, GmSays):
            return None
        if isinstance(requirement, ActionHasTag):
            return has_tag(self.tags, requirement.tag)
        campaign, about = self.fight.campaign, requirement.about
        id = (
            self.target_id
            if about is Subject.TARGET
            else self.user_id
            if about is Subject.USER
            else source_id
        )
        if (entity := campaign.entities.get(id or "")) is None:
            return None
        if isinstance(requirement, IsUnderHp):
            self.fight.reads_bookkeeping()
        found = describes(sheet_by_id(campaign, entity.id), entity, requirement)
        if found is None and (one := self.fight.combatant_of(entity.id)):
            other_id = self.target_id if about is Subject.USER else self.user_id
            found = self._seen(requirement, one, self.fight.combatant_of(other_id))
        return found

    def _holds(self, test: Test) -> bool:
        campaign, (group, source_id) = self.fight.campaign, test
        user = campaign.entities.get(self.user_id)
        facts = user.surroundings.facts if user and user.surroundings else {}

        def answer(requirement: Requirement) -> bool | None:
            found = self.answer(source_id, requirement)
            # An action from the sheet has no map, but the fight that the user is in may have one.
            return facts.get(fact_key(campaign, requirement, source_id)) if facts and found is None else found

        if (known := group_holds(group, answer)) is not None:
            return known
        return self._ask(group)

    def _ask(self, group: Alternatives) -> bool:
        """Whether the GM has ticked it."""
        campaign = self.fight.campaign
        user, question = campaign.entities.get(self.user_id), group_text(campaign, group)
        question = f"for {user.name}, {question}" if user and self.defending else question
        self.asked[question] = self.defending
        return question in self.ticked

    def _seen(self, requirement: Requirement, one: Combatant, other: Combatant | None) -> bool | None:
        fight = self.fight
        place, board = fight.footprint(one), fight.board
        match requirement:
            case IsFlanked():
                return is_flanked(fight, one.id) if place else one.entity_id == self.flanked_id or None
            case IsUnaware() if other:
                return is_unaware(fight, one, other)
            case IsInSight() if other:
                return not is_unseen(fight, one, other) and (place is None or sees(fight, other, place))
            case IsWithin(squares) if other and (distance := fight.distance(one, other)) is not None:
                return distance <= squares
            case IsInDark() if board and place:
                return light_on(fight, place) is not Light.BRIGHT
        return None
