"""The JSON Schema of a content pack. Run this module to write docs/pack.schema.json again."""

import json
from dataclasses import make_dataclass
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from tdgs_desktop.exchange.pack import HOUSE_RULES, SECTIONS
from tdgs_desktop.file_format import FORMAT_VERSION
from tdgs_desktop.rules.model.campaign import Settings
from tdgs_desktop.rules.model.entity import Entity


def pack_schema() -> dict[str, Any]:
    sections: dict[str, Any] = {**SECTIONS, "creatures": Entity}
    pack = make_dataclass(
        "Pack",
        [
            ("format_version", Annotated[int, Field(ge=1, le=FORMAT_VERSION)]),
            ("name", str),
            ("description", str),
            ("house_rules", Settings),
            *((section, list[kind]) for section, kind in sections.items()),  # type: ignore[valid-type]
            ("pictures", dict[str, str]),
        ],
    )
    schema = TypeAdapter(pack).json_schema()
    parts = schema.pop("$defs")
    rules = parts["Settings"]["properties"]
    parts["Settings"]["properties"] = {rule: rules[rule] for rule in HOUSE_RULES}
    parts["Entity"]["properties"]["type"]["default"] = "Creature"
    parts["Entity"]["properties"]["roster"]["default"] = "creature"
    for part in (schema, *parts.values()):
        _loosen_for_hand_writing(part)
    schema["properties"] = {"$schema": {"type": "string"}, **schema["properties"]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": "TDGS Desktop content pack",
        "description": "An id may be left out, and a reference to an entry may be its id or its name.",
        "required": ["format_version"],
        "$defs": parts,
    }


def _loosen_for_hand_writing(part: dict[str, Any]) -> None:
    part.pop("description", None)  # These are comments on the code.
    if properties := part.get("properties"):
        needed = [name for name in part.pop("required", ()) if name != "id"]
        needed += ["kind"] * ("const" in properties.get("kind", {}))
        part |= {"additionalProperties": False} | ({"required": needed} if needed else {})
        for each in properties.values():
            each.pop("title", None)


if __name__ == "__main__":
    print(json.dumps(pack_schema(), indent=1))
