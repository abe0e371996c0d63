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
