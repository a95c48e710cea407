"""The GM's last word. Her changes know no cap, allowance or budget, and are approved at once."""

from collections.abc import Sequence

from rules.character import records
from rules.character.build import Die, Line
from rules.character.career import Step
from rules.character.edits import Change
from rules.character.prices import balance
from rules.character.progression import drop_raises_above
from rules.character.reserves import ReserveName, points, settle_dice
from rules.character.ruleset import Ruleset
from rules.character.sealing import as_sealed
from rules.character.sheet import Sheet
from rules.problems import BadInput
from rules.values import Value

Outcome = tuple[Sheet, Change]


def override(
    sheet: Sheet, place: tuple[str, str, str], value: object, ruleset: Ruleset, *, free: bool
) -> Outcome:
    """Set the field at a section and line. If it is `free`, the balance does not move."""
    section, line, field = place
    old = records.find_record(sheet, section, line, ruleset)
    new = records.with_field(old, field, value)
    if new == old:
        raise BadInput("nothing_changes")
    edited = records.put_record(sheet, section, new)
    if sheet.career.sealed:
        edited = _seal_field(edited, section, new, field)
    if field == "level":
        others = (s for s in sheet.career.granted if (s.section, s.line) != (section, line))
        step = Step(section=section, line=line, level=getattr(new, field))
        edited = drop_raises_above(edited, section, line).with_career(granted=(*others, step))
        edited = settle_dice(sheet, edited, ruleset, heed_lock=False)
    change = records.field_change(section, line, field, old, new)
    return _priced(sheet, edited, change, ruleset, free)


def strike_line(
    sheet: Sheet, section: str, line_id: str, ruleset: Ruleset, *, free: bool
) -> Outcome:
    line = records.find_record(sheet, section, line_id, ruleset)
    assert isinstance(line, Line)
    edited = drop_raises_above(records.delete_line(sheet, section, line_id), section, line_id)
    if sheet.career.sealed:
        sealed = records.delete_line(as_sealed(sheet), section, line_id)
        edited = edited.with_career(sealed=sealed.build)
    return _priced(sheet, edited, records.removal(sheet, section, line), ruleset, free)


def set_dice(sheet: Sheet, name: ReserveName, faces: Sequence[int], ruleset: Ruleset) -> Outcome:
    current = points(sheet, name, ruleset)
    if sheet.career.sealed is None and len(faces) != current.due:
        raise BadInput("wrong_dice_count", count=current.due)
    dice = tuple(records.validated(Die, {"face": face}) for face in faces)
    reserve = records.with_field(current.reserve, "dice", dice).model_copy(update={"locked": True})
    edited = sheet.replace(name, reserve)
    if sheet.career.sealed:
        edited = _seal_field(_seal_field(edited, name, reserve, "dice"), name, reserve, "locked")
    before = [die.face for die in current.reserve.dice]
    return edited, Change(kind="set", section=name, field="dice", before=[*before], after=[*faces])


def _seal_field(sheet: Sheet, section: str, record: Value, field: str) -> Sheet:
    """Carry one field into the sealed build, and none of the purchases that are pending."""
    sealed = as_sealed(sheet)
    old = sealed.line(section, record.id) if isinstance(record, Line) else sealed.record(section)
    if old is None and isinstance(record, Line) and section != "skills":
        order = [line.id for line in sheet.lines(section)]
        earlier = set(order[: order.index(record.id)])
        position = sum(line.id in earlier for line in sealed.lines(section))
        sealed = records.insert_line(sealed, section, record, position)
    else:
        carried = old.model_copy(update={field: getattr(record, field)}) if old else record
        sealed = records.put_record(sealed, section, carried)
    return sheet.with_career(sealed=sealed.build)


def _priced(before: Sheet, after: Sheet, change: Change, ruleset: Ruleset, free: bool) -> Outcome:
    price = balance(after, ruleset).spent - balance(before, ruleset).spent
    if free:
        return after.with_career(waived=after.career.waived + price), change
    return after, change.model_copy(update={"pp": price})
