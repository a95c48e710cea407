"""What a world does to a sheet: entries picked from its catalogue, and its names for skills."""

from rules.character.build import Build, Race
from rules.character.editing import closure
from rules.character.ruleset import Ruleset
from rules.character.sheet import LINE_TYPES, Sheet
from rules.kits.catalogue import Entry, RaceEntry
from rules.kits.skills import SKILLS, skill_named
from rules.problems import Refusal
from rules.text import fold


def skill_called(name: str, ruleset: Ruleset) -> str | None:
    """By the world's name for it, or else by the book's."""
    own = (skill for skill, names in ruleset.skills.items() if fold(names.fr) == fold(name))
    return next(own, None) or skill_named(name)


def line_values(section: str, entry: Entry, ruleset: Ruleset) -> dict[str, object]:
    """For a new line of the sheet. A skill that this table does not have is left out."""
    fields = LINE_TYPES[section].model_fields
    values = {key: value for key, value in entry if key in fields and value is not None}
    if "skills" in values:
        skills = (skill_called(name, ruleset) for name in values["skills"])
        values["skills"] = tuple(dict.fromkeys(filter(None, skills)))
    if values.get("skill"):
        values["skill"] = skill_called(values["skill"], ruleset) or ""
    return values


def may_choose_race(sheet: Sheet, ruleset: Ruleset) -> bool:
    return sheet.career.sealed is None and closure(sheet, "race", "name", ruleset) is None


def choose_race(sheet: Sheet, race: RaceEntry, ruleset: Ruleset) -> Sheet:
    """From the world's list, during creation. Any other race is the GM's to grant."""
    if not may_choose_race(sheet, ruleset):
        raise Refusal("granted_by_gm")
    return sheet.replace("race", Race(name=race.name, movement=race.movement))


def with_skill_names(sheet: Sheet, ruleset: Ruleset) -> Sheet:
    """A line carries its name, so that journals and files tell it as the table knew it."""
    names = {skill: SKILLS[skill].fr for skill in SKILLS}
    names |= {line.id: line.name for line in ruleset.options.renamed_skills}

    def renamed(build: Build) -> Build:
        return build.but(skills=tuple(s.but(name=names.get(s.id, s.name)) for s in build.skills))

    sealed = sheet.career.sealed
    return sheet.but(build=renamed(sheet.build)).with_career(sealed=sealed and renamed(sealed))
