"""Review the games of a log on every core."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial

import polars as pl

from guesstree.building.work import Work, run_jobs
from guesstree.errors import as_flag
from guesstree.reading.logs import Entry
from guesstree.reviewing.reviewer import COLUMNS, Reviewer, Row, unreadable

_GAMES_IN_A_JOB = 100
#: Up to so many games, starting workers does not pay.
_FEW_GAMES = 300


def review_log(reviewer: Reviewer, entries: Sequence[Entry], work: Work) -> pl.DataFrame:
    """Return the rows of every game. They are the same for any number of workers."""
    rows = [unreadable(at, entry) for at, entry in enumerate(entries) if isinstance(entry, str)]
    games = [(at, entry) for at, entry in enumerate(entries) if not isinstance(entry, str)]
    games.sort(key=lambda game: str(game[1]).lower())  # so that a job's games share positions
    batches = (games[at : at + _GAMES_IN_A_JOB] for at in range(0, len(games), _GAMES_IN_A_JOB))
    jobs = (partial(reviewer.rows, batch, as_flag) for batch in batches)
    frames, done = [frame_of_rows(rows)], len(rows)
    work.report("games", done, len(entries), "")
    with closing(run_jobs(work, jobs, brief=len(games) <= _FEW_GAMES)) as results:
        for finished in results:
            frames.append(frame_of_rows(finished))
            done += frames[-1]["game"].n_unique()
            work.report("games", done, len(entries), "")
    return pl.concat(frames).sort("game", "turn")


def frame_of_rows(rows: Sequence[Row]) -> pl.DataFrame:
    return pl.DataFrame(rows, COLUMNS, orient="row")
