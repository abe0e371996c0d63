"""The look of a map that was drawn here: floors, the rock around them, and heavy walls."""
