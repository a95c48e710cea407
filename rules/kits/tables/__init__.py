"""The figures of the rulebooks' tables, each with what it stands for in French and in English."""

from typing import NamedTuple

from rules.kits.names import Names


class Grade(NamedTuple):
    value: int
    names: Names


Scale = tuple[Grade, ...]


def scale(*grades: tuple[int, str, str]) -> Scale:
    return tuple(Grade(value, Names(fr, en)) for value, fr, en in grades)
