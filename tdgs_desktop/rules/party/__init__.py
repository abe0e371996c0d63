"""The party between encounters, and the campaign's journal and settings."""
