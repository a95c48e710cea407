"""A throw-away PostgreSQL, if this machine has the programs for one."""

import atexit
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path
from urllib.parse import quote

import psycopg

SCRATCH = Path(tempfile.mkdtemp(prefix="sixfaces-"))
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)

_WANTED = os.environ.get("SIXFACES_TEST_DATABASE", "")


@cache
def postgres_programs():
    if _WANTED == "sqlite" or os.name == "nt":
        return None
    on_path = [Path(found).resolve() for found in [shutil.which("initdb")] if found]
    packaged = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    folders = (initdb.parent for initdb in (*packaged, *on_path))
    return next((folder for folder in folders if (folder / "postgres").exists()), None)


class Cluster:
    """It listens on a socket in its own folder, and nowhere else."""

    def __init__(self, folder, durable=True):
        self.folder, self.durable = folder, durable

    def url(self, name="postgres"):
        return f"postgresql://sixfaces@{quote(str(self.folder), safe='')}/{name}"

    def new_database(self, name):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments, check=True):
        # PostgreSQL refuses to run as root.
        user = {"user": "nobody"} if os.geteuid() == 0 else {}
        command = [postgres_programs() / program, "-D", self.folder / "data", *arguments]
        return subprocess.run(
            command, check=check, cwd=self.folder, stdout=subprocess.DEVNULL, **user
        )

    def is_running(self):
        return self._run("pg_ctl", "status", check=False).returncode == 0

    def start(self):
        fsync = "on" if self.durable else "off"
        options = f"-c listen_addresses='' -k {self.folder} -c fsync={fsync}"
        self._run("pg_ctl", "-w", "-l", self.folder / "log", "-o", options, "start")

    def stop(self):
        """Abruptly, as in a crash."""
        self._run("pg_ctl", "-m", "immediate", "stop", check=False)

    @contextmanager
    def running(self):
        self.folder.mkdir(mode=0o700)
        if os.geteuid() == 0:
            SCRATCH.chmod(0o711)
            shutil.chown(self.folder, "nobody")
        self._run("initdb", "-U", "sixfaces", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        self.start()
        try:
            yield self
        finally:
            self.stop()


_OF_THE_TESTS = Cluster(SCRATCH / "pg", durable=False)


def url():
    return _OF_THE_TESTS.url() if postgres_programs() else ""


def new_database(name):
    """Its URL, or nothing where the tests run on SQLite."""
    return _OF_THE_TESTS.new_database(name) if postgres_programs() else ""


def running():
    return _OF_THE_TESTS.running() if postgres_programs() else nullcontext()


def what_was_left_out():
    if not postgres_programs() and _WANTED != "sqlite":
        return "PostgreSQL was not found (no initdb): the database tests ran on SQLite only."
    return None
