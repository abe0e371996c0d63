"""Finds the entries that a plain layout names, and makes those that the library lacks."""

from collections.abc import Container, Iterable
from dataclasses import replace
from itertools import count
from typing import TypeVar

from tdgs_desktop.exchange.characters.layout import LayoutLine
from tdgs_desktop.exchange.item_figures import differing, new_item, with_figures
from tdgs_desktop.exchange.pack import id_for
from tdgs_desktop.exchange.reading.source_value import ImportMessages, SourceValue
from tdgs_desktop.exchange.reading.words import name_key, suggestion
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import Entry, Item, ItemCategory, Origin
from tdgs_desktop.rules.validation import problems

E = TypeVar("E", bound=Entry)
Names = dict[tuple[str, str], Entry]


def names_of(entries: Iterable[Entry]) -> Names:
    return {(entry.noun, name_key(entry.name)): entry for entry in entries}


def free_id(campaign: Campaign, noun: str, name: str, taken: Container[Id] = ()) -> Id:
    """The id that goes with this name, unless something that was since renamed has it."""
    ids = (id_for(noun, name + "+" * number) for number in count())
    return next(id for id in ids if campaign.find(id) is None and id not in taken)


class EntryFinder:
    def __init__(self, campaign: Campaign, names: Names, messages: ImportMessages) -> None:
        self.campaign, self.messages = campaign, messages
        self.made: dict[Id, tuple[Entry, str]] = {}  # Each with why it was made.
        self.remarks: list[str] = []
        self._names = names
        self._made_names: Names = {}

    def find(self, kind: type[E], name: str) -> E | None:
        wanted = (kind.noun, name_key(name))
        found = self._made_names.get(wanted) or self._names.get(wanted)
        return found if isinstance(found, kind) else None

    def entry(self, placeholder: E, source: SourceValue) -> E:
        """The library's entry of that name; failing that, `stand_in` joins the library."""
        if found := self.find(type(placeholder), placeholder.name):
            return found
        similar = suggestion(
            placeholder.name, (each.name for each in self.campaign.entries(type(placeholder)))
        )
        why = "The library lacks it, so it is made from what the file says of it."
        return self._make(placeholder, source, why + similar)

    def item(self, line: LayoutLine, category: ItemCategory) -> Item:
        item = self.find(Item, line.name)
        if item is None:
            made = replace(new_item(line.name, category, line.figures), description=line.description)
            return self.entry(made, line.source)
        if line.description and line.description != item.description:
            self.messages.note(line.source.place, f"{item.name} keeps the library’s description.")
        if not (changed := differing(item, line.figures)):
            return item
        for number in count(1):
            name = f"{item.name} (variant{f' {number}' * (number > 1)})"
            variant = self.find(Item, name)
            if variant is None or not differing(variant, line.figures):
                break
        figures = ", ".join(name.replace("_", " ") for name in changed)
        why = f"A variant, because the file differs from the library’s {item.name} in {figures}."
        return variant or self._make(
            replace(with_figures(item, changed), name=name, origin=Origin.CAMPAIGN), line.source, why
        )

    def _make(self, entry: E, source: SourceValue, why: str) -> E:
        entry = replace(entry, id=free_id(self.campaign, entry.noun, entry.name))
        for problem in problems(self.campaign, entry):
            self.messages.problem(source.place, f"{entry.name}: {problem.message}")
        self.campaign = self.campaign.changed([entry])
        self.made[entry.id] = (entry, why)
        self._made_names |= names_of([entry])
        return entry
