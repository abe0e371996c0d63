"""Abilities in the fields of Document 7's templates, whether typed as text or as a row of a table."""
