"""What is derived from a character: abilities held, effective stats, defences and prerequisites."""
