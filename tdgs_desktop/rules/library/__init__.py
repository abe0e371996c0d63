"""What a GM writes: abilities, items, races, classes and conditions, built from typed effects."""
