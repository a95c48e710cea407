"""Making a character in a campaign, bringing one, taking one out, handing one out."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from rules.character.ruleset import Ruleset
from sheets.accounts.access import account_required
from sheets.campaigns import access
from sheets.campaigns.services import roster
from sheets.characters.access import as_owner, readable_character
from sheets.characters.forms.edits import read_number
from sheets.characters.sheet_view import SheetView
from sheets.models import Character, User
from sheets.wording.labels import character_title


@require_POST
@account_required
def create_character(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    kind = request.POST.get("kind", Character.Kind.PLAYER)
    return redirect(roster.create_in_campaign(user, pk, kind))


@require_http_methods(["GET", "POST"])
@account_required
def bring(request: HttpRequest, user: User, pk: UUID, character_id: UUID) -> HttpResponse:
    if request.method == "POST":
        return redirect(roster.bring(user, pk, character_id))
    campaign = access.membership(user, pk).campaign
    character = as_owner(readable_character(user, character_id), user)
    if character.campaign_id:
        return redirect(character)
    ruleset = Ruleset(campaign.options, supervised=True)
    view = SheetView(roster.as_it_would_join(character, campaign), ruleset, campaign=campaign.name)
    return render(request, "campaigns/bring.html", {"campaign": campaign, "view": view})


@require_POST
@account_required
def take_out(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    campaign = readable_character(user, pk).campaign
    character = roster.take_out(user, pk)
    name = character_title(str(character))
    messages.success(request, _("“%(name)s” has left the campaign, whole.") % {"name": name})
    return redirect(campaign if campaign and character.owner_id != user.pk else character)


@require_POST
@account_required
def hand_out(request: HttpRequest, user: User, pk: UUID, character_id: UUID) -> HttpResponse:
    access.gm_membership(user, pk)
    character = roster.hand_out(user, pk, character_id, read_number(request.POST, "member"))
    about = {"name": character_title(str(character)), "player": character.owner.username}
    messages.success(request, _("“%(name)s” now belongs to %(player)s.") % about)
    return redirect("campaigns:home", pk)
