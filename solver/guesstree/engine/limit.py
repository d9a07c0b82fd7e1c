"""A limit ends a search before it has its answer."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

#: The work that a player's move may take. It is about a second on one processor core.
MOVE_WORK = 1_000_000_000
#: The share of a limit's work that each question besides the move gets, such as a guess's score.
QUESTION_SHARE = 0.25


class OutOfWork(Exception):
    """A search has done all the work that it was allowed."""


class Stopped(Exception):
    """The deadline passed, or the question was cancelled."""


@dataclass(frozen=True)
class Limit:
    """How far a search may go. Work is counted and not timed, so every machine gets one answer.

    A strategy that can make do with less gives its best answer when the work runs out, and an exact
    one raises OutOfWork. Each raises Stopped at the deadline or once it is cancelled, since an
    answer that depended on the clock could not be repeated.
    """

    #: The work allowed. None means MOVE_WORK for `search`, and no end for an exact one.
    work: int | None = None
    #: The time to stop, as `time.time` has it, so that it means the same in a worker.
    deadline: float = math.inf
    #: A function that is asked again and again whether the answer is no longer wanted.
    cancelled: Callable[[], bool] | None = None

    def check(self) -> None:
        """Raise Stopped if the search must end now."""
        if time.time() > self.deadline or (self.cancelled and self.cancelled()):
            raise Stopped

    def scaled(self, share: float) -> "Limit":
        """Return the limit with this share of its work, or of MOVE_WORK if it names none."""
        return replace(self, work=round(share * (MOVE_WORK if self.work is None else self.work)))

    def with_any_work(self) -> "Limit":
        return replace(self, work=None)


NO_LIMIT = Limit()
