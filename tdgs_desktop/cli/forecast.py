"""The `forecast` command."""

import json
import sys
from argparse import Namespace
from contextlib import closing
from itertools import chain
from random import SystemRandom
from typing import Any

from tdgs_desktop.cli.naming import encounter_named
from tdgs_desktop.rules.core.refusal import whole_number
from tdgs_desktop.rules.forecast.fitting import Fit, FitProposal
from tdgs_desktop.rules.forecast.sampling import FIRST_LOOK, Job, Sample
from tdgs_desktop.rules.forecast.scenario import scenario_of
from tdgs_desktop.rules.forecast.verdict import Verdict, verdict_of
from tdgs_desktop.rules.forecast.wording import (
    doubt_text,
    fit_text,
    harm_text,
    odds_text,
    undecided_text,
    verdict_text,
)
from tdgs_desktop.workspace.forecasting import MOST_FIGHTS, Run, Workers
from tdgs_desktop.workspace.workspace import Workspace

USUAL_FIGHTS = 1000


def run(options: Namespace) -> int:
    with Workspace.open_without_log(options.campaign) as workspace:
        campaign = workspace.campaign
    encounter = encounter_named(campaign, options.encounter)
    seed = SystemRandom().randrange(1_000_000) if options.seed is None else options.seed
    sample = Sample(scenario_of(campaign, encounter.id, options.group), seed)
    fit = Fit(campaign, sample, Verdict(options.fit.title())) if options.fit else None
    fights = whole_number(
        "The number of fights", options.fights or (FIRST_LOOK if fit else USUAL_FIGHTS), 1, MOST_FIGHTS
    )
    _play(chain([{sample: fights}], fit.job() if fit else ()))
    figures = _figures(sample) | ({"proposals": [_proposal(x) for x in fit.proposals]} if fit else {})
    lines = _lines(encounter.name, sample, figures) + (_fit_lines(fit) if fit else [])
    print(json.dumps(figures, indent=2) if options.json else "\n".join(lines))
    return 0


def _play(job: Job) -> None:
    with closing(Workers()) as workers:
        running = Run(job, workers)
        while not running.finished:
            running.advance(None)
            if sys.stderr.isatty():
                print(f"{running.fights} fights", end="\r", file=sys.stderr)


def _proposal(proposal: FitProposal) -> dict[str, Any]:
    totals = proposal.sample.totals
    return {
        "changes": proposal.changes,
        "verdict": proposal.verdict.lower(),
        "party_wins": totals.share(totals.wins),
        "any_death": totals.share(totals.any_death),
    }


def _figures(sample: Sample) -> dict[str, Any]:
    totals = sample.totals
    return {
        "fights": totals.fights,
        "seed": sample.seed,
        "verdict": verdict_of(totals).lower(),
        "party_wins": totals.share(totals.wins),
        "margin": totals.margin,
        "any_knockout": totals.share(totals.any_knockout),
        "any_death": totals.share(totals.any_death),
        "undecided": totals.share(totals.undecided),
        "median_rounds": totals.median_rounds,
        "rounds": dict(sorted(totals.rounds.items())),
        "characters": [
            {
                "name": each.name,
                "knockout": totals.share(totals.knockouts[each.id]),
                "death": totals.share(totals.deaths[each.id]),
                "xp": totals.share(totals.xp[each.id]),
            }
            for each in sample.scenario.party
        ],
        "not_played": sample.scenario.unplayed,
    }


def _lines(name: str, sample: Sample, figures: dict[str, Any]) -> list[str]:
    return [
        f"{name}: {figures['fights']} fights, seed {figures['seed']}",
        f"{verdict_text(sample.totals)}. {doubt_text(sample.totals)}".strip(),
        f"The party wins {figures['party_wins']:.1%}, give or take {figures['margin']:.1%}.",
        f"Someone goes down in {figures['any_knockout']:.1%}, and dies in {figures['any_death']:.1%}.",
        f"Half the fights are over by round {figures['median_rounds']}.",
        *filter(None, [undecided_text(sample.totals)]),
        *(
            f"  {each['name']}: down {each['knockout']:.0%}, dead {each['death']:.0%}, {each['xp']:.0f} XP"
            for each in figures["characters"]
        ),
        *filter(None, [harm_text(sample)]),
        *([f"Not played: {', '.join(figures['not_played'])}"] if figures["not_played"] else []),
    ]


def _fit_lines(fit: Fit) -> list[str]:
    lines = ["", fit_text(fit)]
    for each in fit.proposals:
        figures = f"{each.verdict}. {odds_text(each.sample.totals)} {doubt_text(each.sample.totals)}"
        lines += [f"  {' '.join(each.changes)}", f"    {figures.strip()}"]
    return lines
