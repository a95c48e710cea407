"""Addresses that are passed to other people."""

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString


def absolute(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def qr_svg(link: str) -> SafeString:
    """Only coordinates: the link itself is not in the markup."""
    return SafeString(
        segno.make_qr(link).svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr")
    )


def qr_rows(link: str) -> list[list[int]]:
    return [list(row) for row in segno.make_qr(link).matrix]
