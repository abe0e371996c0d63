"""What the player screen shows. Nothing here tells of anyone whom `players_view` leaves out."""
