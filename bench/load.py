"""A load that comes and goes."""

import multiprocessing
import os
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager


def burst(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(random.uniform(0.1, 1))
        end = time.monotonic() + random.uniform(0.1, 1)
        while time.monotonic() < end:
            pass


@contextmanager
def bursty_load() -> Iterator[None]:
    """A process for each CPU, busy half of the time."""
    workers = [multiprocessing.Process(target=burst, args=(os.getpid(),)) for _ in os.sched_getaffinity(0)]
    for worker in workers:
        worker.start()
    try:
        yield
    finally:
        for worker in workers:
            worker.terminate()
            worker.join()
