"""What the pages of a character post."""
