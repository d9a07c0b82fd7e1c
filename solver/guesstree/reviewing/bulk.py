"""Review games in bulk: a row for each turn, from one valuer that is kept warm on every core."""

import secrets
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Any

import polars as pl

from guesstree.building.work import Work, run_jobs
from guesstree.errors import BadInput, GuesstreeError, Spelling, as_argument, as_flag
from guesstree.play.advisors import advisor_for
from guesstree.play.setup import Setup
from guesstree.reading.logs import Entry
from guesstree.reading.played import Played
from guesstree.reviewing.grades import outcome_of
from guesstree.reviewing.past import valuer_before
from guesstree.reviewing.review import answer_of, for_least_value
from guesstree.reviewing.reviewer import Reviewer
from guesstree.reviewing.valuer import EXACT, IN_BULK, Valuer
from guesstree.rules.feedback import COLOURS
from guesstree.rules.words import split_words

#: One turn, or one game that cannot be read, in the order of `COLUMNS`.
Row = tuple[Any, ...]

#: The columns of a review in bulk. docs/bulk.md says what each means.
COLUMNS: dict[str, type] = {
    "game": int,
    "turn": int,
    "guess": str,
    "best": str,
    "cost": float,
    "luck_guesses": float,
    "estimated": bool,
    "error": str,
    "pattern": str,
    "value": float,
    "remaining": int,
    "listed": bool,
    "legal": bool,
    "outcome": str,
    "widened": bool,
}

_GAMES_IN_A_JOB = 100
#: Up to so many games, starting workers does not pay.
_FEW_GAMES = 300


class Bulk:
    """A valuer for many games, with a lock for threads. A worker's copy lasts from job to job."""

    def __init__(self, setup: Setup, exact: bool = False, token: str | None = None) -> None:
        self._arguments = setup, exact, token or secrets.token_hex(8)
        solver = advisor_for(for_least_value(setup))
        self.valuer = Valuer(solver, EXACT if exact else IN_BULK, with_odds=False)
        self.alone = threading.Lock()

    def __reduce__(self) -> tuple[object, ...]:
        return _revived, self._arguments

    def rows(self, games: Iterable[tuple[int, Any]], spelling: Spelling = as_argument) -> list[Row]:
        """Return the rows of these games, each of which comes with its index."""
        rows = []
        for index, logged in games:
            try:
                with self.alone:
                    rows += [(index, *row) for row in self._rows_of(_played(logged))]
            except GuesstreeError as fault:
                rows.append(_unreadable(index, fault.worded(spelling)))
        return rows

    def _rows_of(self, played: Played) -> Iterator[Row]:
        solver = self.valuer.solver
        if not (guesses := split_words(played.typed)):
            raise BadInput("the game has no guess.")
        has_colours = any(
            ":" in part or COLOURS.is_pattern(part.replace("/", "")) for part in guesses
        )
        if solver.has_luck and not (played.answer or has_colours):
            raise BadInput("the game has no answer, and its guesses have no colours.")
        clues = played.clues(solver)
        answer, outcome = answer_of(solver, clues, played.answer), outcome_of(clues, solver.game)
        answers = answer.split(",") if answer else []
        turns = Reviewer(valuer_before(self.valuer, answers, clues[0])).turns(clues, answers)
        for number, turn in enumerate(turns):
            figures = turn.best, turn.cost, turn.luck_guesses, turn.estimated, None
            about = turn.pattern, turn.value, turn.remaining_before
            is_legal = not solver.why_illegal(turn.guess, clues[:number])
            flags = solver.setup.lists(turn.guess), is_legal, outcome, turn.widened
            yield number + 1, turn.guess, *figures, *about, *flags


def review_log(bulk: Bulk, entries: Sequence[Entry], work: Work) -> pl.DataFrame:
    """Return the rows of every game. They are the same for any number of workers."""
    rows = [_unreadable(at, entry) for at, entry in enumerate(entries) if isinstance(entry, str)]
    games = [(at, entry) for at, entry in enumerate(entries) if not isinstance(entry, str)]
    games.sort(key=lambda game: str(game[1]).lower())  # so that a job's games share positions
    batches = (games[at : at + _GAMES_IN_A_JOB] for at in range(0, len(games), _GAMES_IN_A_JOB))
    jobs = (partial(bulk.rows, batch, as_flag) for batch in batches)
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


def _unreadable(index: int, cause: str) -> Row:
    """Return the one row of a game that cannot be read."""
    return tuple({"game": index, "error": cause}.get(name) for name in COLUMNS)


def _played(logged: Any) -> Played:
    try:
        guesses, answer = logged
        guesses, answer = (
            words if words is None or isinstance(words, str) else ",".join(words)
            for words in (guesses, answer)
        )
    except (TypeError, ValueError):
        raise BadInput("a game must be a pair of its guesses and its answer, as text.") from None
    return Played([guesses or ""], answer or None)


_kept_in_worker: dict[str, Bulk] = {}


def _revived(setup: Setup, exact: bool, token: str) -> Bulk:
    """Return this process's copy. Only that of the latest original is kept."""
    if token not in _kept_in_worker:
        _kept_in_worker.clear()
        _kept_in_worker[token] = Bulk(setup, exact, token)
    return _kept_in_worker[token]
