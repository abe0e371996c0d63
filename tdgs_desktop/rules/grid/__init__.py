"""Geometry: areas, lines of sight, paths, scatter and splash."""
