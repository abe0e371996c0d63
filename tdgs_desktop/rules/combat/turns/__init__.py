"""Playing a round: the order, declaring actions, reacting, and ending turns."""
