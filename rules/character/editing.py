"""The one way that a sheet changes: an edit is checked, applied and priced."""

from collections.abc import Iterable
from typing import assert_never

from rules.character import records
from rules.character.build import ATHLETICS, Die, Formation, Line, Trait
from rules.character.checks import errors, problems
from rules.character.dossier import Armour
from rules.character.edits import (
    AddLine,
    Change,
    DeclareDice,
    Edit,
    Finish,
    LinkSkill,
    RemoveLine,
    Reopen,
    RollDice,
    SetField,
    UnlockDice,
)
from rules.character.figures import figures, slot_rivals
from rules.character.prices import balance
from rules.character.reserves import ReserveName, add_dice, points, settle_dice
from rules.character.ruleset import Ruleset
from rules.character.sheet import BUILD_SECTIONS, LINE_TYPES, Sheet
from rules.kits.presets import CHANNEL_PRICE, names_athletics, slot_named
from rules.kits.skills import skill_named
from rules.problems import BadInput, Conflict, Refusal
from rules.values import Value

Outcome = tuple[Sheet, Change | None]

_GM_SECTIONS = frozenset({"race", "standing"})
_RESERVE_FIELDS = frozenset({"bought"})
_ONLY_FIELDS = {
    "basics": frozenset({"mode", "pr"}),
    "skills": frozenset({"level"}),
    "pv": _RESERVE_FIELDS,
    "pf": _RESERVE_FIELDS,
}


def apply_edit(sheet: Sheet, edit: Edit, ruleset: Ruleset) -> Outcome:
    """The sheet after the edit and what changed, which is None if nothing did.

    Raises a `Refusal` if the edit is not allowed.
    """
    edited, change = _dispatch(sheet, edit, ruleset)
    if change is None:
        return sheet, None
    require_open(sheet, change.section, change.field)
    edited = settle_dice(sheet, edited)
    before, after = balance(sheet.build, ruleset), balance(edited.build, ruleset)
    price = after.spent - before.spent
    # Only a purchase is refused. A sheet may fall over budget in other ways, and is flagged.
    if after.purchases > before.purchases and after.left < 0:
        raise Refusal("unaffordable", price=price, missing=-after.left)
    return edited, change.model_copy(update={"pp": price})


def is_open(sheet: Sheet, section: str, field: str = "") -> bool:
    """Finishing freezes the build, except the notes on its lines."""
    frozen = sheet.build.basics.finished and section in BUILD_SECTIONS
    return not frozen or field in {"notes", "finished"}


def require_open(sheet: Sheet, section: str, field: str = "") -> None:
    if not is_open(sheet, section, field):
        raise Refusal("creation_finished")


def _dispatch(sheet: Sheet, edit: Edit, ruleset: Ruleset) -> Outcome:
    match edit:
        case SetField():
            return _set_field(sheet, edit, ruleset)
        case LinkSkill():
            return _link_skill(sheet, edit, ruleset)
        case AddLine():
            return _add_line(sheet, edit, ruleset)
        case RemoveLine():
            return _remove_line(sheet, edit)
        case RollDice():
            count = points(sheet.build, edit.reserve).to_roll
            return _add_dice(sheet, edit.reserve, [edit.throw() for _ in range(count)], False)
        case DeclareDice():
            return _add_dice(sheet, edit.reserve, list(edit.faces), True)
        case UnlockDice():
            if not points(sheet.build, edit.reserve).reserve.locked:
                return sheet, None
            unlocked = sheet.amend(edit.reserve, locked=False)
            return unlocked, Change(kind="unlock", section=edit.reserve)
        case Finish() | Reopen():
            return _set_finished(sheet, isinstance(edit, Finish), ruleset)
        case _:
            assert_never(edit)


def _set_field(sheet: Sheet, edit: SetField, ruleset: Ruleset) -> Outcome:
    if edit.section in _GM_SECTIONS:
        raise Refusal("granted_by_gm")
    old = records.find_record(sheet, edit.section, edit.line, ruleset)
    if edit.field not in _ONLY_FIELDS.get(edit.section, set(type(old).model_fields) - {"id"}):
        raise BadInput("bad_request")
    new = records.with_field(old, edit.field, edit.value)
    if records.field_json(new, edit.field) == records.field_json(old, edit.field):
        return sheet, None
    if edit.seen is not None and records.with_field(old, edit.field, edit.seen) != old:
        raise Conflict("changed_elsewhere", current=getattr(old, edit.field))
    _check_record(sheet, old, new, ruleset)
    change = Change(
        kind="set",
        section=edit.section,
        line=edit.line,
        name=getattr(new, "name", ""),
        field=edit.field,
        before=records.field_json(old, edit.field),
        after=records.field_json(new, edit.field),
    )
    return records.put_record(sheet, edit.section, new), change


def _link_skill(sheet: Sheet, edit: LinkSkill, ruleset: Ruleset) -> Outcome:
    line = records.find_record(sheet, edit.section, edit.line, ruleset)
    if not isinstance(line, Formation | Trait):
        raise BadInput("bad_request")
    if (edit.skill in line.skills) == edit.linked:
        return sheet, None
    others = tuple(skill for skill in line.skills if skill != edit.skill)
    skills = (*others, edit.skill) if edit.linked else others
    return _set_field(sheet, SetField(edit.section, edit.line, "skills", skills), ruleset)


def _add_line(sheet: Sheet, edit: AddLine, ruleset: Ruleset) -> Outcome:
    _require_free_list(edit.section)
    line = records.validated(LINE_TYPES[edit.section], {**edit.values, "id": edit.line})
    if not line.name:
        raise BadInput("name_needed")
    if edit.section == "original_skills" and skill_named(line.name):
        raise BadInput("already_listed", name=line.name)
    line = _recognise(sheet, line)
    _check_record(sheet, type(line)(id=line.id), line, ruleset)
    change = Change(
        kind="add",
        section=edit.section,
        line=line.id,
        name=line.name,
        after=line.model_dump(mode="json"),
    )
    return records.insert_line(sheet, edit.section, line, len(sheet.lines(edit.section))), change


def _recognise(sheet: Sheet, line: Line) -> Line:
    """Give a new line what its name implies."""
    if isinstance(line, Formation) and names_athletics(line.name):
        return line.model_copy(update={"id": ATHLETICS})
    if isinstance(line, Trait) and line.channels:
        return line.model_copy(update={"pp": CHANNEL_PRICE})
    if isinstance(line, Armour):
        if "slot" not in line.model_fields_set:
            line = line.model_copy(update={"slot": slot_named(line.name)})
        if slot_rivals(sheet.dossier, line):
            return line.model_copy(update={"worn": False})
    return line


def _remove_line(sheet: Sheet, edit: RemoveLine) -> Outcome:
    _require_free_list(edit.section)
    line = sheet.line(edit.section, edit.line)
    if line is None:
        return sheet, None
    change = Change(
        kind="remove",
        section=edit.section,
        line=line.id,
        name=line.name,
        before=line.model_dump(mode="json"),
        position=sheet.lines(edit.section).index(line),
    )
    return records.delete_line(sheet, edit.section, line.id), change


def _add_dice(sheet: Sheet, reserve: ReserveName, faces: list[int], declared: bool) -> Outcome:
    dice = tuple(records.validated(Die, {"face": face, "declared": declared}) for face in faces)
    change = Change(kind="declare" if declared else "roll", section=reserve, after=[*faces])
    return add_dice(sheet, reserve, dice), change


def _set_finished(sheet: Sheet, finished: bool, ruleset: Ruleset) -> Outcome:
    if sheet.build.basics.finished == finished:
        return sheet, None
    if finished and (blocking := errors(problems(sheet, figures(sheet, ruleset), ruleset))):
        raise Refusal("cannot_finish", reason=blocking[0])
    change = Change(
        kind="set", section="basics", field="finished", before=not finished, after=finished
    )
    return sheet.amend("basics", finished=finished), change


def _require_free_list(section: str) -> None:
    if section not in LINE_TYPES or section == "skills":
        raise BadInput("bad_request")


def _check_record(sheet: Sheet, old: Value, new: Value, ruleset: Ruleset) -> None:
    """Refuse what the edit itself would break. What was already broken may stay."""
    if getattr(new, "level", 0) > max(ruleset.level_cap, getattr(old, "level", 0)):
        raise Refusal("level_cap", cap=ruleset.level_cap)
    known = {*ruleset.skills, *(line.id for line in sheet.build.original_skills)}
    if set(_skills_of(new)) - set(_skills_of(old)) - known:
        raise Conflict("line_gone")
    if isinstance(new, Armour) and isinstance(old, Armour) and new.worn:
        moved = (new.worn, new.slot) != (old.worn, old.slot)
        if moved and (rivals := slot_rivals(sheet.dossier, new)):
            raise Refusal("slot_taken", name=new.name, other=rivals[0].name)


def _skills_of(record: Value) -> Iterable[str]:
    return filter(None, (*getattr(record, "skills", ()), getattr(record, "skill", "")))
