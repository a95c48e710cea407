"""PV and PF: one die per level of a skill, rolled once and kept."""

from dataclasses import dataclass
from typing import Literal

from rules.character.build import Build, Die, Reserve
from rules.character.sheet import Sheet
from rules.kits.skills import ESP, MAGIC, SPORTS
from rules.problems import BadInput, Refusal

ReserveName = Literal["pv", "pf"]

GOVERNING_SKILLS: dict[ReserveName, tuple[str, ...]] = {"pv": (SPORTS,), "pf": (MAGIC, ESP)}
POINTS_PER_LINE = 6


@dataclass(frozen=True)
class Points:
    """Base PV or PF, with what they are made of."""

    name: ReserveName
    skill: str
    level: int
    reserve: Reserve

    @property
    def rolled(self) -> int:
        return sum(die.face for die in self.reserve.dice)

    @property
    def total(self) -> int:
        return self.rolled + self.reserve.bought

    @property
    def rows(self) -> list[int]:
        """The points on each Ligne de Vie or de Flux."""
        return [min(POINTS_PER_LINE, left) for left in range(self.total, 0, -POINTS_PER_LINE)]

    @property
    def lines(self) -> int:
        return len(self.rows)

    @property
    def to_roll(self) -> int:
        return max(0, self.level - len(self.reserve.dice))

    @property
    def declared(self) -> bool:
        return any(die.declared for die in self.reserve.dice)


def points(build: Build, name: ReserveName) -> Points:
    skill = max(GOVERNING_SKILLS[name], key=build.skill_level)
    return Points(name, skill, build.skill_level(skill), getattr(build, name))


def add_dice(sheet: Sheet, name: ReserveName, dice: tuple[Die, ...]) -> Sheet:
    current = points(sheet.build, name)
    if not current.to_roll:
        raise Refusal("nothing_to_roll", reserve=name)
    if len(dice) != current.to_roll:
        raise BadInput("wrong_dice_count", count=current.to_roll)
    return sheet.amend(name, dice=current.reserve.dice + dice, locked=True)


def settle_dice(before: Sheet, after: Sheet) -> Sheet:
    """Follow a change of level: set aside the dice above it, bring back those under it."""
    for name in GOVERNING_SKILLS:
        old, new = points(before.build, name), points(after.build, name)
        reserve = new.reserve
        if new.level == old.level and reserve.locked == old.reserve.locked:
            continue
        if reserve.locked and new.level < min(old.level, len(reserve.dice)):
            raise Refusal("dice_locked", reserve=name, skill=old.skill, level=len(reserve.dice))
        kept = reserve.dice + reserve.spare
        after = after.amend(name, dice=kept[: new.level], spare=kept[new.level :])
    return after
