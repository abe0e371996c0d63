"""Parts that several pages use, and that know of the open campaign."""
