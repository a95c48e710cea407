from collections.abc import Iterable
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.http import FileResponse, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.problems import Refusal
from sheets.accounts.access import account_required, current_user, user_required
from sheets.accounts.visitors import user_or_new_visitor
from sheets.campaigns.access import gm_membership, memberships
from sheets.characters.access import own_characters, readable_character
from sheets.characters.services import uploads
from sheets.characters.sheet_view import SheetView
from sheets.downloads import download, file_name
from sheets.exchange.character_schema import CharacterFile
from sheets.exchange.spreadsheets import write_csv
from sheets.forms import posted
from sheets.models import Character, User
from sheets.transfers.forms import LeavingForm
from sheets.transfers.services import exporting, importing, leaving
from sheets.wording.problems import describe_problem


@require_http_methods(["GET", "POST"])
def import_file(request: HttpRequest) -> HttpResponse:
    if not (settings.VISITORS or current_user(request)):
        return redirect_to_login(request.path)
    if request.method != "POST":
        return render(request, "transfers/import.html")
    try:
        raw = uploads.sent_file(request)
        found = importing.understood(raw)
        key = uploads.keep(user_or_new_visitor(request), raw)
    except Refusal as refusal:
        return render(
            request, "transfers/import.html", {"refusal": describe_problem(refusal.problem)}
        )
    views = [(each, SheetView(each.sheet, remarks=each.remarks)) for each in found]
    return render(request, "transfers/preview.html", {"found": views, "key": key})


@require_POST
@user_required
def confirm_import(request: HttpRequest, user: User) -> HttpResponse:
    characters = importing.import_upload(user, request.POST.get("key", ""))
    count = len(characters)
    done = ngettext("%(count)s character is imported.", "%(count)s characters are imported.", count)
    messages.success(request, done % {"count": count})
    return redirect(characters[0]) if count == 1 else redirect("characters:list")


@require_safe
@user_required
def export_character(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    character = readable_character(user, pk)
    return download(exporting.character_file(character), str(character), "json")


def _zip(files: Iterable[exporting.File], name: str) -> FileResponse:
    return FileResponse(
        exporting.zipped(files), as_attachment=True, filename=file_name(name, "zip")
    )


@require_safe
@user_required
def export_all(request: HttpRequest, user: User) -> FileResponse:
    mine = own_characters(user).filter(kind=Character.Kind.PLAYER).select_related("campaign")
    return _zip(
        exporting.character_files(mine.order_by("created_at").iterator()), _("My characters")
    )


def _csv(rows: Iterable[exporting.Row], name: str) -> HttpResponse:
    return download(write_csv(rows, french=get_language() == "fr"), name, "csv")


@require_safe
@user_required
def journal_csv(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    character = readable_character(user, pk)
    return _csv(exporting.journal_rows(character), f"{_('Journal')} {character}")


@require_safe
@account_required
def party_csv(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    campaign = gm_membership(user, pk).campaign
    return _csv(exporting.party_rows(campaign), campaign.name)


@require_safe
def character_schema(request: HttpRequest) -> HttpResponse:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return JsonResponse(schema | CharacterFile.model_json_schema(), json_dumps_params={"indent": 2})


@require_safe
@account_required
def export_account(request: HttpRequest, user: User) -> FileResponse:
    return _zip(exporting.account_files(user), f"6FACES {user.username}")


@require_http_methods(["GET", "POST"])
@account_required
def delete_account(request: HttpRequest, user: User) -> HttpResponse:
    form = LeavingForm(user, posted(request))
    if form.is_valid():
        leaving.delete_account(user)
        logout(request)
        messages.success(request, _("Your account and your characters are deleted."))
        return redirect("characters:list")
    context = {
        "form": form,
        "count": user.characters.filter(kind=Character.Kind.PLAYER).count(),
        "led": [(m.campaign, leaving.heir_of(m)) for m in memberships(user) if m.is_lead],
    }
    return render(request, "transfers/delete_account.html", context)
