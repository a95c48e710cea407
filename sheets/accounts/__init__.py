"""Visitors, accounts and logging in."""
