"""Addresses that are passed to other people."""

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString

from sheets.accounts.services import site_address
from sheets.server.addresses import is_local


def absolute(request: HttpRequest, path: str) -> str:
    """A host who browses on the server itself passes on its address on the network."""
    browsed = request.build_absolute_uri(path)
    if settings.PUBLIC_URL or (is_local(browsed) and not is_local(site_address())):
        return site_address() + path
    return browsed


def qr_svg(link: str) -> SafeString:
    """Only coordinates: the link itself is not in the markup."""
    return SafeString(
        segno.make_qr(link).svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr")
    )


def qr_rows(link: str) -> list[list[int]]:
    return [list(row) for row in segno.make_qr(link).matrix]
