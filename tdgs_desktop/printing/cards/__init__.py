"""Cards to cut out: what they say, their pictures, and their pages."""
