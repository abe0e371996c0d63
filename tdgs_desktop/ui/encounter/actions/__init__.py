"""The bar under the map: opening a fight, choosing an action and aiming it."""
