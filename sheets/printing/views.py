from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from sheets.characters.access import readable_character, user_required
from sheets.characters.services.portraits import portrait_of
from sheets.characters.sheet_view import SheetView
from sheets.models import User
from sheets.printing.document import Document, blank_document, sheet_document
from sheets.printing.services import PAPERS, file_name, render_pdf


def _download(request: HttpRequest, document: Document, name: str) -> HttpResponse:
    paper = request.GET.get("paper", "a4").lower()
    if paper not in PAPERS:
        raise BadRequest
    return HttpResponse(
        render_pdf([document], paper),
        content_type="application/pdf",
        headers={"Content-Disposition": content_disposition_header(True, file_name(name))},
    )


@require_safe
@user_required
def sheet_pdf(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    character = readable_character(user, pk)
    view = SheetView(character.sheet)
    return _download(request, sheet_document(view, portrait_of(character)), view.name)


@require_safe
def blank_pdf(request: HttpRequest) -> HttpResponse:
    return _download(request, blank_document(), _("6FACES blank sheet"))
