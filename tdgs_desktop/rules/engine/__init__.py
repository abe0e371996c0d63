"""The draft that rules change, and the base class of commands."""
