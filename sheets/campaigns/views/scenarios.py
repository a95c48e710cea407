from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from sheets.accounts.access import account_required
from sheets.campaigns import access
from sheets.campaigns.forms.decisions import ReasonForm
from sheets.campaigns.forms.scenarios import CloseScenarioForm
from sheets.campaigns.services import party, scenarios
from sheets.campaigns.views.decisions import render_reversal, spent_warnings
from sheets.forms import posted
from sheets.models import User


@require_http_methods(["GET", "POST"])
@account_required
def close(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    member = access.gm_membership(user, pk)
    campaign = member.campaign
    initial = {"number": scenarios.next_number(campaign)}
    form = CloseScenarioForm(party.active_party(campaign), posted(request), initial=initial)
    if form.is_valid():
        number, title = form.cleaned_data["number"], form.cleaned_data["title"]
        with form.deciding():
            scenarios.close_scenario(
                user, pk, number, title, form.gains(), confirmed=form.confirmed
            )
            messages.success(request, _("“%(title)s” is closed, and paid.") % {"title": title})
            return redirect(campaign)
    context = {"member": member, "campaign": campaign, "form": form}
    return render(request, "campaigns/close_scenario.html", context)


@require_http_methods(["GET", "POST"])
@account_required
def undo(request: HttpRequest, user: User, pk: UUID, number: int) -> HttpResponse:
    campaign = access.gm_membership(user, pk).campaign
    scenario = get_object_or_404(campaign.scenarios, number=number)
    form = ReasonForm(posted(request))
    if form.is_valid():
        with form.deciding():
            reason = form.cleaned_data["reason"]
            scenarios.undo_scenario(user, pk, number, reason, confirmed=form.confirmed)
            messages.success(request, _("It is undone."))
            return redirect(campaign)
    return render_reversal(
        request,
        form,
        title=_("Undo “%(title)s”") % {"title": scenario.title},
        effect=_("Each character gives back its PP, Renown and Destiny, and the level it allowed."),
        warnings=spent_warnings(party.roster(campaign), scenario.award_id),
        back=campaign.get_absolute_url(),
    )
