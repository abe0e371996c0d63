"""What a combatant can choose to do, and whether it may."""
