"""What the player screen shows besides `players_view`. It holds nobody whom that leaves out."""
