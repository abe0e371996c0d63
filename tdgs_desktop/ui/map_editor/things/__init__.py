"""The tool, menu and cards for rooms, locked and secret doors, traps and containers."""
