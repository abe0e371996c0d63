"""Dice expressions, and the one door through which every roll comes."""
