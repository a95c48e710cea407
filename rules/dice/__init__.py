"""Tests: their notation, their exact odds, and rolling them with dice that are passed in."""
