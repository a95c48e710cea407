"""What can be done to characters. Each function is one transaction."""
