"""Earning PP, Renom and Destin, from a GM or on the player's word."""

from rules import limits
from rules.character.career import Award
from rules.character.checks import require_legal
from rules.character.editing import require_alive
from rules.character.prices import balance
from rules.character.progression import allowance_obstacle
from rules.character.ruleset import Ruleset
from rules.character.sealing import seal, unseal
from rules.character.sheet import Sheet
from rules.problems import BadInput, Conflict, Problem, Refusal


def add_award(sheet: Sheet, award: Award) -> Sheet:
    awards = sheet.career.awards
    if any(other.id == award.id for other in awards):
        raise Conflict("already_awarded")
    if len(awards) >= limits.AWARDS:
        raise BadInput("too_many_rows", limit=limits.AWARDS)
    if award.scenario and sheet.career.sealed is None:
        raise Refusal("creation_not_over")
    return sheet.with_career(awards=(*awards, award))


def find_award(sheet: Sheet, award_id: str) -> Award:
    for award in sheet.career.awards:
        if award.id == award_id:
            return award
    raise Conflict("award_gone")


def remove_award(sheet: Sheet, award: Award, ruleset: Ruleset) -> Sheet:
    """What was bought with it stays, and the sheet is flagged if it can no longer pay.

    The scenario before it becomes the latest again, and takes the levels that it still allows.
    """
    was_latest = sheet.career.scenarios[-1:] == [award]
    sheet = sheet.with_career(awards=tuple(a for a in sheet.career.awards if a.id != award.id))
    for step in sheet.career.raises_after(award) if was_latest else ():
        if allowance_obstacle(sheet, step.section, step.line, ruleset) is None:
            moved = step.model_copy(update={"scenario": sheet.career.scenarios[-1].id})
            raises = tuple(moved if other == step else other for other in sheet.career.raises)
            sheet = sheet.with_career(raises=raises)
    return sheet


def already_spent(before: Sheet, after: Sheet, ruleset: Ruleset) -> Problem | None:
    """The warning that a GM's decision takes away what the player has used."""
    left = balance(after, ruleset).left
    if not ruleset.unlimited and left < min(balance(before, ruleset).left, 0):
        return Problem("already_spent", {"missing": -left}, "warning")
    removed = (award for award in before.career.scenarios if award not in after.career.awards)
    if any(after.career.raises_after(award) for award in removed):
        return Problem("already_raised", severity="warning")
    return None


def may_claim(sheet: Sheet, ruleset: Ruleset) -> bool:
    """A player records what a character earned only until a GM takes that over."""
    return not (ruleset.supervised and sheet.career.accepted)


def claim_award(sheet: Sheet, award: Award, ruleset: Ruleset) -> Sheet:
    """On a finished sheet it is a scenario just played; on a draft, a veteran's past."""
    require_alive(sheet)
    if not may_claim(sheet, ruleset):
        raise Refusal("awarded_by_gm")
    if min(award.pp, award.renom, award.destin) < 0:
        raise BadInput("bad_number", low=0, high=limits.COUNTER)
    played = sheet.build.basics.finished
    if played:
        require_legal(sheet, ruleset)
        # Only a GM accepts a character into her campaign.
        sheet = seal(sheet, ruleset).with_career(accepted=not ruleset.supervised)
    return add_award(sheet, award.model_copy(update={"scenario": played, "claimed": True}))


def may_withdraw_claim(sheet: Sheet, award: Award, ruleset: Ruleset) -> bool:
    latest = not award.scenario or award == sheet.career.scenarios[-1]
    return award.claimed and latest and may_claim(sheet, ruleset)


def withdraw_claim(sheet: Sheet, award: Award, ruleset: Ruleset) -> Sheet:
    require_alive(sheet)
    if not may_withdraw_claim(sheet, award, ruleset):
        raise Refusal("claim_is_settled")
    without = remove_award(sheet, award, ruleset)
    if sheet.career.accepted and already_spent(sheet, without, ruleset):
        raise Refusal("claim_is_spent")
    # A veteran that a campaign cannot afford gets back to a draft this way.
    return unseal(without) if ruleset.supervised and not without.career.scenarios else without
