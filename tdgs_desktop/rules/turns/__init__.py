"""Rounds and turns. Nothing outside this package asks which turn structure is in use."""
