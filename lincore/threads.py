"""Runs work on the cores that BLAS was given, in place of BLAS's own threads.

BLAS shares out small products badly, and on a busy machine they then take a hundred times as long.
"""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np

_borrowing = threading.RLock()
_borrowed: list[int] = []  # the number of threads to give back to each BLAS library


@contextmanager
def one_blas_thread() -> Iterator[int]:
    """Borrow the cores, and yield their number.

    BLAS's setting belongs to the process, so only one thread at a time may change it.
    """
    if not _borrowing.acquire(blocking=False):
        yield 1
        return
    libraries = [] if _borrowed else _blas()  # an outer call may have them already
    try:
        for library in libraries:
            _borrowed.append(library.num_threads)
            library.set_num_threads(1)
        yield min(_borrowed or [os.cpu_count() or 1])
    finally:
        for library in reversed(libraries[: len(_borrowed)]):
            library.set_num_threads(_borrowed.pop())
        _borrowing.release()


def in_threads(work: Callable[[Any], Any], parts: list[Any]) -> list[Any]:
    """`work` on all the parts at once."""
    others = [_pool(os.getpid()).submit(quietly, work, part) for part in parts[1:]]
    try:
        return [work(parts[0]), *(other.result() for other in others)]
    except BaseException:
        wait(others)  # they may still be reading a chunk that its owner is about to reuse
        raise


def quietly(f: Callable[..., Any], *arguments: Any) -> Any:
    """A call without floating-point warnings, which each thread must turn off for itself."""
    with np.errstate(all="ignore"):
        return f(*arguments)


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """Kept, since a thread takes longer to start than a small fit; a forked process has its own."""
    return ThreadPoolExecutor(os.cpu_count(), "lincore")


@cache
def _blas() -> list[Any]:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas").lib_controllers
