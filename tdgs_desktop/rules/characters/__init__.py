"""Changes to one character: health, conditions, equipment, abilities and advancement."""
