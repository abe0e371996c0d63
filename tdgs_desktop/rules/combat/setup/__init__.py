"""Before and after a fight: encounters, their combatants, XP, and the GM's rulings."""
