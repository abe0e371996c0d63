"""The rules of a fight, lowest first: costs, movement, attacks, actions, turns, setup."""
