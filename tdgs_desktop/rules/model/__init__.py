"""Every stored record, and nothing that changes one."""
