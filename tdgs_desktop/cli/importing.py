"""The `import` command."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from tdgs_desktop.exchange.importing.differences import differences
from tdgs_desktop.exchange.importing.grouping import grouped_messages
from tdgs_desktop.exchange.importing.plan import ApplyImport, ImportPlan, plan_import
from tdgs_desktop.exchange.importing.proposal import Choices, ImportChoice, Proposal, Status
from tdgs_desktop.exchange.importing.sources import read_files
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.workspace.workspace import Workspace

_WIDEST = 300


def run(options: Namespace) -> int:
    with Workspace.open(options.campaign, read_only=options.dry_run) as workspace:
        choices = Choices(on_conflict=ImportChoice(options.on_conflict))
        plan = plan_import(workspace.campaign, read_files(options.files, options.encoding), choices)
        for note in grouped_messages(plan.notes):
            print(f"Note: {note}", file=sys.stderr)
        if plan.problems:
            print(*grouped_messages(plan.problems), "Nothing was imported.", sep="\n", file=sys.stderr)
            return 1
        if not options.dry_run:
            workspace.save(workspace.start(ApplyImport(plan)), plan.pictures.values())()
    print(*_report(plan), sep="\n")
    if options.dry_run:
        print("This was a dry run: nothing was changed.")
    return 0


def _report(plan: ImportPlan) -> Iterator[str]:
    for each in sorted(plan.proposals, key=lambda each: not each.unearned):
        if each.status is not Status.SAME or each.remarks:
            copy = (
                f" (the file’s is {each.result.name})"
                if each.result and each.choice is ImportChoice.BOTH
                else ""
            )
            what = each.noun if each.noun == each.title.lower() else f"{each.noun} {each.title}"
            yield f"{each.outcome}: {what}{copy}"
            yield from (f"    Not paid for or awarded: {line}" for line in each.unearned)
            yield from (f"    {line}" for line in (*each.remarks, *_changes(each)))
    yield plan.summary
    if any(each.choice is ImportChoice.KEEP for each in plan.proposals):
        yield "To take the file’s versions, add --on-conflict replace, or --on-conflict both."


def _changes(proposal: Proposal) -> Iterator[str]:
    def brief(text: str) -> str:
        return shortened(" ".join(text.replace("\n", "; ").split()) or "none", _WIDEST)

    for row in differences(proposal) if proposal.choice else ():
        merged = f" | now {brief(row.result)}" if proposal.outcome == "Merged" else ""
        yield f"{row.label}: yours {brief(row.ours)} | file {brief(row.theirs)}{merged}"
