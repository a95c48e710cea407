"""What choices cost, in PP."""

from dataclasses import dataclass

from rules.character.build import Build, LevelledLine, TraitKind, Vocation
from rules.character.ruleset import Ruleset

MULTIPLIERS = {"vocation": 6, "formations": 3, "skills": 1, "original_skills": 1, "influences": 1}
UNIT_PRICES = {"pv": 3, "pf": 3, "pr": 1}


def level_price(section: str, level: int, start: int = 0) -> int:
    """The price of going from level `start` to `level`; negative on the way down."""
    return MULTIPLIERS[section] * (level * (level + 1) - start * (start + 1)) // 2


def levelled_lines(build: Build) -> list[tuple[str, Vocation | LevelledLine]]:
    lists = (section for section in MULTIPLIERS if section != "vocation")
    return [
        ("vocation", build.vocation),
        *((section, line) for section in lists for line in getattr(build, section)),
    ]


@dataclass(frozen=True)
class Balance:
    budget: int
    vocation: int
    formations: int
    skills: int
    influences: int
    pv: int
    pf: int
    pr: int
    avantages: int
    handicaps: int

    @property
    def purchases(self) -> int:
        levels = self.vocation + self.formations + self.skills + self.influences
        return levels + self.pv + self.pf + self.pr + self.avantages

    @property
    def spent(self) -> int:
        return self.purchases - self.handicaps

    @property
    def left(self) -> int:
        return self.budget - self.spent


def balance(build: Build, ruleset: Ruleset) -> Balance:
    levels = dict.fromkeys(MULTIPLIERS, 0)
    for section, line in levelled_lines(build):
        levels[section] += level_price(section, line.level)
    return Balance(
        budget=ruleset.budgets[build.basics.mode],
        vocation=levels["vocation"],
        formations=levels["formations"],
        skills=levels["skills"] + levels["original_skills"],
        influences=levels["influences"],
        pv=build.pv.bought * UNIT_PRICES["pv"],
        pf=build.pf.bought * UNIT_PRICES["pf"],
        pr=build.basics.pr * UNIT_PRICES["pr"],
        avantages=_traits_worth(build, "avantage"),
        handicaps=_traits_worth(build, "handicap"),
    )


def handicap_limit(build: Build, ruleset: Ruleset) -> int:
    return ruleset.budgets[build.basics.mode] * ruleset.handicap_percent // 100


def _traits_worth(build: Build, kind: TraitKind) -> int:
    return sum(trait.pp for trait in build.traits if trait.kind == kind)
