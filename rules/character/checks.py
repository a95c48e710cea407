"""What is wrong with a sheet, judged on what it is and never on how it got there."""

from collections.abc import Iterator

from rules.character.build import ATHLETICS, Build
from rules.character.figures import Figures, slot_rivals
from rules.character.prices import handicap_limit, levelled_lines
from rules.character.ruleset import MASTER_LEVEL, Ruleset
from rules.character.sheet import Sheet
from rules.dice.odds import rerolled_faces
from rules.kits.presets import CHANNEL_PRICE, names_athletics
from rules.kits.skills import nearest_skill, skill_named
from rules.problems import Problem
from rules.text import fold

MINIMUM_PV = 2
COMFORTABLE_PV = 7


def problems(sheet: Sheet, figures: Figures, ruleset: Ruleset) -> list[Problem]:
    """Errors, which make the sheet illegal, then warnings."""
    build = sheet.build
    found = [
        *_budget(build, figures, ruleset),
        *_levels(build, ruleset),
        *_original_skills(build),
        *_formations(build),
        *_traits(build, figures),
        *_reserves(figures),
        *_armour(sheet, figures),
        *_identity(sheet),
    ]
    return sorted(found, key=lambda p: (p.severity, p.code, p.section, str(p.figures)))


def errors(found: list[Problem]) -> list[Problem]:
    return [problem for problem in found if problem.severity == "error"]


def _budget(build: Build, figures: Figures, ruleset: Ruleset) -> Iterator[Problem]:
    balance = figures.balance
    if balance.left < 0:
        over = {"missing": -balance.left, "budget": balance.budget}
        yield Problem("over_budget", over, section="skills")
    if balance.handicaps > (limit := handicap_limit(build, ruleset)):
        excess = {"total": balance.handicaps, "limit": limit, "percent": ruleset.handicap_percent}
        yield Problem("handicaps_over_limit", excess, section="traits")


def _levels(build: Build, ruleset: Ruleset) -> Iterator[Problem]:
    seen = set()
    for section, line in levelled_lines(build):
        line_id, named = getattr(line, "id", ""), {"name": line.name}
        if line.level > ruleset.level_cap:
            capped = {**named, "cap": ruleset.level_cap}
            yield Problem("level_over_cap", capped, "error", section, line_id)
        elif line.level == MASTER_LEVEL:
            yield Problem("master_level", named, "warning", section, line_id)
        if line.level and not line.name:
            yield Problem("unnamed_line", {"section": section}, "warning", section, line_id)
        key = (section, fold(line.name))
        if line.name and key in seen:
            yield Problem("duplicate_name", named, "warning", section, line_id)
        seen.add(key)


def _original_skills(build: Build) -> Iterator[Problem]:
    for line in build.original_skills:
        named = {"name": line.name}
        if skill_named(line.name):
            yield Problem("already_listed", named, "error", "original_skills", line.id)
        elif not line.justification:
            if meant := nearest_skill(line.name):
                guess = {**named, "skill": meant}
                yield Problem("mistyped_skill", guess, "error", "original_skills", line.id)
            else:
                yield Problem("unjustified_skill", named, "error", "original_skills", line.id)


def _formations(build: Build) -> Iterator[Problem]:
    for line in build.formations:
        if line.id == ATHLETICS:
            continue
        named = {"name": line.name}
        if names_athletics(line.name):
            yield Problem("athletics_renamed", named, "warning", "formations", line.id)
        if not rerolled_faces(line.level):
            yield Problem("formation_no_effect", named, "warning", "formations", line.id)
        elif not line.skills:
            yield Problem("formation_no_skill", named, "warning", "formations", line.id)


def _traits(build: Build, figures: Figures) -> Iterator[Problem]:
    channelling = [trait for trait in build.traits if trait.channels]
    for trait in channelling:
        if trait.pp != CHANNEL_PRICE:
            priced = {"name": trait.name, "price": CHANNEL_PRICE}
            yield Problem("channel_price", priced, "error", "traits", trait.id)
    if figures.pf.level and not channelling:
        yield Problem("cannot_channel", {"skill": figures.pf.skill}, "warning", "traits")


def _reserves(figures: Figures) -> Iterator[Problem]:
    for points in (figures.pv, figures.pf):
        about = {"reserve": points.name, "skill": points.skill, "level": points.level}
        if points.to_roll:
            yield Problem("dice_missing", {**about, "count": points.to_roll}, section=points.name)
        elif (count := len(points.reserve.dice)) > points.level:
            yield Problem("dice_too_many", {**about, "count": count}, section=points.name)
    if figures.pv.to_roll:
        return
    if figures.pv.total < MINIMUM_PV:
        yield Problem("too_few_pv", {"minimum": MINIMUM_PV}, section="pv")
    elif figures.pv.total < COMFORTABLE_PV:
        yield Problem("low_pv", {"pv": figures.pv.total}, "warning", "pv")


def _armour(sheet: Sheet, figures: Figures) -> Iterator[Problem]:
    for piece in figures.worn:
        for rival in slot_rivals(sheet.dossier, piece):
            pair = {"name": rival.name, "other": piece.name}
            yield Problem("slot_taken", pair, "error", "armour", rival.id)


def _identity(sheet: Sheet) -> Iterator[Problem]:
    if not sheet.dossier.identity.name:
        yield Problem("no_name", severity="warning", section="identity")
    race = sheet.build.race
    if race.movement != Build().race.movement:
        claim = {"name": race.name, "movement": race.movement}
        yield Problem("race_claimed", claim, "warning", "identity")
