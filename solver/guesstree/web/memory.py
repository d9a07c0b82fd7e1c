"""Keep a worker's memory flat. Left alone, it rises to the sum of all that was ever at work."""

import ctypes
import gc
import sys
import threading

import psutil

from guesstree.files import MEGABYTE

#: The growth that sets off a tidying.
_SLACK = 12 * MEGABYTE
_M_MMAP_THRESHOLD, _M_ARENA_MAX, _PR_SET_THP_DISABLE = -3, -8, 41


def prepare() -> None:
    """Tune memory once the trees are read. They last, so no collection need look at them again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)
    _libc("mallopt", _M_ARENA_MAX, 1)  # or each thread would keep what it has freed
    _libc("mallopt", _M_MMAP_THRESHOLD, 4 * MEGABYTE)
    # A search touches its large arrays here and there, and each touch would take 2 MB.
    _libc("prctl", _PR_SET_THP_DISABLE, 1, 0, 0, 0)
    _libc("malloc_trim", 0)


class Tidier:
    """A tidier gives back to the system what searches and uncached games have freed."""

    def __init__(self) -> None:
        self._process, self._tidy = psutil.Process(), 0
        self._alone = threading.Lock()

    def tidy(self) -> None:
        with self._alone:
            if (size := self._size()) > self._tidy + _SLACK:
                gc.collect()
                _libc("malloc_trim", 0)
                self._tidy = self._size()
            self._tidy = min(self._tidy, size)

    def _size(self) -> int:
        return self._process.memory_info().rss


def _libc(function: str, *arguments: int) -> None:
    """Call a function of the C library if it is there. Only glibc has all that are used here."""
    if sys.platform == "linux" and (call := getattr(ctypes.CDLL(None), function, None)):
        call(*arguments)
