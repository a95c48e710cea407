"""Taking a change back."""

from rules.character import records
from rules.character.editing import require_open
from rules.character.edits import Change
from rules.character.prices import balance
from rules.character.reserves import settle_dice
from rules.character.ruleset import Ruleset
from rules.character.sheet import LINE_TYPES, Sheet
from rules.problems import Conflict, Refusal


def undo(sheet: Sheet, change: Change, ruleset: Ruleset) -> tuple[Sheet, Change]:
    """The sheet as it was before `change`, and the opposite change.

    The budget is not checked: a line removed by mistake from a sheet that was over budget
    must be able to come back. The sheet is then flagged as it was before.
    """
    if change.kind not in {"set", "add", "remove"}:
        raise Refusal("dice_are_final")
    require_open(sheet, change.section, change.field)
    restored = settle_dice(sheet, _restore(sheet, change, ruleset))
    opposite = {
        "kind": {"set": "set", "add": "remove", "remove": "add"}[change.kind],
        "before": change.after,
        "after": change.before,
        "pp": balance(restored.build, ruleset).spent - balance(sheet.build, ruleset).spent,
    }
    return restored, change.model_copy(update=opposite)


def _restore(sheet: Sheet, change: Change, ruleset: Ruleset) -> Sheet:
    if change.kind == "remove":
        line = LINE_TYPES[change.section].model_validate(change.before)
        return records.insert_line(sheet, change.section, line, change.position)
    record = records.find_record(sheet, change.section, change.line, ruleset)
    if change.kind == "add":
        if record != type(record).model_validate(change.after):
            raise Conflict("changed_since")
        return records.delete_line(sheet, change.section, change.line)
    if records.field_json(record, change.field) != change.after:
        raise Conflict("changed_since")
    earlier = records.with_field(record, change.field, change.before)
    return records.put_record(sheet, change.section, earlier)
