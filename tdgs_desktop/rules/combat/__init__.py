"""Encounters: who is in them, what they do, and what comes of it."""
