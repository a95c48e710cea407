"""A character: its choices, their prices, what follows from them, and how they change."""
