"""The GM's map, and the tools that work on it."""
