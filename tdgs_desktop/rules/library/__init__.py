"""Changes to the library."""
