"""The Encounter page."""
