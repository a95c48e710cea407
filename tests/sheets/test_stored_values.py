"""What the database has held must load for ever. Add files to tests/stored; never edit one."""

import json
from pathlib import Path

from rules.character.edits import Change
from rules.character.ruleset import Options, Ruleset
from rules.character.sheet import Sheet
from sheets.characters.sheet_view import SheetView
from sheets.wording.journal import describe_change

STORED = json.loads(
    (Path(__file__).parent.parent / "stored" / "1.json").read_text(encoding="utf-8")
)


def test_a_stored_sheet_opens_whole_with_the_same_figures():
    sheet, options = (
        Sheet.model_validate(STORED["sheet"]),
        Options.model_validate(STORED["options"]),
    )
    assert sheet.model_dump(mode="json", exclude_unset=True) == STORED["sheet"]
    view = SheetView(sheet, Ruleset(options, supervised=True))
    assert view.headline == {"PV": 15, "PF": 1, "Mvt": 7, "PROT": 2, "Renom": 1, "Destin": 1}
    assert (view.figures.balance.left, view.legal) == (5, True)


def test_stored_changes_can_still_be_told():
    told = [describe_change(Change.model_validate(change)) for change in STORED["changes"]]
    assert told[0] == "Sports\u00a0: 3 → 4"
    assert "Vertige" in told[1]
