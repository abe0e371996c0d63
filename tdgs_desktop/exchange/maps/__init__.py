"""Maps from outside: a picture, or a Universal VTT file."""
