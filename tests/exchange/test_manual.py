import re
from collections import Counter
from pathlib import Path

from tdgs_desktop.exchange.pack import starter_records

MANUAL = Path(__file__).parents[2] / "docs" / "files.md"


def test_the_examples_in_the_manual_import_as_they_stand(gm):
    examples = re.findall(r"(?s)```\w*\n(.*?)```", MANUAL.read_text(encoding="utf-8"))
    plan = gm.take(*examples)
    assert {"Odile Marsh", "Long Eye", "Hail of Stones", "House rules"} <= {x.title for x in plan.proposals}
    assert plan.notes == []


def test_the_manual_counts_the_starter_library_rightly():
    text = " ".join(MANUAL.with_name("content.md").read_text(encoding="utf-8").split())
    counts = Counter(getattr(each, "noun", "creature") for each in starter_records())
    stated = (
        "{ability} abilities, {item} items, {race} races, {class} classes, {condition} conditions, "
        "{creature} creatures and {roll table} roll tables"
    )
    assert stated.format_map(counts) in text
