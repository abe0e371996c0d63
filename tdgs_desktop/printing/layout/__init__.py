"""Setting type and shapes on pages, in points. It knows nothing of the game.

A page is made of strips that are never cut, so each letter is drawn once, whole, on one page.
"""
