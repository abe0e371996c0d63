"""Geometry, in whole squares. x runs east and y runs south."""
