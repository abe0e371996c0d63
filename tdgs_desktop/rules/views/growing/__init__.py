"""What a sheet shows before XP or coin is spent."""
