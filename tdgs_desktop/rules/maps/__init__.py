"""Changes to a map: drawing, placing tokens, and fog."""
