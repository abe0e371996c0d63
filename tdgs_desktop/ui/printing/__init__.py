"""The print dialog and its preview."""
