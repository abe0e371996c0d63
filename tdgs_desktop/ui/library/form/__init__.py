"""Forms over frozen dataclasses: a `Field` says what to ask, and a `Control` asks it."""
