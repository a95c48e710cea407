"""PDFs and pictures are made one at a time, so that a burst of them leaves room for edits."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore
from typing import TypeVar

from django.db import connection

MOST_WAITING = 48

Result = TypeVar("Result")

# Always the same thread: the C allocator keeps apart what each thread has once used.
_worker = ThreadPoolExecutor(1, "heavy work")
_places = BoundedSemaphore(MOST_WAITING)


class Busy(Exception):
    """The queue is full."""


def in_turn(work: Callable[[], Result]) -> Result:
    if not _places.acquire(blocking=False):
        raise Busy
    try:
        # Back to the pool, which the queue would otherwise drain.
        if connection.vendor == "postgresql" and not connection.in_atomic_block:
            connection.close()
        return _worker.submit(work).result()
    finally:
        _places.release()
