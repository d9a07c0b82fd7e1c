"""Review games in bulk: a row for each turn, from one valuer that is kept warm on every core."""

import secrets
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

import polars as pl

from guesstree.building.work import Work, run_jobs
from guesstree.errors import (
    BadInput,
    GuesstreeError,
    NoResult,
    Spelling,
    as_argument,
    as_flag,
    printable,
)
from guesstree.play.advisor import Advisor
from guesstree.play.advisors import advisor_for
from guesstree.play.setup import Setup
from guesstree.reading.logs import Entry, Log
from guesstree.reading.moves import Invalid, as_taken, whole_answer
from guesstree.reviewing.grades import outcome_of
from guesstree.reviewing.past import valuer_before
from guesstree.reviewing.review import answer_of, for_least_value
from guesstree.reviewing.reviewer import Reviewer
from guesstree.reviewing.turns import Turn
from guesstree.reviewing.valuer import EXACT, IN_BULK, Valuer
from guesstree.rules.boards import Shown, clues_on, row_for
from guesstree.rules.game import Game

Result = TypeVar("Result")
#: Some games of a log, each with its place in it.
Batch = Iterable[tuple[int, Entry]]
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
    "valid": bool,
    "repeat": bool,
    "fits": bool,
}

_GAMES_IN_A_JOB = 100
#: Up to so many games, starting workers does not pay.
_FEW_GAMES = 300
#: So much of an invalid move is kept.
_LONGEST_MOVE = 60


class Graded(NamedTuple):
    """A game with the figures of its turns."""

    turns: list[Turn]
    #: The text of each invalid move, by its place. Its turn has a guess that tells nothing.
    invalid: dict[int, str]
    answer: str | None
    #: The solver that the game was judged against.
    solver: Advisor


class Bulk:
    """A valuer for many games, with a lock for threads. A worker's copy lasts from job to job."""

    def __init__(self, setup: Setup, exact: bool = False, token: str | None = None) -> None:
        self._arguments = setup, exact, token or secrets.token_hex(8)
        solver = advisor_for(for_least_value(setup))
        self.valuer = Valuer(solver, EXACT if exact else IN_BULK, with_odds=False)
        self.alone = threading.Lock()
        self._solver_games: dict[str, list[str] | None] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return _revived, self._arguments

    def graded(self, entry: Entry, rule: Invalid) -> Graded:
        """Return a game's figures, or raise a GuesstreeError if it cannot be read."""
        if isinstance(entry, str):
            raise BadInput(entry)
        solver = self.valuer.solver
        logged = whole_answer(entry.answer, solver.game)
        valid, moves = as_taken(entry.moves, logged, solver, rule)
        answer = answer_of(solver, valid, logged) if valid else None
        clues, invalid = list[Shown](), {}
        for number, move in enumerate(moves):
            if isinstance(move, str):
                invalid[number] = printable(move[:_LONGEST_MOVE])
            clues.append(_blank(solver.game, clues) if isinstance(move, str) else move)
        answers = answer.split(",") if answer else []
        with self.alone:
            valuer = valuer_before(self.valuer, answers, clues[0])
            turns = list(Reviewer(valuer).turns(clues, answers))
        return Graded(turns, invalid, answer, valuer.solver)

    def solver_game(self, game: Graded) -> list[str] | None:
        """Return the solver's own guesses for a game's answer, if it has any."""
        if game.answer and game.answer not in self._solver_games:
            self._solver_games[game.answer] = None
            with self.alone, suppress(NoResult):
                self._solver_games[game.answer] = game.solver.solve(game.answer).guesses
        return self._solver_games.get(game.answer or "")

    def rows(self, games: Batch, rule: Invalid, spelling: Spelling = as_argument) -> list[Row]:
        """Return a row for each turn of these games, or one for a game that cannot be read."""
        rows = []
        for index, entry in games:
            try:
                rows += [(index, *row) for row in self._rows_of(self.graded(entry, rule))]
            except GuesstreeError as fault:
                cause = {"game": index, "error": printable(fault.worded(spelling))}
                rows.append(tuple(map(cause.get, COLUMNS)))
        return rows

    def _rows_of(self, game: Graded) -> Iterator[Row]:
        solver, clues = self.valuer.solver, [turn.clue for turn in game.turns]
        outcome, played, earlier = outcome_of(clues, solver.game), set[str](), list[Shown]()
        for number, turn in enumerate(game.turns):
            is_valid = number not in game.invalid
            guess = turn.guess if is_valid else game.invalid[number]
            figures = turn.best, turn.cost, turn.luck_guesses, turn.estimated, None
            about = turn.pattern if is_valid else None, turn.value, turn.remaining_before
            is_legal = not solver.why_illegal(guess, earlier) if is_valid else None
            flags = is_valid and solver.setup.lists(guess), is_legal, outcome, turn.widened
            is_repeat = guess.lower() in played
            fits = is_valid and _fits(turn.clue, earlier)
            yield number + 1, guess, *figures, *about, *flags, is_valid, is_repeat, fits
            played.add(guess.lower())
            if is_valid:
                earlier.append(turn.clue)


def _blank(game: Game, earlier: Sequence[Shown]) -> Shown:
    """Return what stands for an invalid move: a guess that shows the same for every answer."""
    guess, answer = "!" * game.length, game.answers[0]
    if game.boards == 1:
        return game.clue_for(guess, answer)
    return row_for(guess, [answer] * game.boards, earlier, game)


def _fits(played: Shown, earlier: Sequence[Shown]) -> bool:
    """Whether a guess agrees with all the earlier clues of some board that is still in play."""
    boards = (board for board, clue in enumerate(played.shown) if clue)
    return any(all(own.fits(played.guess) for own in clues_on(n, earlier)) for n in boards)


def in_batches(
    job: Callable[[Batch], Result], entries: Sequence[Entry], work: Work
) -> Iterator[Result]:
    """Yield what `job` gives for each batch of a log's games, in any order, from every worker."""
    # In this order the games of a batch share their positions.
    games = sorted(enumerate(entries), key=lambda game: _first_words(game[1]))
    starts = range(0, len(games), _GAMES_IN_A_JOB)
    jobs = (partial(job, games[start : start + _GAMES_IN_A_JOB]) for start in starts)
    work.report("games", 0, len(games), "")
    with closing(run_jobs(work, jobs, brief=len(games) <= _FEW_GAMES)) as results:
        for done, result in enumerate(results, 1):
            yield result
            work.report("games", min(done * _GAMES_IN_A_JOB, len(games)), len(games), "")


def _first_words(entry: Entry) -> str:
    return "" if isinstance(entry, str) else " ".join(m.text for m in entry.moves[:3]).lower()


def review_log(bulk: Bulk, log: Log, rule: Invalid, work: Work) -> pl.DataFrame:
    """Return the rows of every game. They are the same for any number of workers."""
    job = partial(bulk.rows, rule=rule, spelling=as_flag)
    frames = map(frame_of_rows, in_batches(job, log.entries, work))
    return pl.concat(frames).sort("game", "turn")


def frame_of_rows(rows: Sequence[Row]) -> pl.DataFrame:
    return pl.DataFrame(rows, COLUMNS, orient="row")


def with_columns(frame: pl.DataFrame, columns: Mapping[str, list[Any]]) -> pl.DataFrame:
    """Return the rows with a log's own columns. One that has a name of ours gets `log_` first."""
    own = list[pl.Series]()
    for name, cells in columns.items():
        heading = printable(name)
        while heading in COLUMNS or heading in (series.name for series in own):
            heading = f"log_{heading}"
        own.append(_series(heading, cells).gather(frame["game"]))
    return frame.with_columns(own)


def _series(name: str, cells: list[Any]) -> pl.Series:
    """Return cells as flags or as numbers if all of them are, and otherwise as text."""
    kinds = {type(cell) for cell in cells if cell is not None}
    if kinds == {bool}:
        return pl.Series(name, cells, pl.Boolean)
    texts = pl.Series(
        name, [None if cell is None else cell_text(cell) for cell in cells], pl.String
    )
    whole = texts.cast(pl.Int64, strict=False)
    if kinds and whole.cast(pl.String).equals(texts):
        return whole
    return texts.cast(pl.Float64) if kinds in ({float}, {int, float}) else texts


def cell_text(cell: object) -> str:
    """Return the text of a log's cell, with a flag as JSON writes it."""
    text = str(cell).lower() if isinstance(cell, bool) else str(cell)
    return text.encode(errors="replace").decode()


_kept_in_worker: dict[str, Bulk] = {}


def _revived(setup: Setup, exact: bool, token: str) -> Bulk:
    """Return this process's copy. Only that of the latest original is kept."""
    if token not in _kept_in_worker:
        _kept_in_worker.clear()
        _kept_in_worker[token] = Bulk(setup, exact, token)
    return _kept_in_worker[token]
