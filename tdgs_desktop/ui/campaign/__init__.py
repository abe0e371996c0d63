"""The Campaign page: the party at a glance, the journal, the stash and the settings."""
