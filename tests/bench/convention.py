"""A convention: every tab follows its table, while players edit, roll and print."""

import secrets
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles

from tests.bench.stage import Person, Site, postgresql, say
from tests.support.http import HTMX

TABLES, PLAYERS, WORKERS = 100, 5, 2
POLL_SECONDS = 1.5
# Mean seconds between two of them, at each table.
PACE = {"edit": 40, "roll": 40, "PDF": 600}
BURST = 40


class Tab(Person):
    def __init__(self, site, who, seed):
        super().__init__(site, who, seed)
        self.rolls, self.timings = 0, []

    def roll(self):
        url = f"{self.table}tools/test/?who={self.pk.replace('-', '')}&ability=sports"
        self.note("roll preview", self.get(url, HTMX).expect(200))
        reply = self.post(url, HTMX, key=secrets.token_hex(12)).expect(200)
        self.rolls += 1
        return reply

    def note(self, name, reply):
        self.timings.append((name, time.monotonic(), reply.seconds))

    def follow(self, start, end):
        time.sleep(max(start + self.chance.random() * POLL_SECONDS - time.monotonic(), 0))
        actions = {"edit": self.click, "roll": self.roll, "PDF": self.pdf} if self.pk else {}
        while time.monotonic() < end:
            for name, act in actions.items():
                if self.chance.random() < POLL_SECONDS / (PACE[name] * PLAYERS):
                    self.note(name, act())
            reply = self.poll()
            self.note("changed poll" if reply.status == 200 else "unchanged poll", reply)
            time.sleep(POLL_SECONDS)


def _burst(pool, site, players, at):
    """That many PDFs are asked for at once, on top of all the rest."""
    time.sleep(at - time.monotonic())
    replies = list(pool.map(lambda who: Person(site, who).pdf(), players[:BURST]))
    return time.monotonic(), [reply.seconds for reply in replies]


def _report(times):
    for name, seconds in times.items():
        centiles = quantiles(seconds * 2, n=100, method="inclusive")
        p50, p99 = centiles[49] * 1000, centiles[98] * 1000
        say(f"  {name:24} {len(seconds):6} requests   p50 {p50:6.0f} ms   p99 {p99:6.0f} ms")


def run(quick):
    with postgresql() as cluster:
        if not cluster:
            return
        site = Site(cluster)
        tables = site.cast("tables", TABLES, PLAYERS)
        players = [who for table in tables for who in table["players"]]
        everyone = [*players, *(table["gm"] for table in tables)]
        with site.serving("--workers", WORKERS), ThreadPoolExecutor(len(everyone) + BURST) as pool:
            tabs = [Tab(site, who, seed) for seed, who in enumerate(everyone)]
            for tab in tabs:
                if tab.pk:
                    tab.open_sheet()
                tab.poll()
            start, seconds = time.monotonic() + 1, 20 if quick else 120
            following = [pool.submit(tab.follow, start, start + seconds + 20) for tab in tabs]
            printed_at, burst = _burst(pool, site, players[::PLAYERS], start + seconds)
            for tab in following:
                tab.result()
            assert "ERROR" not in site.log, site.log
        audit = site.cast("audit")
        for tab in tabs[: len(players)]:
            tab.require_nothing_lost(audit)
        assert site.cast("events") == sum(tab.rolls for tab in tabs)
    usual, meanwhile = defaultdict(list), defaultdict(list, PDF=burst)
    for name, at, took in (timing for tab in tabs for timing in tab.timings):
        if at < start + seconds:
            usual[name].append(took)
        elif at - took < printed_at:
            meanwhile[name].append(took)
    say(f"{len(tabs)} tabs for {seconds} s. No error, no lost edit or roll, and the books balance.")
    _report(usual)
    say(f"During a burst of {BURST} PDFs, which took {printed_at - start - seconds:.1f} s:")
    _report(meanwhile)
