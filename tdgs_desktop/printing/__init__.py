"""Sheets as PDF and as plain text."""
