"""What differs between two states of a character, each difference with its price."""

from collections.abc import Iterator

from rules.character import records
from rules.character.build import Build, LevelledLine, Line, Reserve
from rules.character.dossier import Dossier
from rules.character.edits import Change
from rules.character.prices import record_price
from rules.character.sheet import LINE_TYPES, Sheet
from rules.kits.skills import SKILLS
from rules.values import Value

# Bookkeeping, which is no choice of the player's.
_UNSHOWN = frozenset({"id", "mode", "finished", "spare", "locked", "unlocks", "discarded"})
_RATINGS = frozenset({"prot", "malus", "dom", "worn", "slot"})


def build_changes(old: Sheet, new: Sheet) -> list[Change]:
    return [change for section in Build.model_fields for change in _section(old, new, section)]


def dossier_changes(old: Sheet, new: Sheet) -> list[Change]:
    sections = (section for section in Dossier.model_fields if section != "wishes")
    return [change for section in sections for change in _section(old, new, section)]


def touches_combat_gear(change: Change) -> bool:
    """Whether a PROT, a Malus or a Dom may have changed, which the GM is told about."""
    return change.section in {"armour", "weapons"} and (
        not change.field or change.field in _RATINGS
    )


def _section(old: Sheet, new: Sheet, section: str) -> Iterator[Change]:
    if section not in LINE_TYPES:
        yield from _fields(section, "", old.record(section), new.record(section))
        return
    before = {line.id: line for line in old.lines(section)}
    after = {line.id: line for line in new.lines(section)}
    lines = {**before, **after}
    if section == "skills":
        lines = {skill: lines[skill] for skill in (*SKILLS, *lines) if skill in lines}
    for line_id, line in lines.items():
        if section == "skills":
            unlearnt = LevelledLine(id=line_id, name=line.name)
            yield from _fields(
                section, line_id, *(s.get(line_id, unlearnt) for s in (before, after))
            )
        elif line_id not in before:
            yield _costing(records.addition(section, line), record_price(section, line))
        elif line_id not in after:
            yield _costing(records.removal(old, section, line), -record_price(section, line))
        else:
            yield from _fields(section, line_id, before[line_id], line)


def _fields(section: str, line_id: str, old: Value | Line, new: Value | Line) -> Iterator[Change]:
    for field, value in new:
        renamed_by_the_world = (section, field) == ("skills", "name")
        if field in _UNSHOWN or renamed_by_the_world or value == getattr(old, field):
            continue
        change = records.field_change(section, line_id, field, old, new)
        if isinstance(old, Reserve) and field == "dice":
            faces = {"before": [die.face for die in old.dice], "after": [die.face for die in value]}
            change = change.model_copy(update=faces)
        # One field at a time, so that the prices add up when several have changed.
        earlier, old = old, old.model_copy(update={field: value})
        yield _costing(change, record_price(section, old) - record_price(section, earlier))


def _costing(change: Change, pp: int) -> Change:
    return change.model_copy(update={"pp": pp})
