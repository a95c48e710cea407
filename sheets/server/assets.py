"""Where templates, static files and translations are, in a checkout or in a wheel."""

import hashlib
from importlib.metadata import version
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = _PACKAGE.parent if (_PACKAGE.parent / "manage.py").exists() else _PACKAGE / "_bundled"

TEMPLATES_DIR = _ROOT / "templates"
STATIC_DIR = _ROOT / "static"
LOCALE_DIR = _PACKAGE / "locale"


def static_version() -> str:
    """Changes whenever a static file does, so that browsers may keep them for ever."""
    digest = hashlib.sha256(f"{version('django')} {version('django-htmx')}".encode())
    for path in sorted(STATIC_DIR.rglob("*.*")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
