"""What a campaign has to say: its refusals, the points for a GM's attention, and notices."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from sheets.models import Notice
from sheets.wording.labels import character_title
from sheets.wording.numbers import signed

_REFUSALS = {
    "campaign_archived": _(
        "This campaign is archived. Its GM can resume it, or you can take your character out."
    ),
    "not_in_a_campaign": _("This character is in no campaign."),
    "in_another_campaign": _(
        "This character is in another campaign. Take it out, or bring a copy."
    ),
    "removed_from_campaign": _("You were removed from this campaign. Ask its GM to readmit you."),
    "lead_gm_only": _("That is for the campaign’s lead GM to do."),
    "hand_over_first": _("Hand the campaign over to someone before you leave it, or archive it."),
    "too_many_campaigns": _("You lead %(limit)s campaigns, which is the most. Archive one first."),
    "already_handed_out": _("This character has been handed out already."),
    "nothing_to_submit": _("Nothing here needs approval."),
    "revision_stale": _(
        "This revision is out of date: the sheet has changed since, or was withdrawn. "
        "Answer the next one."
    ),
    "revision_answered": _("This revision has had its answer already."),
    "say_why": _("Tell the player what to change: write a word, or comment on a line."),
    "approval_not_latest": _("Only the latest approval can be undone, and only once."),
    "scenario_closed_already": _(
        "A scenario was closed since this form was opened, so nothing was paid. "
        "Look at the campaign’s page before you start again."
    ),
    "same_title": _(
        "“%(title)s” has been closed and paid already. Is this really another scenario?"
    ),
    "cannot_approve": _(
        "This sheet now breaks a rule. Return it, or overrule. The player reads: %(reason)s"
    ),
    "skill_now_hidden": _("Keeps %(name)s, but will no longer be able to raise it."),
    "party_changed": _("A character has just left the campaign. Check the list and send it again."),
    "empty_party": _("There is no character to print yet."),
    "note_changed": _(
        "Someone has changed these notes meanwhile: their version is below. "
        "Saving again replaces it with yours."
    ),
}

_ATTENTION = {
    "look_master": _("%(name)s is at level %(level)s."),
    "look_handicap": _("The handicap “%(name)s” gives back %(pp)s PP."),
    "look_avantage": _("The advantage “%(name)s” is priced at %(pp)s PP."),
    "look_original_skill": _("“%(name)s” is an original skill."),
    "look_hidden_skill": _("%(name)s is not used in this campaign."),
    "look_rewritten": _("“%(name)s” was renamed, or what it does has changed."),
    "look_race": _("The race’s movement is %(movement)s; a human’s is %(usual)s."),
    "look_declared": _(
        "%(reserve)s dice are declared: the server did not roll them for this sheet."
    ),
    "look_unlocked": _("%(reserve)s dice were unlocked after they were seen."),
    "look_discarded": _("%(reserve)s dice were set aside: %(faces)s."),
    "look_rolled_before": _("This sheet had its dice before it joined the campaign."),
    "look_other_sheets": ngettext_lazy(
        "This player has had dice on %(count)s other sheet in this campaign.",
        "This player has had dice on %(count)s other sheets in this campaign.",
        "count",
    ),
    "look_claim": _("On the player’s word, and accepted if you approve: %(award)s."),
    "look_came_back": _("This character left the campaign, and has come back."),
    "look_waived": _("A GM’s adjustments on this sheet are worth %(pp)s PP."),
    "look_gear": _("New or changed arms and armour: %(names)s."),
}

PROBLEMS = {**_REFUSALS, **_ATTENTION}

_NOTICES = {
    "approved": _("%(gm)s has approved %(name)s."),
    "returned": _("%(gm)s has returned %(name)s with comments."),
    "approval_undone": _("%(gm)s has undone an approval of %(name)s."),
    "awarded": _("%(name)s: “%(title)s”, %(pp)s PP."),
    "award_undone": _("%(gm)s has taken “%(title)s” back from %(name)s."),
    "overruled": _("%(gm)s has changed something on %(name)s."),
    "handed_out": _("%(gm)s has handed you %(name)s."),
    "taken_out": _("%(name)s is no longer in “%(campaign)s”. The sheet is still yours."),
    "character_left": _("%(player)s has taken %(name)s out of “%(campaign)s”."),
    "campaign_dissolved": _(
        "“%(campaign)s” has ended with its GM’s account. You keep your characters."
    ),
    "rules_changed": _("The rules of “%(campaign)s” have changed."),
    "now_lead": _("You now lead “%(campaign)s”."),
    "now_gm": _("You are now a GM of “%(campaign)s”."),
    "now_player": _("You are now a player in “%(campaign)s”."),
    "now_removed": _("You are no longer in “%(campaign)s”. Your characters are still yours."),
}


def describe_notice(notice: Notice) -> str:
    figures = notice.figures
    worded = {
        "name": character_title(figures.get("name", "")),
        "pp": signed(figures.get("pp", 0)),
    }
    return str(_NOTICES[notice.code] % {**figures, **worded})
