"""The chances of an action, counted by playing it with every fall of the dice that matter."""

from collections import Counter
from fractions import Fraction
from random import Random

from tdgs_desktop.rules.combat.actions.availability import prepare
from tdgs_desktop.rules.combat.attacks.resolving import resolve
from tdgs_desktop.rules.core.rolling import Dice, DiceNeeded
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model import events
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.views.action_odds import chance_against
from tdgs_desktop.rules.views.aim_preview import preview


class _Falls(Dice):
    """Gives these results, then asks for one more. Dice that cannot change who is hit show their lowest."""

    def __init__(self, results, attempt):
        super().__init__(Random(0))
        self._left, self._attempt = list(results), attempt

    def roll_all(self, requests):
        totals, shared = [], None
        for request in requests:
            if not self._matters(request):
                totals.append(request.expression.lowest)
            elif shared and self._attempt.area and request.expression.dice == (20,):
                totals.append(shared)  # Each target's own chance is the same if all share one die.
            elif self._left:
                shared = self._left.pop(0)
                totals.append(shared + request.expression.flat)
            else:
                raise DiceNeeded({0: request})
        return totals

    def _matters(self, request):
        purpose = request.purpose.lower()
        if "damage" in purpose:
            return self._attempt.splashes and bool(request.expression.dice)
        return not any(word in purpose for word in ("how great", "resisting", "concentrat"))


def counted(fight, declaration):
    """For each entity, the share of all falls of the dice in which the action succeeds against it."""
    option, attempt = prepare(fight, declaration)
    shares, waiting = Counter(), [((), Fraction(1))]
    while waiting:
        results, chance = waiting.pop()
        draft = Draft(fight.campaign, _Falls(results, attempt), lambda: "new")
        try:
            option.handler(attempt).carry_out(draft) if option.handler else resolve(draft, [attempt])
        except DiceNeeded as needed:
            faces = needed.due[0].expression.dice_only.chances()
            waiting += (((*results, face), chance * share) for face, share in faces.items())
        else:
            for id in set(_struck(attempt, draft.events)):
                shares[id] += chance
    return dict(shares)


def _struck(attempt, log):
    for event in log:
        match event:
            case events.DamageTaken(who=who) if attempt.thrown or attempt.splashes:
                yield who.id
            case events.ActionRolled() if attempt.thrown or attempt.splashes:
                continue
            case events.ActionRolled(target=target, result=result) if result.success:
                yield (target or attempt.entity).id
            case events.ContestRolled(first_wins=True, second=second):
                yield second.id
            case events.SimpleEvent(EventKind.FOUND, _, found):
                yield found.id


def shown(fight, declaration):
    """The same, as the window shows it: on the map's tokens, or beside a name in the order."""
    option, attempt = prepare(fight, declaration)
    if option.handler:
        chances = {id: chance_against(fight, declaration, id) for id in declaration.aim.targets}
    else:
        chances = preview(attempt).chances
    return {fight.combatant(id).entity_id: chance for id, chance in chances.items() if chance}
