"""Which abilities an entity has, and how it gains more (Document 7)."""
