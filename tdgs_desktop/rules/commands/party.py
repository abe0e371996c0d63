"""Commands on the party as a whole: attendance, checks, XP, rests and shared coin."""

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.party import activities
from tdgs_desktop.rules.party.activities import Challenge


class SetAbsent(Command):
    entity_id: Id
    absent: bool

    def run(self, draft: Draft) -> None:
        activities.set_absent(draft, self.entity_id, self.absent)

    def undo_label(self, campaign: Campaign) -> str:
        return f"Mark {campaign.entities.need(self.entity_id).name} as {'absent' if self.absent else 'here'}"


class RollPartyCheck(Command):
    entity_ids: tuple[Id, ...]
    challenge: Challenge
    with_xp: bool = False

    def run(self, draft: Draft) -> None:
        activities.check_together(draft, self.entity_ids, self.challenge, with_xp=self.with_xp)

    def undo_label(self, campaign: Campaign) -> str:
        return f"Check: {self.challenge.title}"


class AwardChallengeXp(Command):
    label = "Award XP"
    entity_ids: tuple[Id, ...]
    challenge: Challenge
    overcome: bool = True

    def run(self, draft: Draft) -> None:
        activities.award_challenge(draft, self.entity_ids, self.challenge, overcome=self.overcome)


class AwardBonusXp(Command):
    label = "Award XP"
    entity_ids: tuple[Id, ...]
    amount: int
    reason: str = ""

    def run(self, draft: Draft) -> None:
        activities.award_bonus(draft, self.entity_ids, self.amount, self.reason)


class EndPartyScene(Command):
    label = "End scene"

    def run(self, draft: Draft) -> None:
        activities.end_party_scene(draft)


class RestParty(Command):
    long: bool

    def run(self, draft: Draft) -> None:
        (activities.party_long_rest if self.long else activities.party_short_rest)(draft)

    def undo_label(self, campaign: Campaign) -> str:
        return "Long rest" if self.long else "Short rest"


class ShareCoin(Command):
    label = "Share out coin"

    def run(self, draft: Draft) -> None:
        activities.share_coin(draft)
