"""The SQLModel tables, and records and log lines as their rows."""
