"""Draws the sample campaign's pictures again. In packaging/: python -m sample_art [NAME ...]"""
