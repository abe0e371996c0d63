"""Making a character: step by step, or copied from paper."""
