"""Characters that travel: the plain layout, hand edits to it, and merging what two sides changed."""
