import re
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "files.md"


def test_the_examples_in_the_manual_import_as_they_stand(gm):
    examples = re.findall(r"(?s)```\w*\n(.*?)```", MANUAL.read_text(encoding="utf-8"))
    plan = gm.take(*examples)
    assert {"Odile Marsh", "Long Eye", "Hail of Stones", "House rules"} <= {x.title for x in plan.proposals}
    assert plan.notes == []
