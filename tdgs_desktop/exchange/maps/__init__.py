"""Maps from outside: a picture, or a Universal VTT file."""

from tdgs_desktop.exchange.maps.reading import MAP_ENDINGS, ImportedMap, looks_like_map, read_map

__all__ = ["MAP_ENDINGS", "ImportedMap", "looks_like_map", "read_map"]
