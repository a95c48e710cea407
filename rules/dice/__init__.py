"""Tests: their notation and their exact odds."""
