"""How far away a wished-for level is. A wish spends nothing."""

from dataclasses import dataclass

from rules.character.dossier import Wish
from rules.character.prices import balance, level_of, level_price
from rules.character.progression import allowance_obstacle, needs_master
from rules.character.ruleset import Ruleset
from rules.character.sheet import Sheet


@dataclass(frozen=True)
class Distance:
    price: int
    missing_pp: int
    # Still to play: one for each level, and more if the PP come slower at the pace so far.
    scenarios: int
    needs_master: bool


def distance(sheet: Sheet, wish: Wish, ruleset: Ruleset) -> Distance:
    level = level_of(sheet.build, wish.section, wish.line)
    if level >= wish.goal:
        return Distance(0, 0, 0, False)
    price = level_price(wish.section, wish.goal, start=level)
    left = balance(sheet, ruleset).left
    can_raise_now = (
        allowance_obstacle(sheet, wish.section, wish.line, ruleset) is None
        and level_price(wish.section, level + 1, start=level) <= left
    )
    missing, scenarios = max(price - left, 0), wish.goal - level - can_raise_now
    played = sheet.career.scenarios
    if (earned := sum(award.pp for award in played)) > 0:
        scenarios = max(scenarios, -(-missing * len(played) // earned))
    return Distance(
        price, missing, scenarios, needs_master(sheet, wish.section, wish.line, wish.goal)
    )
