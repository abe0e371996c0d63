"""Saving and deleting library entries."""

from tdgs_desktop.rules.draft import Draft
from tdgs_desktop.rules.library.entries import Entry
from tdgs_desktop.rules.library.references import users_of
from tdgs_desktop.rules.library.validation import problems
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.refusal import Refusal


def save_entry(draft: Draft, entry: Entry) -> None:
    if found := problems(draft.campaign, entry):
        raise Refusal(*(problem.message for problem in found))
    draft.put(entry)


def delete_entry(draft: Draft, entry_id: Id) -> None:
    entry = draft.campaign.library.need(entry_id)
    if users := users_of(draft.campaign, entry_id):
        raise Refusal(f"{entry.name} is used by {', '.join(user.name for user in users)}.")
    draft.remove(entry)
