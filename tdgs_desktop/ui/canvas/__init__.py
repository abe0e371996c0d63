"""Draws a map and its tokens, for the GM and for the players."""
