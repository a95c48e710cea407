"""JSON files as people really save them."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal, InvalidOperation
from typing import Any

from pydantic import ValidationError

from rules.problems import BadInput
from rules.values import first_problem

MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_NESTING = 32

_OBJECT_ON_ITS_OWN_LINE = re.compile(r"^\{", re.MULTILINE)
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{},]', re.DOTALL)
# Each becomes an object many times its size in the file.
_MOST_TOKENS = 600_000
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
    return decoded(raw)[0]


def decoded(raw: bytes) -> tuple[str, str]:
    """Text from Unicode of any width or from Windows-1252, and which it was."""
    marked = [encoding for mark, encoding in _MARKS if raw.startswith(mark)]
    guessed = json.detect_encoding(raw)
    for encoding in marked[:1] or ([guessed, "cp1252"] if guessed == "utf-8" else [guessed]):
        try:
            return raw.decode(encoding).lstrip("\ufeff"), encoding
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
    _require_shallow(text)
    try:
        return json.loads(
            text, object_pairs_hook=_without_repeats, parse_float=Decimal, strict=False
        )
    except json.JSONDecodeError as error:
        if error.pos >= len(text) or error.msg.startswith("Unterminated"):
            raise Unreadable("file_cut", line=error.lineno) from None
        raise Unreadable("file_not_json", line=error.lineno, column=error.colno) from None
    except (ValueError, InvalidOperation):
        # Numbered beyond what Python agrees to parse.
        raise Unreadable("file_foreign") from None


def _require_shallow(text: str) -> None:
    depth = 0
    for count, token in enumerate(_STRING_OR_BRACKET.finditer(text)):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_NESTING:
            raise Unreadable("file_too_nested", limit=MAX_NESTING)
        if count > _MOST_TOKENS:
            raise Unreadable("file_too_many_values")


def write_json(document: object) -> bytes:
    return (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode()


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


def path_of(location: Sequence[int | str]) -> str:
    """Rows are counted from 1, as people count them."""
    steps = (
        f"[{step + 1}]" if isinstance(step, int) else f".{printable(step)}" for step in location
    )
    return "".join(steps).removeprefix(".")


@contextmanager
def located(*within: str) -> Iterator[None]:
    """Turn a failed validation into a message that says where."""
    try:
        yield
    except ValidationError as error:
        location, problem = first_problem(error)
        path = path_of((*within, *location))
        raise Unreadable("file_bad_value", path=path, reason=problem) from None
