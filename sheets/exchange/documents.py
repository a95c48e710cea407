"""JSON files as people really save them."""

import codecs
import json
import re
from collections import Counter
from decimal import Decimal, InvalidOperation
from typing import Any

from rules.problems import BadInput

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024

_OBJECT_ON_ITS_OWN_LINE = re.compile(r"^\{", re.MULTILINE)
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


class Unreadable(BadInput):
    """The file cannot be taken for what it should be."""


def decode(raw: bytes) -> str:
    """Text from Unicode of any width, or from Windows-1252."""
    marked = [encoding for mark, encoding in _MARKS if raw.startswith(mark)]
    guessed = json.detect_encoding(raw)
    for encoding in marked[:1] or ([guessed, "cp1252"] if guessed == "utf-8" else [guessed]):
        try:
            return raw.decode(encoding).lstrip("\ufeff")
        except UnicodeDecodeError:
            continue
    raise Unreadable("file_not_text")


def read_json(raw: bytes) -> Any:
    if len(raw) > MAX_BYTES:
        raise Unreadable("file_too_big", limit=MAX_MEGABYTES)
    text = decode(raw).rstrip().removesuffix("\x1a")
    if not text:
        raise Unreadable("file_empty")
    if not text.lstrip().startswith(("{", "[")):
        if start := _OBJECT_ON_ITS_OWN_LINE.search(text, 0, 1000):
            raise Unreadable("file_has_preamble", line=text.count("\n", 0, start.end()) + 1)
        raise Unreadable("file_foreign")
    try:
        return json.loads(
            text, object_pairs_hook=_without_repeats, parse_float=Decimal, strict=False
        )
    except json.JSONDecodeError as error:
        if error.pos >= len(text) or error.msg.startswith("Unterminated"):
            raise Unreadable("file_cut", line=error.lineno) from None
        raise Unreadable("file_not_json", line=error.lineno, column=error.colno) from None
    except (RecursionError, ValueError, InvalidOperation):
        # Nested or numbered beyond what Python agrees to parse.
        raise Unreadable("file_foreign") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would silently keep the last of two equal keys."""
    document = dict(pairs)
    if len(document) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Unreadable("file_repeated_key", name=printable(key))
    return document


def printable(key: object) -> str:
    """A key from a file, fit to be quoted in a message."""
    return "".join(char if char.isprintable() else "?" for char in str(key)[:60])
