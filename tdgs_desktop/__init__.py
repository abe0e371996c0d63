"""Offline character sheets and encounters for the Tactical Dice Game System."""

__version__ = "0.1.0"
