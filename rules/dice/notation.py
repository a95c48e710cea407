"""The book's way of writing a test, and dice read out from a table."""

import re

from rules import limits
from rules.dice.free_die import DiceCode
from rules.dice.odds import DiceTest
from rules.problems import BadInput

_TEST = re.compile(
    r"\s*([0-9]{1,9})\s*d\s*6?\s*/\s*([0-9]{1,9})\s*(?::\s*([0-9]{1,9})\s*)?", re.IGNORECASE
)
_CODE = re.compile(r"([0-9]{1,9}) ?d6?(?: ?([+−-]) ?([0-9]{1,3}))?", re.IGNORECASE)
_FACES = re.compile(r"[1-6\s,;+./-]*")


def parse_test(notation: str, relance: int = 0) -> DiceTest:
    """Read "5d6/4:3". The Qualité is 1 when it is left out."""
    match = _TEST.fullmatch(" ".join(notation.split()))
    if not match:
        raise BadInput("bad_notation")
    dice, condition, quality = int(match[1]), int(match[2]), int(match[3] or 1)
    if dice > limits.DICE:
        raise BadInput("too_many_dice", limit=limits.DICE)
    if not 1 <= condition <= 6:
        raise BadInput("bad_condition")
    if quality < 1:
        raise BadInput("bad_quality")
    if not 0 <= relance <= limits.DICE:
        raise BadInput("bad_relance", limit=limits.DICE)
    return DiceTest(dice, condition, quality, relance)


def parse_code(notation: str) -> DiceCode:
    """Read Tecumah Gulch's "4D" or "3D+2"."""
    match = _CODE.fullmatch(" ".join(notation.split()))
    if not match or not 1 <= int(match[1]) <= limits.DICE:
        raise BadInput("bad_code", limit=limits.DICE)
    pips = int(match[3] or 0)
    return DiceCode(int(match[1]), pips if match[2] == "+" else -pips)


def parse_faces(typed: str) -> tuple[int, ...]:
    """Read "6 1 5", "6, 1, 5" or "615"."""
    if not _FACES.fullmatch(typed):
        raise BadInput("bad_faces")
    return tuple(int(char) for char in typed if char.isdigit())
