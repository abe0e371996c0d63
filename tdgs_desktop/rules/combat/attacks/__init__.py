"""Resolving an action: rolls, damage, areas, scatter, splash and bombs."""
