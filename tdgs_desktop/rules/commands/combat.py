"""Commands that play a fight: acting, moving, answering, and passing the turn."""

from dataclasses import replace
from typing import Literal

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.actions.options import option_for
from tdgs_desktop.rules.combat.actions.reactions import offers
from tdgs_desktop.rules.combat.attacks import bombs
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.turns import acting, acting_later, flying, group_attacks, improvising, moving
from tdgs_desktop.rules.combat.turns.action_stack import proceed
from tdgs_desktop.rules.combat.turns.chosen import carry_out, play_planned
from tdgs_desktop.rules.combat.turns.rounds import end_turn
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.core.time import Pool
from tdgs_desktop.rules.engine.command import Command, EncounterCommand
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter, fight_of
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.declaration import Aim, Declaration, TurnChoice
from tdgs_desktop.rules.views.turn_options import advance_label, options_to_ready


class _Play(Command):
    """A command that may lead on to another action or turn, whose dice do not hold it up."""

    def after_pause(self, campaign: Campaign) -> Command | None:
        encounter_id = self.log_id(campaign)
        return GoOn(encounter_id) if encounter_id else None


class GoOn(_Play, EncounterCommand):
    """Carries on from where the command before it paused: with what is pending, or else the next turn."""

    label = "Go on"

    def run(self, draft: Draft) -> None:
        pending = draft.campaign.encounters[self.encounter_id].pending
        (proceed if pending else end_turn)(draft, self.encounter_id)

    def joins(self, previous: Command, campaign: Campaign) -> bool:
        return isinstance(previous, _Play) and previous.log_id(campaign) == self.encounter_id


class _CombatantCommand(_Play):
    combatant_id: Id

    def log_id(self, campaign: Campaign) -> Id | None:
        return campaign.combatants.need(self.combatant_id).encounter_id


class UseAction(_Play, EncounterCommand):
    """Uses a weapon, ability, item or base action. Of a group, those who are able attack together."""

    actor_ids: tuple[Id, ...]
    action_key: str
    aim: Aim = Aim()
    kind: ActionKind | None = None  # Replaces the usual one, for an opportunity attack without a map.
    at_nearest: bool = False  # Each closes in on the nearest enemy and attacks it, whatever the aim's target.

    def run(self, draft: Draft) -> None:
        fight, key = Fight(draft.campaign, self.encounter_id), self.action_key
        group = [Declaration(id, key, self.aim) for id in group_attacks.attackers(fight, self.actor_ids, key)]
        if self.at_nearest:
            group_attacks.attack_nearest(draft, self.encounter_id, group)
        else:
            acting.act(draft, *group_attacks.those_able(fight, group, self.kind), kind=self.kind)

    def undo_label(self, campaign: Campaign) -> str:
        fight = Fight(campaign, self.encounter_id)
        option = option_for(fight, fight.combatant(self.actor_ids[0]), self.action_key)
        return option.action.name if option else "Action"


class Move(_CombatantCommand):
    """Walks to a square by the best route, paying for a Step or a Move."""

    label = "Move"
    to: Square

    def run(self, draft: Draft) -> None:
        moving.move(draft, self.combatant_id, self.to)


class Fly(_CombatantCommand):
    """Rises or sinks to a height above the ground."""

    height: int

    def run(self, draft: Draft) -> None:
        flying.fly(draft, self.combatant_id, self.height)

    def undo_label(self, campaign: Campaign) -> str:
        return "Fly" if self.height else "Land"


class PlayTurn(_Play, EncounterCommand):
    """Plays a suggested turn. It waits wherever someone may react, and goes on after the answer."""

    label = "Suggested turn"
    choices: tuple[TurnChoice, ...]

    def run(self, draft: Draft) -> None:
        change_encounter(draft, self.encounter_id, planned=self.choices[1:])
        carry_out(draft, self.choices[0])
        play_planned(draft, self.encounter_id)


class _Continuation(_Play, EncounterCommand):
    """Carries on with the pending action, if there is one, as part of that action's undo step."""

    def undo_label(self, campaign: Campaign) -> str:
        encounter = campaign.encounters[self.encounter_id]
        return encounter.pending[0].label if encounter.pending else advance_label(encounter)

    def joins(self, previous: Command, campaign: Campaign) -> bool:
        return (
            bool(campaign.encounters[self.encounter_id].pending)
            and isinstance(previous, UseAction | Move | Fly | PlayTurn | GoOn | _Continuation)
            and previous.log_id(campaign) == self.encounter_id
        )


class Answer(_Continuation):
    """Takes an Interrupt, a defence or an opportunity attack that is on offer."""

    actor_id: Id
    action_key: str
    against_id: Id

    def run(self, draft: Draft) -> None:
        wanted = (self.actor_id, self.action_key, self.against_id)
        for offer in offers(Fight(draft.campaign, self.encounter_id)):
            if (offer.declaration.actor_id, offer.declaration.action_key, offer.against) == wanted:
                return acting.answer(draft, offer)
        raise Refusal("The moment for that has passed.")


class TakeOpportunityAttacks(_Continuation):
    def run(self, draft: Draft) -> None:
        acting.answer_all(draft, self.encounter_id)


class Advance(_Continuation):
    """Begins the fight, declines to answer, resolves the Instants or ends the turn, whichever is next."""

    def run(self, draft: Draft) -> None:
        acting.advance(draft, self.encounter_id)


class Ready(_CombatantCommand):
    label = "Ready"
    action_key: str
    trigger: str

    def run(self, draft: Draft) -> None:
        fight = fight_of(draft, self.combatant_id)
        allowed = options_to_ready(fight, fight.combatant(self.combatant_id))
        if all(option.action.key != self.action_key for option in allowed):
            raise Refusal("That action cannot be readied.")
        acting_later.ready(draft, self.combatant_id, self.action_key, self.trigger)


class Improvise(_CombatantCommand):
    """Spends one of a turn's pools on something that the rules have no action for."""

    label = "Something else"
    pool: Pool
    text: str

    def run(self, draft: Draft) -> None:
        improvising.improvise(draft, self.combatant_id, self.pool, self.text)


class Delay(_CombatantCommand):
    label = "Delay"
    after_id: Id | None = None  # None: until the end of the round.

    def run(self, draft: Draft) -> None:
        acting_later.delay(draft, self.combatant_id, self.after_id)


class Defer(_CombatantCommand):
    label = "Defer"

    def run(self, draft: Draft) -> None:
        acting_later.defer(draft, self.combatant_id)


class ThrowBomb(_CombatantCommand):
    """Picks up a live bomb and throws it somewhere else."""

    label = "Throw it on"
    bomb_id: Id
    to: Square

    def run(self, draft: Draft) -> None:
        acting.throw_bomb(draft, self.combatant_id, self.bomb_id, self.to)


class RuleOnBomb(EncounterCommand):
    """The GM sets a bomb off, removes it, or says who will be near when it goes off."""

    bomb_id: Id
    ruling: Literal["set off", "remove", "near"]
    near: tuple[Id, ...] | None = None  # Only without a map.

    def run(self, draft: Draft) -> None:
        if self.ruling == "set off":
            bombs.set_off(draft, self.encounter_id, self.bomb_id, self.near)
        elif self.ruling == "remove":
            bombs.remove_bomb(draft, self.encounter_id, self.bomb_id)
        else:
            live = draft.campaign.encounters[self.encounter_id].bombs
            marked = (replace(x, near=self.near or ()) if x.id == self.bomb_id else x for x in live)
            change_encounter(draft, self.encounter_id, bombs=tuple(marked))

    def undo_label(self, campaign: Campaign) -> str:
        return {"set off": "Set it off", "remove": "Remove it", "near": "Who is near"}[self.ruling]
