"""The window: one folder for each page, with item models beside their views."""
