"""Every field and word that a campaign can hold. `python -m tests.formats.shape` prints them."""

from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Annotated, Literal, get_args, get_origin, get_type_hints

from tdgs_desktop.rules.model.events import TextEvent
from tdgs_desktop.storage import rows


def stored_shape():
    lines, seen = set(), set()

    def spelt(hint):
        origin, parts = get_origin(hint), get_args(hint)
        if origin is Annotated:
            return spelt(parts[0])
        if origin is Literal:
            return repr(parts[0])
        if origin in (tuple, dict):
            return f"{origin.__name__}[{', '.join(map(spelt, parts))}]"
        if origin:
            return " | ".join(map(spelt, parts))
        if hint not in seen:
            seen.add(hint)
            if is_dataclass(hint):
                hints = get_type_hints(hint)
                lines.update([f"{hint.__name__}.{x.name}: {spelt(hints[x.name])}" for x in fields(hint)])
            elif isinstance(hint, type) and issubclass(hint, Enum):
                lines.update(f"{hint.__name__} = {each.value}" for each in hint)
        return getattr(hint, "__name__", "...")

    for kind in (TextEvent, *rows.RECORD_KINDS):
        spelt(kind)
    return sorted(lines)


if __name__ == "__main__":
    print(*stored_shape(), sep="\n")
