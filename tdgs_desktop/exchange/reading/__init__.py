"""From the bytes of a file, as people save them, to values that know where they came from."""
