"""The prerequisite map."""
