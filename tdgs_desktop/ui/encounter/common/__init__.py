"""What the parts of the Encounter page share."""
