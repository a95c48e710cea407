"""What the pages of a campaign post."""
