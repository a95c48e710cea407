"""Building, listing and keeping characters."""
