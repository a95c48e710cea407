import http.cookiejar
import os
import re
import subprocess
import sys
import urllib.parse
import urllib.request
from contextlib import contextmanager

import pytest
from django.core.management import call_command
from django.db import OperationalError, connection
from django.test import Client

from sheets.server.assets import TEMPLATES_DIR
from tests.support import databases
from tests.support.pdfs import page_count
from tests.support.sheets import FILES
from tests.support.web import words

MANAGE = [sys.executable, TEMPLATES_DIR.parent / "manage.py"]


def environment(folder, **more):
    ours = ("SIXFACES_", "DJANGO_", "DATABASE_URL")
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(ours)}
    return {**inherited, "SIXFACES_DATA_DIR": str(folder), **more}


def sixfaces(*arguments, env):
    return subprocess.run(
        [*MANAGE, *arguments], env=env, capture_output=True, text=True, timeout=60
    )


@contextmanager
def serving(env):
    command = [*MANAGE, "serve", "--port", "0"]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


@pytest.fixture
def fresh_database(transactional_db):
    if not databases.url():
        return {}
    with connection.cursor() as cursor:
        cursor.execute("DROP DATABASE IF EXISTS served")
        cursor.execute("CREATE DATABASE served")
    return {"DATABASE_URL": databases.url("served")}


def test_serve_starts_from_nothing_and_keeps_everything(tmp_path, fresh_database):
    env = environment(tmp_path / "data", **fresh_database)
    cookies = urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), cookies)
    with serving(env) as address:
        home = browser.open(address).read().decode()
        style = browser.open(urllib.parse.urljoin(address, re.search(r"/static/\S+css", home)[0]))
        assert "max-age=31536000" in style.headers["Cache-Control"]
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', home)[1]
        form = f"csrfmiddlewaretoken={token}&example=margot".encode()
        sheet = browser.open(f"{address}characters/new/", form).url.removeprefix(address)
        port = str(urllib.parse.urlsplit(address).port)
        assert "Cannot listen" in sixfaces("serve", "--port", port, env=env).stderr
    secret = tmp_path / "data" / "secret_key"
    first_secret = secret.read_text()

    with serving(env) as address:
        assert page_count(browser.open(f"{address}{sheet}sheet.pdf").read()) == 2
    assert secret.read_text() == first_secret
    assert secret.stat().st_mode & 0o077 == 0
    assert (tmp_path / "data" / "sixfaces.sqlite3").exists() != bool(fresh_database)


def test_file_commands_leave_nothing_behind(tmp_path):
    result = sixfaces("validate", FILES / "margot.json", env=environment(tmp_path / "data"))
    assert (result.returncode, list(tmp_path.iterdir())) == (0, [])


@pytest.mark.parametrize(
    "setting",
    [
        {"SIXFACES_DATA_DIR": str(FILES / "margot.json" / "data")},
        {"SIXFACES_TIME_ZONE": "Mordor"},
        {"SIXFACES_URL": "fiches.example.org"},
        {"DATABASE_URL": "mysql://user:secret@localhost/db"},
        {"SIXFACES_EMAIL_URL": "smtp://mail.example.org"},
    ],
    ids=lambda setting: next(iter(setting)),
)
def test_a_faulty_setting_is_named(tmp_path, setting):
    result = sixfaces("serve", env=environment(tmp_path, **setting))
    assert result.returncode == 1
    assert next(iter(setting)) in result.stderr
    assert "Traceback" not in result.stderr


def test_pages_are_strict_and_private(tab):
    headers = tab.page().headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "private, no-store"
    assert "HX-Request" in headers["Vary"]


def test_a_wrong_host_or_origin_names_the_setting_but_the_probe_passes(db, settings):
    settings.ALLOWED_HOSTS = ["fiches.example.org"]
    client = Client(enforce_csrf_checks=True)
    assert "SIXFACES_URL" in words(client.get("/"))
    elsewhere = {"Host": "fiches.example.org", "Origin": "https://example.org"}
    assert "SIXFACES_URL" in words(client.post("/characters/new/", headers=elsewhere))
    assert client.get("/healthz").status_code == 200


def test_without_its_database_the_site_says_so(tab):
    def fail(*query):
        raise OperationalError

    tab.client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        assert tab.client.get("/healthz").status_code == 503
        assert "Ce qui était enregistré est intact" in words(tab.page())


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes" in capsys.readouterr().out
