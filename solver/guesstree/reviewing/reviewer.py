"""The values of guesses and the reviews of games, in bulk: the player's own judge, kept warm."""

import secrets
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from guesstree.errors import BadInput, GuesstreeError, NoResult, Spelling, as_argument
from guesstree.play.advisor import Advisor, Typed
from guesstree.play.advisors import advisor_for
from guesstree.play.setup import Setup
from guesstree.reading.played import Played
from guesstree.reviewing.grades import Turn, outcome_of
from guesstree.reviewing.judge import Judge
from guesstree.reviewing.review import answer_of
from guesstree.reviewing.valuer import BulkValuer
from guesstree.rules.boards import Boards, Shown
from guesstree.rules.patterns import is_pattern
from guesstree.rules.position import Position
from guesstree.rules.words import split_words

#: A game's guesses or clues, and its answer if the clues do not show that.
Logged = tuple[str | Iterable[str], str | Iterable[str] | None]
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
}

#: The value of every guess is searched for in a position of up to so many words.
_MOST_FOR_EVERY_GUESS = 300
_POSITIONS_REMEMBERED = 20_000


class Reviewer:
    """It answers any number of questions about one game, and takes a bounded amount of memory.

    A copy that is sent to a worker process keeps its table there from one job to the next.
    """

    def __init__(self, setup: Setup, exact: bool = False, token: str | None = None) -> None:
        self._setup, self._exact, self._token = setup, exact, token or secrets.token_hex(8)
        self._solver: Advisor[Any] = advisor_for(setup)
        self._valuer = BulkValuer(self._solver, exact)
        self._position = lru_cache(_POSITIONS_REMEMBERED)(self._new_position)
        self._alone = threading.Lock()

    def __reduce__(self) -> tuple[object, ...]:
        return _revived, (self._setup, self._exact, self._token)

    def cost(self, clues: Typed, guess: str) -> float:
        """Return what a word costs after the clues. One that beats every legal guess costs zero."""
        with self._alone:
            position = self._unsolved(clues)
            _, _, score, own = self._valuer.valued(position, self._solver.game.word(guess))
        return max(0.0, own.value - score.value) if own else 0.0

    def values(self, clues: Typed) -> list[tuple[str, float, float, bool]]:
        """Return each legal guess with its value, its cost and whether those are estimates."""
        with self._alone:
            position = self._unsolved(clues)
            _, best, score, _ = self._valuer.valued(position)
            values, are_exact = self._values(position, best, score.value)
        # Among equals the solver's move comes first, and then the commoner word.
        in_order = sorted(values.items(), key=lambda pair: (round(pair[1], 9), pair[0] != best))
        estimated = score.estimated or not are_exact
        return [(word, own, max(0.0, own - score.value), estimated) for word, own in in_order]

    def rows(self, games: Iterable[tuple[int, Any]], spelling: Spelling = as_argument) -> list[Row]:
        """Return the rows of these games, each of which comes with its index."""
        rows = []
        for index, logged in games:
            try:
                with self._alone:
                    rows += [(index, *row) for row in self._rows_of(_played(logged))]
            except GuesstreeError as fault:
                rows.append(unreadable(index, fault.worded(spelling)))
        return rows

    def _values(
        self, position: Position | Boards, best: str | None, value: float
    ) -> tuple[dict[str, float], bool]:
        """Return the value of each legal guess, and whether they are exact."""
        from guesstree.engine.values import rough_costs

        if isinstance(position, Boards) or self._setup.options.adversary:
            raise BadInput("the values of all the guesses are for one board with a hidden word.")
        is_small = self._exact or len(position.candidates) <= _MOST_FOR_EVERY_GUESS
        if best and is_small and self._valuer.searches_in_full(position):
            return self._valuer.exactly.values(position), True
        costs = rough_costs(position)
        if best is None:  # the game is lost, whatever is played
            return dict.fromkeys(costs, value), True
        return {word: value + (0 if word == best else cost) for word, cost in costs.items()}, False

    def _unsolved(self, clues: Typed) -> Position | Boards:
        position = self._position(self._solver.clues(clues))
        if position.solved:
            raise NoResult(f"{position.clues[-1]} ended the game. Leave it out to value a guess.")
        return position

    def _new_position(self, clues: tuple[Shown, ...]) -> Position | Boards:
        if not clues:
            return self._solver.position()
        return self._solver.after(self._position(clues[:-1]), clues[-1])

    def _rows_of(self, played: Played) -> Iterator[Row]:
        solver, game = self._solver, self._solver.game
        if not (guesses := split_words(played.typed)):
            raise BadInput("the game has no guess.")
        has_colours = any(":" in part or is_pattern(part.replace("/", "")) for part in guesses)
        if not (played.answer or has_colours or self._setup.options.adversary):
            raise BadInput("the game has no answer, and its guesses have no colours.")
        clues: tuple[Any, ...] = played.clues(solver)
        answer = answer_of(solver, clues, played.answer)
        turns, outcome = (
            self._turns(clues, answer.split(",") if answer else []),
            outcome_of(clues, game),
        )
        for number, clue in enumerate(clues):
            turn = next(turns, None) or Turn(clue)
            figures = turn.best, turn.cost, turn.luck_guesses, turn.estimated, None
            about = turn.pattern, turn.value, turn.remaining_before
            flags = self._setup.lists(clue.guess), not game.why_illegal(clue.guess, clues[:number])
            yield number + 1, clue.guess, *figures, *about, *flags, outcome

    def _turns(self, clues: tuple[Shown, ...], answers: Sequence[str]) -> Iterator[Turn]:
        before = self._setup.before(answers)
        if before is not self._setup:  # its answer was no past one when the game was played
            return Reviewer(before, self._exact)._turns(clues, answers)
        positions = []
        with suppress(NoResult):  # the positions end where no listed word fits
            for count in range(len(clues) + 1):
                positions.append(self._position(clues[:count]))
        return Judge(self._valuer).turns(positions, clues, answers)


def unreadable(index: int, cause: str) -> Row:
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


_kept_in_worker: dict[str, Reviewer] = {}


def _revived(setup: Setup, exact: bool, token: str) -> Reviewer:
    """Return this process's copy of a reviewer. Only that of the latest one is kept."""
    if token not in _kept_in_worker:
        _kept_in_worker.clear()
        _kept_in_worker[token] = Reviewer(setup, exact, token)
    return _kept_in_worker[token]
