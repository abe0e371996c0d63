"""The character sheet and its tabs."""
