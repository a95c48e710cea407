"""What the book lists: skills, armour, weapons."""
