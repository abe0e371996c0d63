"""What is derived from an encounter: who stands where, who sees whom, range and cover."""
