"""Offline character sheets and encounters for the Tactical Dice Game System."""

__version__ = "0.2.0"
