"""The turn structures, and what an action costs. No other code asks which structure is in use."""
