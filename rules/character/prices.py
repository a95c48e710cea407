"""What choices cost, in PP."""

from dataclasses import dataclass

from rules.character.build import Basics, Build, LevelledLine, Reserve, Trait, TraitKind, Vocation
from rules.character.ruleset import Ruleset
from rules.character.sheet import Sheet
from rules.values import Value

MULTIPLIERS = {"vocation": 6, "formations": 3, "skills": 1, "original_skills": 1, "influences": 1}
UNIT_PRICES = {"pv": 3, "pf": 3, "pr": 1}


def level_price(section: str, level: int, start: int = 0) -> int:
    """The price of going from level `start` to `level`; negative on the way down."""
    return MULTIPLIERS[section] * (level * (level + 1) - start * (start + 1)) // 2


def record_price(section: str, record: Value) -> int:
    if isinstance(record, Trait):
        return record.pp if record.kind == "avantage" else -record.pp
    if isinstance(record, Reserve):
        return record.bought * UNIT_PRICES[section]
    if isinstance(record, Basics):
        return record.pr * UNIT_PRICES["pr"]
    return level_price(section, record.level) if isinstance(record, Vocation | LevelledLine) else 0


def level_of(build: Build, section: str, line_id: str) -> int:
    if section == "vocation":
        return build.vocation.level
    return next((line.level for line in getattr(build, section) if line.id == line_id), 0)


def levelled_lines(build: Build) -> list[tuple[str, Vocation | LevelledLine]]:
    lists = (section for section in MULTIPLIERS if section != "vocation")
    return [
        ("vocation", build.vocation),
        *((section, line) for section in lists for line in getattr(build, section)),
    ]


@dataclass(frozen=True)
class Balance:
    budget: int
    awarded: int
    vocation: int
    formations: int
    skills: int
    influences: int
    pv: int
    pf: int
    pr: int
    avantages: int
    handicaps: int
    waived: int

    @property
    def purchases(self) -> int:
        levels = self.vocation + self.formations + self.skills + self.influences
        return levels + self.pv + self.pf + self.pr + self.avantages

    @property
    def spent(self) -> int:
        return self.purchases - self.handicaps - self.waived

    @property
    def earned(self) -> int:
        return self.budget + self.awarded

    @property
    def left(self) -> int:
        return self.earned - self.spent


def balance(sheet: Sheet, ruleset: Ruleset) -> Balance:
    build, levels = sheet.build, dict.fromkeys(MULTIPLIERS, 0)
    for section, line in levelled_lines(build):
        levels[section] += level_price(section, line.level)
    return Balance(
        budget=ruleset.terms(sheet).budget,
        awarded=sum(award.pp for award in sheet.career.awards),
        vocation=levels["vocation"],
        formations=levels["formations"],
        skills=levels["skills"] + levels["original_skills"],
        influences=levels["influences"],
        pv=record_price("pv", build.pv),
        pf=record_price("pf", build.pf),
        pr=record_price("basics", build.basics),
        avantages=traits_worth(build, "avantage"),
        handicaps=traits_worth(build, "handicap"),
        waived=sheet.career.waived,
    )


def handicap_limit(sheet: Sheet, ruleset: Ruleset) -> int:
    return ruleset.terms(sheet).budget * ruleset.options.handicap_percent // 100


def traits_worth(build: Build, kind: TraitKind) -> int:
    return sum(trait.pp for trait in build.traits if trait.kind == kind)
