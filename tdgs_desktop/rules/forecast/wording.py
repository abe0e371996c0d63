"""A forecast's findings in words, alike in the window and on the command line."""

from tdgs_desktop.rules.core.resolution import percent
from tdgs_desktop.rules.core.words import listed
from tdgs_desktop.rules.forecast.fitting import Fit
from tdgs_desktop.rules.forecast.sampling import Sample, is_clear
from tdgs_desktop.rules.forecast.scenario import MOST_ROUNDS, Scenario
from tdgs_desktop.rules.forecast.totals import ForecastTotals
from tdgs_desktop.rules.forecast.verdict import LIMITS, Verdict, possible_verdicts, verdict_of


def meaning_of(verdict: Verdict) -> str:
    wins, down, dead = LIMITS[verdict]
    if not wins:
        return "Anything worse."
    risk = f"goes down in at most {down:.0%}" if down < 1 else f"dies in at most {dead:.0%}" * (dead < 1)
    return f"The party wins at least {wins:.0%} of the time" + (f", and someone {risk}." if risk else ".")


def verdict_text(totals: ForecastTotals) -> str:
    """The verdict, unless most fights came to no end, which says nothing of the danger."""
    return "Stalemate" if 2 * totals.undecided > totals.fights else verdict_of(totals)


def reason_text(totals: ForecastTotals) -> str:
    """Why the verdict is no milder."""
    if (verdict := verdict_of(totals)) is Verdict.EASY:
        return "The party all but always wins, and seldom does anyone go down."
    wins, down, dead = LIMITS[list(Verdict)[verdict.rank - 1]]
    if totals.share(totals.wins) < wins:
        return f"The party wins less than {wins:.0%} of fights."
    return f"Someone {'goes down' if down < 1 else 'dies'} in more than {min(down, dead):.0%} of fights."


def odds_text(totals: ForecastTotals) -> str:
    wins, down, dead = (percent(totals.share(each)) for each in totals.outcomes)
    return (
        f"The party wins {wins} of {totals.fights:,} fights. Someone goes down in {down}, and dies in {dead}."
    )


def doubt_text(totals: ForecastTotals) -> str:
    return "" if is_clear(totals) else f"Too close to call: {listed(possible_verdicts(totals), 'or')}."


def undecided_text(totals: ForecastTotals) -> str:
    share = percent(totals.share(totals.undecided))
    return f"{share} were undecided after {MOST_ROUNDS} rounds, which is no win." if totals.undecided else ""


def harm_text(sample: Sample) -> str:
    (kind, count, lost), *others = sample.scenario.most_harmful(sample.totals)
    does = "does the most harm:" if others else "costs the party"
    who = kind if count == 1 else f"Each {kind}"
    return f"{who} {does} {lost:.0f} HP a fight." if lost >= 0.5 else ""


def sides_text(scenario: Scenario) -> str:
    foes = listed(kind if len(x) == 1 else f"{kind} ×{len(x)}" for kind, x in scenario.kinds.items())
    pace = ", in a row with rests" if scenario.rests else ", in a row" if scenario.later else ""
    return f"{listed(each.name for each in scenario.party)} against {foes}{pace}"


def setting_text(scenario: Scenario) -> str:
    encounter = scenario.campaign.encounters[scenario.encounter_id]
    where = "on the map, with doors as they stand" if encounter.map_id else "without a map"
    start = f"from round {encounter.round}" if encounter.running else "from the start"
    walks = encounter.map_id and scenario.groups and not encounter.running
    walking = " If no foe is in sight, the party begins where it would first see one." if walks else ""
    barred = " If locks or walls shut the party out, it finds a way in." * bool(encounter.map_id)
    return f"{encounter.structure} turns, {where}, {start}.{walking}{barred}"


def fit_text(fit: Fit) -> str:
    if fit.reached:
        return f"To make it {fit.goal}:" if fit.reached[0].command else f"It is {fit.goal} already."
    if not fit.fights:
        return f"No foe can be changed to make it {fit.goal}. Only creatures are, never characters."
    nearest = "This is the nearest:" if fit.proposals[0].command else "It is nearest as it is."
    return f"Nothing that was tried makes it {fit.goal}. {nearest}"
