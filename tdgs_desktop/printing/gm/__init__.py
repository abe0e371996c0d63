"""What the GM prints: creature blocks, the party’s overview and an encounter’s kit."""
