"""A user’s data going in and out: import, export, and leaving for good."""
