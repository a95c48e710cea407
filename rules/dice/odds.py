"""Exact odds of a 6FACES test."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb


@dataclass(frozen=True)
class DiceTest:
    """`dice`d6/`condition`:`quality`, with the Relance of a Formation of level `relance`."""

    dice: int
    condition: int
    quality: int = 1
    relance: int = 0


@dataclass(frozen=True)
class Odds:
    success: Fraction
    fumble: Fraction


def rerolled_faces(relance: int, condition: int = 6) -> range:
    """The faces that a Relance throws again: those that fail and show less than its level."""
    return range(1, min(relance, condition))


def odds(test: DiceTest) -> Odds:
    if test.dice <= 0:
        return Odds(success=Fraction(0), fumble=Fraction(0))
    rerolled = Fraction(len(rerolled_faces(test.relance, test.condition)), 6)
    hit = Fraction(7 - test.condition, 6) * (1 + rerolled)
    ends_on_one = rerolled / 6 if rerolled else Fraction(1, 6)
    fumble = ends_on_one**test.dice
    success = sum(
        (
            comb(test.dice, hits) * hit**hits * (1 - hit) ** (test.dice - hits)
            for hits in range(test.quality, test.dice + 1)
        ),
        Fraction(0),
    )
    # At Condition 1 every die counts, yet a Maladresse still fails.
    if test.condition == 1 and success:
        success -= fumble
    return Odds(success, fumble)
