"""Abilities, creatures and items as CSV, TSV and xlsx."""
