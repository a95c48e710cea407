"""Something fails while people edit. Nothing acknowledged is lost, and the page recovers alone."""

import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from random import Random
from threading import Event

from playwright.sync_api import expect

from tests.bench.chromium import chromium, open_sheet
from tests.bench.stage import Person, Site, engines, left_out, new_name, postgresql, say
from tests.support.databases import SCRATCH
from tests.support.servers import wait_until

expect.set_options(timeout=60_000)


def _keep_editing(person, stop):
    """As the page does: the same edit again, until it is answered."""
    while not stop.is_set():
        edit, deadline = person.next_click(), time.monotonic() + 120
        while True:
            assert time.monotonic() < deadline, "An edit never got through."
            with suppress(ConnectionError):
                if person.send(edit).expect(200, 503).status == 200:
                    break
            time.sleep(0.1)


def _type_through(page, fault, words):
    state = page.locator("#save-state")
    with fault():
        page.locator("#identity-row-history").press_sequentially(words)
        expect(state).to_have_attribute("data-state", "unsaved")
        expect(page.locator("#trouble")).to_be_visible()
    expect(state).to_have_attribute("data-state", "saved")


def rehearse(title, browser, site, fault, times):
    """Four people click as fast as they can, and a fifth types in a browser."""
    *others, typist = site.cast("table", 5)["players"]
    stop, chance = Event(), Random(0)
    with site.serving(), ThreadPoolExecutor() as pool:
        people = [Person(site, who, seed) for seed, who in enumerate(others)]
        for person in people:
            person.open_sheet()
        page = open_sheet(browser, site, typist)
        editing = [pool.submit(_keep_editing, person, stop) for person in people]
        try:
            for number in range(times):
                time.sleep(0.5 + chance.random())
                _type_through(page, lambda: fault(site, page), f" Phrase {number}.")
        finally:
            stop.set()
        for person in editing:
            person.result()
        stored = Person(site, typist).open_sheet().text
        assert all(stored.count(f"Phrase {number}.") == 1 for number in range(times))
        page.context.close()
    audit = site.cast("audit")
    for person in people:
        person.require_nothing_lost(audit)
    count = sum(len(person.acknowledged) for person in people)
    say(f"{title}, {times}×: {count} edits acknowledged, each stored once. The page recovered.")


@contextmanager
def killed(site, page):
    site.kill()
    yield
    site.start(port=site.port)


def crashed(cluster):
    @contextmanager
    def fault(site, page):
        cluster.stop()
        yield
        cluster.start()

    return fault


def offline(seconds):
    @contextmanager
    def fault(site, page):
        page.context.set_offline(True)
        yield
        page.wait_for_timeout(seconds * 1000)
        page.context.set_offline(False)

    return fault


@contextmanager
def logged_out(site, page):
    cookies = page.context.cookies()
    page.context.clear_cookies(name="sessionid")
    yield
    page.context.add_cookies(cookies)


@contextmanager
def small_disk():
    disk = SCRATCH / new_name()
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=160m", "tmpfs", disk], check=True)
    try:
        yield disk
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)


def filled(disk, cluster):
    @contextmanager
    def fault(site, page):
        with (disk / "ballast").open("wb", buffering=0) as ballast, suppress(OSError):
            while True:
                ballast.write(bytes(4096))
        # A database first uses up the room that it had set aside.
        logged = len(site.log)
        wait_until(lambda: "ERROR" in site.log[logged:], "writes to fail")
        yield
        (disk / "ballast").unlink()
        if cluster and not cluster.is_running():
            cluster.start()

    return fault


def run(quick):
    times = 1 if quick else 5
    with postgresql() as cluster, chromium() as browser:
        if not browser:
            return
        for name, engine in engines(cluster).items():
            rehearse(f"{name}, server killed", browser, Site(engine), killed, times)
        if cluster:
            rehearse("PostgreSQL crashed", browser, Site(cluster), crashed(cluster), times)
        seconds = 5 if quick else 60
        rehearse(f"Browser offline for {seconds} s", browser, Site(), offline(seconds), 1)
        rehearse("Logged out in mid-sentence", browser, Site(), logged_out, 1)
        if not hasattr(os, "geteuid") or os.geteuid():
            left_out("Mounting a disk to fill takes root.")
            return
        with small_disk() as disk, postgresql(disk) as cramped:
            for name, engine in engines(cramped).items():
                site = Site(engine, disk)
                rehearse(f"{name}, disk full", browser, site, filled(disk, engine), 1)
