"""Storage and its constraints. The game's rules are not here."""

from sheets.models.character import Character, Portrait
from sheets.models.journal import Entry
from sheets.models.throttle import Throttle
from sheets.models.user import User

__all__ = ["Character", "Entry", "Portrait", "Throttle", "User"]
