"""6FACES as pure Python: no Django, no clock, no I/O. Dice are passed in."""
