"""Every column, key and word that a campaign can hold. `python -m tests.formats.shape` records them."""

from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path
from types import NoneType
from typing import Annotated, Literal, get_args, get_origin, get_type_hints

from sqlmodel import SQLModel

from tdgs_desktop.file_format import FORMAT_VERSION
from tdgs_desktop.rules.model.events import EVENT_TYPES
from tdgs_desktop.storage.rows.mapping import KINDS

SHAPE_FILE = Path(__file__).parent / str(FORMAT_VERSION) / "shape.txt"


def stored_shape():
    """Lines that name no class: a record or a choice goes by the first path at which it is met."""
    lines, first_paths = [], {}

    def spelt(hint, path):
        origin, parts = get_origin(hint), get_args(hint)
        if origin is Annotated:
            return spelt(parts[0], path)
        if origin is Literal:
            return " | ".join(map(repr, parts))
        if origin in (tuple, dict):
            inner = (spelt(part, f"{path}.{number}") for number, part in enumerate(parts))
            return f"{origin.__name__}[{', '.join(inner)}]"
        if origin:
            tags = [getattr(part, "kind", "") for part in parts]
            return " | ".join(
                sorted(spelt(x, f"{path}/{tag}".rstrip("/")) for x, tag in zip(parts, tags, strict=True))
            )
        if not (is_dataclass(hint) or (isinstance(hint, type) and issubclass(hint, Enum))):
            return {NoneType: "null", ...: "..."}.get(hint) or hint.__name__
        if hint not in first_paths:
            first_paths[hint] = path
            if is_dataclass(hint):
                hints = get_type_hints(hint)
                for name in sorted(each.name for each in fields(hint)):
                    lines.append(f"{path}.{name}: {spelt(hints[name], f'{path}.{name}')}")
            else:
                lines.extend(f"{path} = {each.value}" for each in hint)
        return f"<{first_paths[hint]}>"

    for name, kind in sorted(KINDS.items()):
        spelt(kind.record, name)
    for name, event_type in sorted(EVENT_TYPES.items()):
        spelt(event_type, f"event/{name}")
    for name, table in SQLModel.metadata.tables.items():
        for column in table.c:
            keys = "".join(f" -> {key.target_fullname}" for key in column.foreign_keys)
            lines.append(
                f"column {name}.{column.name}: {column.type}{'' if column.nullable else ' NOT NULL'}{keys}"
            )
    return sorted(lines)


def values(tree, path=()):
    """Each value of some JSON by its path, so that a later format may add fields but lose or change none."""
    if isinstance(tree, dict | list):
        members = tree.items() if isinstance(tree, dict) else enumerate(tree)
        return {at: value for key, each in members for at, value in values(each, (*path, key)).items()}
    return {path: tree}


if __name__ == "__main__":
    SHAPE_FILE.write_text("\n".join(stored_shape()) + "\n", encoding="utf-8")
