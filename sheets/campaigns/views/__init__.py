"""The screens for campaigns."""
