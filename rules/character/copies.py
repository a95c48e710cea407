"""New drafts made from an existing sheet."""

from rules.character.build import Die, Reserve
from rules.character.reserves import GOVERNING_SKILLS, points
from rules.character.sheet import Sheet


def as_copy(sheet: Sheet) -> Sheet:
    """The same choices and the same dice, which nobody saw rolled for this character."""
    for name in GOVERNING_SKILLS:
        reserve = points(sheet.build, name).reserve
        sheet = sheet.amend(name, dice=_declared(reserve.dice), spare=_declared(reserve.spare))
    return sheet.amend("basics", finished=False)


def as_template(sheet: Sheet) -> Sheet:
    """The same choices, with the dice still to roll."""
    for name in GOVERNING_SKILLS:
        sheet = sheet.replace(name, Reserve(bought=points(sheet.build, name).reserve.bought))
    return sheet.amend("basics", finished=False)


def _declared(dice: tuple[Die, ...]) -> tuple[Die, ...]:
    return tuple(Die(face=die.face, declared=True) for die in dice)
