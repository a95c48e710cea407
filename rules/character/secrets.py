"""What of a sheet is for its owner and GM alone, and what of it goes on paper."""

from rules.character.build import Build, Reserve
from rules.character.career import Award, Career
from rules.character.figures import figures
from rules.character.ruleset import Ruleset
from rules.character.sheet import Sheet

SECRET_SECTIONS = ("traits", "influences", "memos")


def has_secrets(sheet: Sheet) -> bool:
    return bool(_secret_lines(sheet))


def _secret_lines(sheet: Sheet) -> set[tuple[str, str]]:
    lines = ((section, line) for section in SECRET_SECTIONS for line in sheet.lines(section))
    return {(section, line.id) for section, line in lines if getattr(line, "secret", False)}


def without_secrets(sheet: Sheet) -> Sheet:
    """From the approved build and the wish list too."""
    hidden = _secret_lines(sheet)

    def told(build: Build) -> Build:
        return build.but(
            traits=tuple(t for t in build.traits if ("traits", t.id) not in hidden),
            influences=tuple(i for i in build.influences if ("influences", i.id) not in hidden),
        )

    memos = tuple(memo for memo in sheet.dossier.memos if not memo.secret)
    sealed = sheet.career.sealed
    sheet = sheet.but(build=told(sheet.build), dossier=sheet.dossier.but(memos=memos, wishes=()))
    return sheet.with_career(sealed=sealed and told(sealed))


def as_printed(sheet: Sheet, ruleset: Ruleset) -> Sheet:
    """Paper has totals: no scenario, no wish list, and no die that was set aside."""
    shown, career = figures(sheet, ruleset), sheet.career
    earned = Award(
        id="earned",
        pp=shown.balance.awarded,
        renom=shown.renom.total - shown.renom.start,
        destin=shown.destin.total - shown.destin.start,
        claimed=True,
    )
    for name, points in (("pv", shown.pv), ("pf", shown.pf)):
        dice, bought = points.reserve.dice, points.reserve.bought
        sheet = sheet.replace(name, Reserve(dice=dice, locked=bool(dice), bought=bought))
    summed = Career(
        awards=(earned,) if earned.pp or earned.renom or earned.destin else (),
        waived=career.waived,
        sealed=career.sealed and sheet.build,
        terms=career.terms,
        accepted=career.accepted,
        fate=career.fate,
    )
    return sheet.replace("wishes", ()).but(career=summed)
