"""Files that come in from outside."""
