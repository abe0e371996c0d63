"""The campaign file. This is the only code that knows SQL."""
