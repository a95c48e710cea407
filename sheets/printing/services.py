import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import typst
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from sheets.printing.document import Document
from sheets.server.assets import TEMPLATES_DIR

PAPERS = {"a4": "a4", "letter": "us-letter"}

_TEMPLATE = TEMPLATES_DIR / "printing" / "main.typ"
_UNSAFE_IN_A_FILE_NAME = re.compile(r"[^\w'’(),+-]+")
_FILE_NAME_BYTES = 120
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


@cache
def _fonts() -> typst.Fonts:
    """The host's fonts stand in for what Alegreya lacks, such as kanji or emoji."""
    return typst.Fonts(font_paths=[Path(__file__).parent / "fonts"])


def render_pdf(documents: Sequence[Document], paper: str = "a4") -> bytes:
    # The data goes in as JSON, so that nothing a user typed can be taken for markup.
    job = {"documents": documents, "paper": PAPERS[paper], "language": get_language()}
    return typst.compile(_TEMPLATE, font_paths=_fonts(), sys_inputs={"job": json.dumps(job)})


def file_name(name: str) -> str:
    """A name that every system accepts, as close to the character's as can be."""
    stem = _UNSAFE_IN_A_FILE_NAME.sub(" ", name).encode()[:_FILE_NAME_BYTES]
    safe = stem.decode(errors="ignore").strip(" -") or _("character")
    return f"{safe} (6FACES).pdf" if _WINDOWS_DEVICES.fullmatch(safe) else f"{safe}.pdf"
