"""PDFs and pictures are made one at a time, so that a burst of them leaves room for edits."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore
from typing import TypeVar

from django.db import connection

MOST_WAITING = 48

Result = TypeVar("Result")


def _give_way() -> None:
    """On Linux alone, a priority is a thread's own. Those that Typst starts inherit it."""
    if sys.platform == "linux":
        os.nice(4)


# Always the same thread: the C allocator keeps apart what each thread has once used.
_worker = ThreadPoolExecutor(1, "heavy work", _give_way)
_places = BoundedSemaphore(MOST_WAITING)


class Busy(Exception):
    """The queue is full."""


def in_turn(work: Callable[[], Result], tidy_up: Callable[[], None] = lambda: None) -> Result:
    """Waits for `work`, and not for the tidying up."""
    if not _places.acquire(blocking=False):
        raise Busy
    try:
        # Back to the pool, which the queue would otherwise drain.
        if connection.vendor == "postgresql" and not connection.in_atomic_block:
            connection.close()
        result = _worker.submit(work)
        _worker.submit(tidy_up)
        return result.result()
    finally:
        _places.release()
