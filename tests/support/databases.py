"""A throw-away PostgreSQL, if this machine has the programs for one."""

import atexit
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import quote

SCRATCH = Path(tempfile.mkdtemp(prefix="sixfaces-"))
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)

_CLUSTER = SCRATCH / "pg"
_WANTED = os.environ.get("SIXFACES_TEST_DATABASE", "")


@cache
def postgres_programs():
    if _WANTED == "sqlite" or os.name == "nt":
        return None
    on_path = [Path(found).resolve() for found in [shutil.which("initdb")] if found]
    packaged = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    folders = (initdb.parent for initdb in (*packaged, *on_path))
    return next((folder for folder in folders if (folder / "postgres").exists()), None)


def url(name="postgres"):
    if not postgres_programs():
        return ""
    return f"postgresql://sixfaces@{quote(str(_CLUSTER), safe='')}/{name}"


def what_was_left_out():
    if not postgres_programs() and _WANTED != "sqlite":
        return "PostgreSQL was not found (no initdb): the database tests ran on SQLite only."
    return None


def _run(program, *arguments):
    # PostgreSQL refuses to run as root.
    user = {"user": "nobody"} if os.geteuid() == 0 else {}
    command = [postgres_programs() / program, "-D", _CLUSTER / "data", *arguments]
    subprocess.run(command, check=True, cwd=_CLUSTER, stdout=subprocess.DEVNULL, **user)


@contextmanager
def running():
    if not postgres_programs():
        yield
        return
    _CLUSTER.mkdir(mode=0o700)
    if os.geteuid() == 0:
        SCRATCH.chmod(0o711)
        shutil.chown(_CLUSTER, "nobody")
    _run("initdb", "-U", "sixfaces", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
    options = f"-c listen_addresses='' -k {_CLUSTER} -c fsync=off"
    _run("pg_ctl", "-w", "-l", _CLUSTER / "log", "-o", options, "start")
    try:
        yield
    finally:
        _run("pg_ctl", "-m", "immediate", "stop")
