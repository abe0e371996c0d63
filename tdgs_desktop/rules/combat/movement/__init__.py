"""Routes, walking, hazards and forced movement."""
