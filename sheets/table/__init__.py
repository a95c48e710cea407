"""Playing: the live sheet, the shared table, and the tools that make moves on them."""
