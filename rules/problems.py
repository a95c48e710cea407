"""What is wrong, as data. The application words it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Severity = Literal["error", "warning"]
Basis = Literal["book", "read", "house"]

# The problems that rest on our reading of the book, or on a house rule where it is silent.
_BASIS: dict[str, Basis] = {
    "athletics_renamed": "house",
    "channel_price": "house",
    "formation_no_effect": "read",
    "handicaps_over_limit": "house",
    "no_selling_back": "house",
    "slot_taken": "house",
    "too_few_pf_to_cast": "house",
    "too_few_pv": "house",
}


@dataclass(frozen=True)
class Problem:
    code: str
    figures: Mapping[str, object] = field(default_factory=dict)
    severity: Severity = "error"
    section: str = ""
    line: str = ""

    @property
    def basis(self) -> Basis:
        return _BASIS.get(self.code, "book")


class Refusal(Exception):
    """A rule forbids what was asked."""

    def __init__(self, code: str, **figures: object) -> None:
        super().__init__(code)
        self.problem = Problem(code, figures)


class BadInput(Refusal):
    """What was given is malformed or past a limit."""


class Conflict(Refusal):
    """The value has changed since the person who edits it last saw it."""
