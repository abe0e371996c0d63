"""Playing an encounter out many times, through the same rules as the table."""
