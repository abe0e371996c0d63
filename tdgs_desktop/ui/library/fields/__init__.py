"""What each editor asks for, and when."""
