"""A Django app that the measured server also runs: the floor, and the data to measure with."""
