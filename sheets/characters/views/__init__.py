"""The screens for characters."""
