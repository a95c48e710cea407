"""The `scenarios` of a character file, whose lines go by name."""

from collections import Counter
from collections.abc import Sequence

from rules import limits
from rules.character.career import Award
from rules.character.prices import level_of, levelled_lines
from rules.character.progression import SKILL_SECTIONS
from rules.character.replay import Episode, replay
from rules.character.ruleset import STANDARD
from rules.character.sheet import Sheet
from rules.kits.skills import skill_named
from rules.problems import Problem
from rules.text import fold
from sheets.exchange.character_schema import Scenario
from sheets.exchange.documents import Unreadable

Place = tuple[str, str]


def with_career(sheet: Sheet, scenarios: Sequence[Scenario]) -> tuple[Sheet, list[Problem]]:
    if sum(len(scenario.raised) for scenario in scenarios) > limits.AWARDS:
        too_many = Problem("too_many_rows", {"limit": limits.AWARDS})
        raise Unreadable("file_bad_value", path="scenarios.raised", reason=too_many)
    lines = _Lines(sheet)
    episodes = []
    for number, scenario in enumerate(scenarios, 1):
        title = scenario.title or f"#{number}"
        award = Award(
            id=f"scenario_{number}",
            title=title,
            pp=scenario.pp,
            renom=scenario.renom,
            destin=scenario.destin,
            masters=tuple(
                line for name in scenario.masters for _, line in lines.skill(name, title)
            ),
            scenario=True,
            claimed=True,
        )
        raised = [place for name in scenario.raised for place in lines.raised(name, title)]
        episodes.append(Episode(award, raised))
    sheet, faults = replay(sheet, episodes, STANDARD)
    return sheet, [*lines.faults, *faults]


class _Lines:
    """Finds the line that a name stands for: one, or none and a fault."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.faults: list[Problem] = []
        self.times_raised: Counter[Place] = Counter()
        self.places: dict[str, list[Place]] = {}
        for section, line in levelled_lines(sheet.build):
            if section != "skills":
                self.places.setdefault(fold(line.name), []).append(
                    (section, getattr(line, "id", ""))
                )
        self.places.setdefault("vocation", [("vocation", "")])

    def skill(self, name: str, title: str) -> list[Place]:
        return self._only([p for p in self._named(name) if p[0] in SKILL_SECTIONS], name, title)

    def raised(self, name: str, title: str) -> list[Place]:
        named = self._named(name)
        owned = [place for place in named if level_of(self.sheet.build, *place)]
        found = self._only(owned or named[:1], name, title)
        for place in found:
            self.times_raised[place] += 1
            if self.times_raised[place] > level_of(self.sheet.build, *place):
                self.faults.append(Problem("raised_too_often", {"name": name, "title": title}))
                return []
        return found

    def _named(self, name: str) -> list[Place]:
        skill = skill_named(name)
        return [*([("skills", skill)] if skill else []), *self.places.get(fold(name), [])]

    def _only(self, places: list[Place], name: str, title: str) -> list[Place]:
        if len(places) > 1:
            self.faults.append(Problem("ambiguous_line", {"name": name, "title": title}))
        elif not places:
            self.faults.append(Problem("unknown_line", {"name": name, "title": title}))
        return places if len(places) == 1 else []
