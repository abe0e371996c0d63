"""Making a new character (Document 13)."""
