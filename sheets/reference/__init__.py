"""The GM's screen and the odds: what one would otherwise open the rulebook for."""
