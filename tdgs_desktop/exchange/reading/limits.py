"""How much an import will read. docs/files.md states each figure."""

MEGABYTE = 1024 * 1024
MAX_FILE = 64 * MEGABYTE  # Maps have their own, larger limit.
MAX_UNPACKED = 100 * MEGABYTE
MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_LINES = 500_000
MAX_VALUES = 1_000_000
MAX_NESTING = 32
MAX_TEXT = 1_000_000
MAX_NUMBER = 1_000_000_000


TOO_MANY_ROWS = f"It has more than {MAX_ROWS:,} rows. Split it into smaller files."
TOO_MANY_COLUMNS = f"It has more than {MAX_COLUMNS} columns."
