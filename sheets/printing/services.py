import io
import json
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

import pypdf
import typst
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.character.ruleset import Options
from sheets.heavy_work import in_turn
from sheets.printing.document import Document
from sheets.reference.panels import Ruling
from sheets.reference.screen import screen
from sheets.server.assets import TEMPLATES_DIR

PAPERS = {"a4": "a4", "letter": "us-letter"}


@cache
def _fonts() -> typst.Fonts:
    """The host's fonts stand in for what Alegreya lacks, such as kanji or emoji."""
    return typst.Fonts(font_paths=[Path(__file__).parent / "fonts"])


@cache
def _sources(main: str) -> dict[str, bytes]:
    found = {path.name: path.read_bytes() for path in (TEMPLATES_DIR / "printing").glob("*.typ")}
    return {**found, "main.typ": found[main]}


def _age_the_cache() -> None:
    """Typst keeps 10 MB of each sheet until ten more documents have passed, and cannot be told
    to forget. After a few empty ones, only what recent sheets have in common stays."""
    for _empty in range(3):
        typst.compile(b"", font_paths=_fonts(), format="svg")


def _compile(template: str, paper: str, **data: object) -> bytes:
    # As JSON, so that nothing a user typed can be taken for markup. As a file, because a change
    # of `sys_inputs` makes Typst forget the headings and skills that it has already laid out.
    job = json.dumps({**data, "paper": PAPERS[paper], "language": get_language()})
    files: Any = {**_sources(template), "job.json": job.encode()}
    return in_turn(lambda: typst.compile(files, font_paths=_fonts(), format="pdf"), _age_the_cache)


def render_pdf(documents: Sequence[Document], paper: str = "a4") -> bytes:
    """Several sheets are laid out one by one: together they would take 15 MB each."""
    if len(documents) == 1:
        return _compile("main.typ", paper, document=documents[0])
    whole = pypdf.PdfWriter()
    for document in documents:
        whole.append(io.BytesIO(_compile("main.typ", paper, document={**document, "file": None})))
    whole.add_metadata({"/Title": _("Character sheet")})
    whole.write(file := io.BytesIO())
    return file.getvalue()


def render_screen(title: str, options: Options | None, paper: str = "a4") -> bytes:
    def marked(ruling: Ruling) -> tuple[str, str]:
        return ruling.text, "" if ruling.basis == "book" else ruling.basis_label

    chapters = [
        (chapter, [{**asdict(panel), "rulings": [*map(marked, panel.rulings)]} for panel in panels])
        for chapter, panels in screen(options)
    ]
    return _compile(
        "screen.typ",
        paper,
        title=title,
        chapters=chapters,
        key=_(
            "The figures are the books’, and the words are ours. A rule with no mark is the book’s."
        ),
        credit=_("6FACES © Greg Cruz 2002, free to copy for non-commercial use")
        + " · "
        + _("Tecumah Gulch is by Studio09"),
    )
