"""What the party does all at once outside a fight: checks, XP, rests and sharing coin."""

from collections.abc import Sequence

from tdgs_desktop.rules.battlefield.whereabouts import fights_with
from tdgs_desktop.rules.characters import rests
from tdgs_desktop.rules.characters.checks import d20_request, difficulty_check, roll_check
from tdgs_desktop.rules.characters.experience import award_xp, challenge_xp, personal_difficulty
from tdgs_desktop.rules.characters.possessions import give_coin
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.resolution import Check
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Cooldown
from tdgs_desktop.rules.core.words import listed
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import STASH_ID, Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent


class Challenge(Frozen):
    """A task to roll for: an action or a stat, against a difficulty."""

    what: BaseAction | Stat | Ability  # An ability is a base action of the campaign's own.
    difficulty: int
    modifier: int = 0
    name: str = ""

    @property
    def title(self) -> str:
        if isinstance(self.what, Ability):
            return self.name.strip() or self.what.name
        return self.name.strip() or (self.what.full_name if isinstance(self.what, Stat) else str(self.what))

    def check(self, campaign: Campaign, entity: Entity) -> Check:
        return difficulty_check(campaign, entity, self.what, self.difficulty, self.modifier)

    def xp(self, campaign: Campaign, entity: Entity, *, overcome: bool = True) -> int:
        difficulty = personal_difficulty(self.check(campaign, entity).advantage)
        return challenge_xp(difficulty, overcome=overcome, percent=campaign.settings.xp_percent)


def members_present(campaign: Campaign) -> list[Entity]:
    """The members of the party who are here and alive."""
    return [each for each in campaign.party if not each.absent and not each.dead]


def set_absent(draft: Draft, entity_id: Id, absent: bool) -> None:
    draft.change_entity(entity_id, absent=absent)


def check_together(draft: Draft, ids: Sequence[Id], challenge: Challenge, *, with_xp: bool = False) -> None:
    """Rolls a check for each of them. All their dice are asked for at once."""
    rollers = _chosen(draft, ids)
    draft.refuse_unless_overridden(*(f"{each.name} is in no state to try." for each in rollers if each.down))
    checks = [challenge.check(draft.campaign, each) for each in rollers]
    pairs = list(zip(rollers, checks, strict=True))
    faces = draft.dice.roll_all([d20_request(each, challenge.title, check) for each, check in pairs])
    before = draft.campaign  # A roll can end a condition, and XP goes by the odds that were faced.
    successes = [
        roll_check(draft, each.id, challenge.title, check, face).success
        for (each, check), face in zip(pairs, faces, strict=True)
    ]
    if len(rollers) > 1:
        draft.log(
            SimpleEvent(
                EventKind.PARTY_CHECKED, name=challenge.title, number=sum(successes), out_of=len(rollers)
            )
        )
    if with_xp:
        for each, success in zip(rollers, successes, strict=True):
            award_xp(draft, each.id, challenge.xp(before, each, overcome=success), challenge.title)


def award_challenge(draft: Draft, ids: Sequence[Id], challenge: Challenge, *, overcome: bool = True) -> None:
    """Awards XP to each, by how hard the challenge was for them."""
    earned = {each.id: challenge.xp(draft.campaign, each, overcome=overcome) for each in _chosen(draft, ids)}
    if not any(earned.values()):
        raise Refusal("That is too easy for any of them to learn from, so there is no XP to award.")
    for id, amount in earned.items():
        award_xp(draft, id, amount, challenge.title)


def award_bonus(draft: Draft, ids: Sequence[Id], amount: int, reason: str) -> None:
    for each in _chosen(draft, ids):
        award_xp(draft, each.id, amount, reason.strip() or "Bonus")


def end_party_scene(draft: Draft) -> None:
    party = _out_of_combat(draft)
    draft.log(SimpleEvent(EventKind.SCENE_ENDED))
    for each in (*party, *_fallen(draft.campaign)):
        rests.end_scene(draft, each.id)
    rests.recharge_stash(draft)


def party_short_rest(draft: Draft) -> None:
    """Rests those who have a short rest left. If nobody has, the GM must allow it."""
    party = _out_of_combat(draft)
    due = [each for each in party if each.short_rests < draft.campaign.settings.short_rests]
    if not due and not draft.anyway:
        draft.refuse_unless_overridden("The party has already rested since the last scene.")
    skipped = [each.name for each in party if due and each not in due]
    draft.log(SimpleEvent(EventKind.SHORT_REST, note=listed(skipped)))
    for each in due or party:
        rests.short_rest(draft, each.id)


def party_long_rest(draft: Draft) -> None:
    party = _out_of_combat(draft)
    draft.log(SimpleEvent(EventKind.LONG_REST))
    for each in party:
        rests.long_rest(draft, each.id)
    for each in _fallen(draft.campaign):
        rests.end_day(draft, each.id)
    rests.recharge_stash(draft, Cooldown.DAY)


def share_coin(draft: Draft) -> None:
    """Shares the stash's coin equally. What does not divide stays in the stash."""
    party = _need_present(draft)
    part = draft.campaign.stash.purse // len(party)
    if not part:
        raise Refusal(f"There is too little coin to share among {len(party)}.")
    for each in party:
        give_coin(draft, STASH_ID, each.id, part)


def _fallen(campaign: Campaign) -> list[Entity]:
    return [each for each in campaign.party if each.dead and not each.absent]


def _chosen(draft: Draft, ids: Sequence[Id]) -> list[Entity]:
    if not ids:
        raise Refusal("Tick at least one of the party.")
    return [draft.entity(id) for id in ids]


def _need_present(draft: Draft) -> list[Entity]:
    if party := members_present(draft.campaign):
        return party
    raise Refusal("Nobody in the party is here.")


def _out_of_combat(draft: Draft) -> list[Entity]:
    party = _need_present(draft)
    fights = fights_with(draft.campaign, {each.id for each in party})
    draft.refuse_unless_overridden(*(f"The fight in {encounter.name} is not over." for encounter in fights))
    return party
