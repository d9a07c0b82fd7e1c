"""The one compiled function that Python calls, and its cache on disk."""

import hashlib
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from numba import njit, typeof, types
from numba.core import event

from guesstree.search.kernels.estimate import estimate
from guesstree.search.kernels.jit import OPTIONS, borrow
from guesstree.search.kernels.scan import scan
from guesstree.search.kernels.solve import solve, solve_after
from guesstree.search.kernels.state import NONE, Node, Search

SOLVE, ESTIMATE, LIST = range(3)


def compiled(example: Search) -> Callable[..., int]:
    """`run`, from the cache if it is there. One build serves every game."""
    return _compile(typeof(example))


@cache
def _compile(search_type: Any) -> Callable[..., int]:
    # numba's cache notices a change to this file or to the closure, but not to another kernel.
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    edition = int.from_bytes(hashlib.sha256(sources).digest()[:7])

    def run(
        owned: Search,
        task: int,
        size: int,
        weight: int,
        turns: int,
        rules0: int,
        rules1: int,
        word: int,
        budget: int,
    ) -> int:
        search, node = borrow(owned), Node(0, 0, size, weight, turns, 0, 0, NONE, rules0, rules1)
        if task == SOLVE and word == NONE:
            return solve(search, node, budget)
        if task == SOLVE:
            return solve_after(search, node, word, budget)
        if task == ESTIMATE:
            return estimate(search, node, budget).bound
        if task == LIST:
            return scan(search, node, budget, False)
        return edition

    dispatcher = njit(nogil=True, **OPTIONS)(run)
    try:
        dispatcher.enable_caching()  # beside this file, or else in the user's cache folder
        promise = "This happens once"
    except RuntimeError:
        promise = "Set NUMBA_CACHE_DIR to a writable folder to keep the result"
    signature = types.int64(search_type, *[types.int64] * 8)
    with event.install_listener("numba:compile", _Notice(promise)):
        try:
            return dispatcher.compile(signature)
        except Exception:  # a full disk or a damaged cache must not stop the search
            if not dispatcher.overloads:
                dispatcher.recompile()  # which empties the cache
            return dispatcher.compile(signature)


class _Notice(event.Listener):
    """Says why there is a wait, if numba starts to compile."""

    def __init__(self, promise: str) -> None:
        self._message = f"note: compiling the search for this machine. {promise}.\n"

    def on_start(self, _: Any) -> None:
        sys.stderr.write(self._message)
        self._message = ""

    def on_end(self, _: Any) -> None:
        pass
