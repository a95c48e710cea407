"""Receiving a file, and keeping it while its sender looks at the preview."""

import secrets
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from rules.problems import BadInput, Conflict
from sheets.accounts import throttles
from sheets.exchange.containers import MAX_UPLOAD_BYTES
from sheets.models import Upload, User

UPLOADS_PER_ADDRESS = 500
_KEPT_FOR = timedelta(days=1)
_KEPT_EACH = 3


def sent_file(request: HttpRequest, field: str = "file") -> bytes:
    """One byte past the limit is enough for its reader to refuse it."""
    if not (file := request.FILES.get(field)):
        raise BadInput("file_missing")
    throttles.require({f"uploads from {throttles.client_address(request)}": UPLOADS_PER_ADDRESS})
    return bytes(file.read(MAX_UPLOAD_BYTES + 1))


def keep(user: User, content: bytes) -> str:
    forget_old_uploads()
    own = Upload.objects.filter(user=user).order_by("-at").values_list("pk", flat=True)
    Upload.objects.filter(pk__in=list(own[_KEPT_EACH - 1 :])).delete()
    return Upload.objects.create(id=secrets.token_hex(16), user=user, content=content).pk


def take(user: User, key: str) -> bytes:
    """Once only, so that confirming twice imports once. Call it inside a transaction."""
    upload = Upload.objects.select_for_update().filter(user=user, pk=key.replace("\0", "")).first()
    if upload is None:
        raise Conflict("upload_gone")
    content = bytes(upload.content)
    upload.delete()
    return content


def forget_old_uploads() -> None:
    Upload.objects.filter(at__lt=timezone.now() - _KEPT_FOR).delete()
