"""The `forecast` command."""

import json
import sys
from argparse import Namespace
from random import SystemRandom
from typing import Any

from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.forecast.scenario import scenario_of
from tdgs_desktop.rules.model.campaign import by_name, named
from tdgs_desktop.workspace.forecasting import Forecast
from tdgs_desktop.workspace.workspace import Workspace


def run(options: Namespace) -> int:
    with Workspace.open_without_log(options.campaign) as workspace:
        campaign = workspace.campaign
    encounter = named(campaign.encounters.values(), options.encounter)
    if encounter is None:
        names = ", ".join(each.name for each in by_name(campaign.encounters.values())) or "none"
        raise Refusal(f"No encounter is called {options.encounter}. This campaign has: {names}.")
    seed = SystemRandom().randrange(1_000_000) if options.seed is None else options.seed
    forecast = Forecast(scenario_of(campaign, encounter.id), options.fights, seed)
    try:
        while not forecast.finished:
            forecast.collect(None)
            if sys.stderr.isatty():
                print(f"{forecast.totals.fights} of {options.fights}", end="\r", file=sys.stderr)
    finally:
        forecast.cancel()
    figures = _figures(forecast)
    print(json.dumps(figures, indent=2) if options.json else _text(encounter.name, figures))
    return 0


def _figures(forecast: Forecast) -> dict[str, Any]:
    totals = forecast.totals
    return {
        "fights": totals.fights,
        "seed": forecast.seed,
        "party_wins": totals.share(totals.wins),
        "margin": totals.margin,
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
            for each in forecast.scenario.party
        ],
        "not_played": forecast.scenario.unplayed,
    }


def _text(name: str, figures: dict[str, Any]) -> str:
    lines = [
        f"{name}: {figures['fights']} fights, seed {figures['seed']}",
        f"The party wins {figures['party_wins']:.1%}, give or take {figures['margin']:.1%}.",
        f"Half the fights are over by round {figures['median_rounds']}.",
        *([f"{figures['undecided']:.1%} were undecided."] if figures["undecided"] else []),
        *(
            f"  {each['name']}: down {each['knockout']:.0%}, dead {each['death']:.0%}, {each['xp']:.0f} XP"
            for each in figures["characters"]
        ),
    ]
    return "\n".join(
        lines + ([f"Not played: {', '.join(figures['not_played'])}"] if figures["not_played"] else [])
    )
