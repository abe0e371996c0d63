"""Works the real widgets with clicks and keys. Tests find controls by their accessible names."""
