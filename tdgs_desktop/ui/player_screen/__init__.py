"""A second window, for a TV or projector. It draws only what `players_view` gives it."""
