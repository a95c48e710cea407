"""The rules that a table may set for itself, with their defaults."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.character.build import Mode
from rules.kits.names import Names
from rules.kits.skills import SKILLS

BUDGETS: dict[Mode, int] = {"normal": 100, "muscle": 150, "heroique": 200}
MASTER_LEVEL = 6


@dataclass(frozen=True)
class Ruleset:
    budgets: Mapping[Mode, int] = field(default_factory=lambda: BUDGETS)
    level_cap: int = MASTER_LEVEL
    handicap_percent: int = 10
    skills: Mapping[str, Names] = field(default_factory=lambda: SKILLS)


STANDARD = Ruleset()
