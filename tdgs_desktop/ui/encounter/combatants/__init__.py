"""The turn order, and the GM's controls for those in it."""
