"""The map: it draws what the rules work out, and turns gestures into squares."""
