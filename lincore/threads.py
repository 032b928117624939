"""Runs work on the cores that BLAS was given, in place of BLAS's own threads.

BLAS shares out small products badly, and on a busy machine they then take a hundred times as long.
"""

import os
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np

_lock = threading.Lock()
_borrowers: Counter[int] = Counter()  # how deep each thread is in `one_blas_thread`, earliest first
_borrowed: list[int] = []  # the number of threads to give back to each BLAS library


@contextmanager
def one_blas_thread() -> Iterator[int]:
    """Borrow the cores, and yield their number; 1 if another thread has them.

    BLAS's setting belongs to the process, so the first caller changes it and the last restores it.
    """
    me = threading.get_ident()
    with _lock:
        if not _borrowers:
            _borrowed[:] = [library.num_threads for library in _blas()]
            for library in _blas():
                library.set_num_threads(1)
        _borrowers[me] += 1
        first = next(iter(_borrowers))
    try:
        # Once the main thread has ended, Python's pools take no more work.
        is_mine = first == me and threading.main_thread().is_alive()
        yield min(_borrowed or [os.cpu_count() or 1]) if is_mine else 1
    finally:
        with _lock:
            _borrowers[me] -= 1
            if _borrowers[me] == 0:
                del _borrowers[me]
            if not _borrowers:
                for library, threads in zip(_blas(), _borrowed, strict=True):
                    library.set_num_threads(threads)


def in_threads(work: Callable[[Any], Any], parts: list[Any]) -> list[Any]:
    """`work` on all the parts at once."""
    others = [_pool().submit(quietly, work, part) for part in parts[1:]]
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
def _pool() -> ThreadPoolExecutor:
    """Kept, since a thread takes as long to start as a small fit."""
    return ThreadPoolExecutor(os.cpu_count(), "lincore")


def _close_pool() -> None:
    pool = _pool()
    _pool.cache_clear()
    pool.shutdown()


if sys.platform != "win32":
    os.register_at_fork(before=_close_pool)  # its threads would not come along


@cache
def _blas() -> list[Any]:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas").lib_controllers
