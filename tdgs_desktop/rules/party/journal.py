"""Journal entries and notes. In their Markdown, `[[Name]]` or `[[Name|other words]]` links to a record."""

import re
from dataclasses import replace

from tdgs_desktop.rules.core.records import Id, Record
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign, Note, by_name, named, unused_name
from tdgs_desktop.rules.model.entity import Roster

LINK = re.compile(r"\[\[(?P<name>[^\n|]{1,200}?)(?:\|(?P<words>[^\n\]]{1,200}))?\]\](?!\])")
CODE_OR_LINK = re.compile(rf"```[\s\S]*?```|`[^`\n]*`|{LINK.pattern}")


def in_order(campaign: Campaign) -> list[Note]:
    """The journal, newest first, and then the undated notes by name."""
    notes = campaign.notes.values()
    dated = sorted((each for each in notes if each.date), key=lambda each: (each.date or "", each.number))
    return dated[::-1] + by_name(each for each in notes if not each.date)


def linkable(campaign: Campaign) -> list[Record]:
    """The records that a link can name. Where several share a name, the first wins."""
    return [
        *campaign.roster(Roster.CHARACTER),
        *by_name(campaign.encounters.values()),
        *by_name(campaign.notes.values()),
        *campaign.roster(Roster.BESTIARY),
        *campaign.library.values(),
    ]


def link_target(campaign: Campaign, note: Note, name: str) -> Record | None:
    """The record that the name meant when it was written, even if that has since been renamed."""
    return campaign.find(note.links.get(name.strip().casefold(), "")) or named(linkable(campaign), name)


def link_words(campaign: Campaign, note: Note, link: re.Match[str]) -> str:
    """What a link reads as: its own words, or else the name, or the new one if that has changed."""
    target = link_target(campaign, note, link["name"])
    renamed = target and target.name.casefold() != link["name"].strip().casefold()
    return link["words"] or (target.name if target and renamed else link["name"])


def add_note(draft: Draft, id: Id, date: str | None = None) -> None:
    notes = draft.campaign.notes.values()
    name = f"Session {sum(1 for each in notes if each.date) + 1}" if date else "Note"
    number = max((each.number for each in notes), default=0) + 1
    draft.put(Note(id=id, name=unused_name(name, notes), date=date, number=number))


def rename_note(draft: Draft, id: Id, name: str) -> None:
    if not name.strip():
        raise Refusal("A title is needed.")
    draft.put(replace(draft.campaign.notes.need(id), name=name.strip()))


def links_in(campaign: Campaign, note: Note) -> dict[str, Id]:
    """What each name in its text means."""
    names = {match["name"].strip().casefold() for match in LINK.finditer(note.text)}
    return {name: target.id for name in sorted(names) if (target := link_target(campaign, note, name))}


def write_note(draft: Draft, id: Id, text: str) -> None:
    note = replace(draft.campaign.notes.need(id), text=text)
    links = links_in(draft.campaign, note)
    draft.put(replace(note, links=links))
