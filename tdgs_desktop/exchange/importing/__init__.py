"""From files to a plan: what an import would add, update and keep."""
