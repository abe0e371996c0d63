"""Pictures inside JSON: base64, under the id that a record points at."""

import hashlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable
from dataclasses import replace

from tdgs_desktop.exchange.maps.pictures import picture_size
from tdgs_desktop.exchange.reading.source_value import Fields, SourceValue
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model.entity import Entity

Pictures = Callable[[Id], bytes | None]


def picture_id(data: bytes) -> Id:
    """The id that a campaign gives to these bytes."""
    return hashlib.sha256(data).hexdigest()


def portraits_json(entities: Iterable[Entity], pictures: Pictures | None) -> dict[Id, str]:
    ids = (entity.portrait_id for entity in entities if entity.portrait_id)
    return {id: b64encode(data).decode() for id in ids if pictures and (data := pictures(id))}


def read_pictures(source: SourceValue) -> dict[Id, bytes]:
    Fields(source)
    named = source.value.items() if isinstance(source.value, dict) else ()
    return {id: data for id, each in named if (data := each.read(_decoded, None))}


def with_portrait(
    entity: Entity, source: SourceValue, found: dict[Id, bytes], kept: dict[Id, bytes]
) -> Entity:
    """Moves the entity's portrait from the pictures `found` in its file to those `kept`."""
    if entity.portrait_id is None:
        return entity
    data = found.get(entity.portrait_id)
    if data is None:
        source.note(f"The file lacks {entity.name}’s portrait.")
        return replace(entity, portrait_id=None)
    kept[picture_id(data)] = data
    return replace(entity, portrait_id=picture_id(data))


def _decoded(value: object) -> bytes:
    try:
        data = b64decode("".join(str(value).split()), validate=True)
    except ValueError:
        raise Refusal("This picture is not valid base64.") from None
    picture_size(data)
    return data
