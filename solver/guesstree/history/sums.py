"""Add up the figures that the history stores, for the terminal and for the page."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby
from statistics import fmean
from typing import TypeVar

from guesstree.history.account import Account, Finished, account_of, rounded_sum
from guesstree.history.lines import GameLine
from guesstree.reply import Reply

#: How many of the costliest turns and openers are named.
_FEW = 5
#: A cost below this is written as 0.00, and so is not worth naming.
_SLIGHT = 0.005
#: Up to so many guesses, a distribution also has the numbers that no game took.
_MOST_IN_A_ROW = 50

Key = TypeVar("Key", bound=Hashable)


class GameRow(Reply):
    id: str
    date: str
    puzzle: str
    practice: bool
    guesses: list[str]
    answer: str | None
    solved: bool
    par: float | None
    cost: float
    luck_guesses: float
    solver_guesses: int | None
    """The guesses that the solver takes for the same answer, if that is known."""

    @property
    def rounded(self) -> dict[str, float]:
        """`cost` and `luck_guesses` to a tenth, as the game's review has them."""
        _, _, cost, added = rounded_sum(self.par or 0, self.cost, self.luck_guesses)
        return {"cost": cost / 10, "luck_guesses": -added / 10}


class Totals(Reply):
    played: int
    won: int
    mean: float | None
    """The mean guesses of the games won."""
    streak: int
    """The games won since the last one that was lost."""
    best_streak: int
    cost: float | None
    """The mean cost of a game's choices."""
    luck_guesses: float | None
    """The mean guesses that luck saved in a game, or if negative added."""
    account: Account


class Month(Totals):
    month: str


class CostlyTurn(Reply):
    id: str
    date: str
    turn: int
    guess: str
    best: str | None
    cost: float


class CostlyOpener(Reply):
    opener: str
    played: int
    cost: float
    """What the opener cost in all of its games together."""


class PuzzleSums(Totals):
    """The games of one puzzle, since guesses on four boards do not compare with those on one."""

    puzzle: str
    practice: bool
    distribution: dict[str, int]
    """The games by the guesses that they took, and then those that were `lost`."""
    solver_distribution: dict[str, int]
    """The same for the solver, on those of the answers that are known."""
    months: list[Month]
    costliest_turns: list[CostlyTurn]
    costliest_openers: list[CostlyOpener]

    @property
    def title(self) -> str:
        return f"Practice: {self.puzzle}" if self.practice else self.puzzle


class Sums(Totals):
    """The whole history. Its totals leave practice out."""

    practice: Totals
    puzzles: list[PuzzleSums]
    """Real puzzles come before practice, and then the one played most comes first."""
    games: list[GameRow]
    """Every game, oldest first."""


def sums_of(games: Sequence[GameLine]) -> Sums:
    """Return the figures of these games, which are in the order played."""
    puzzles = _grouped(games, lambda game: (game.practice, game.puzzle)).values()
    return Sums(
        **vars(_totals([game for game in games if not game.practice])),
        practice=_totals([game for game in games if game.practice]),
        puzzles=sorted(map(_puzzle_sums, puzzles), key=lambda own: (own.practice, -own.played)),
        games=list(map(_row, games)),
    )


def _row(game: GameLine) -> GameRow:
    played = game.puzzle, game.practice, game.guesses, game.answer, game.solved
    figures = game.par, game.cost, game.luck_guesses, game.solver_guesses
    return GameRow(game.id, game.date, *played, *figures)


def _totals(games: Sequence[GameLine]) -> Totals:
    wins = [len(game.guesses) for game in games if game.solved]
    streaks = [len(list(run)) if won else 0 for won, run in groupby(g.solved for g in games)]
    return Totals(
        played=len(games),
        won=len(wins),
        mean=_mean(wins),
        streak=streaks[-1] if streaks else 0,
        best_streak=max(streaks, default=0),
        cost=_mean([game.cost for game in games]),
        luck_guesses=_mean([game.luck_guesses for game in games]),
        account=account_of(list(map(_finished, games))),
    )


def _finished(game: GameLine) -> Finished:
    return Finished(game.solved, game.counts_as, game.par or 0, game.cost, game.luck_guesses)


def _puzzle_sums(games: Sequence[GameLine]) -> PuzzleSums:
    own = Counter(_result(len(game.guesses), game) if game.solved else None for game in games)
    solver = Counter(_result(game.solver_guesses, game) for game in games if game.solver_guesses)
    taken = [guesses for guesses in own | solver if guesses is not None]
    between = range(min(taken), min(max(taken), _MOST_IN_A_ROW)) if taken else ()
    results = [*sorted({*taken, *between}), None]
    months = _grouped(games, lambda game: game.date[:7])
    return PuzzleSums(
        **vars(_totals(games)),
        puzzle=games[0].puzzle,
        practice=games[0].practice,
        distribution={str(result or "lost"): own[result] for result in results},
        solver_distribution={str(result or "lost"): solver[result] for result in results},
        months=[Month(**vars(_totals(some)), month=month) for month, some in months.items()],
        costliest_turns=_costliest_turns(games),
        costliest_openers=_costliest_openers(games),
    )


def _result(guesses: int, game: GameLine) -> int | None:
    """Return the guesses taken, or None if so many lose the game."""
    return guesses if guesses <= game.max_guesses else None


def _costliest_turns(games: Sequence[GameLine]) -> list[CostlyTurn]:
    costs = [
        (turn.cost, game, number)
        for game in games
        for number, turn in enumerate(game.turns)
        if number and turn.cost and turn.cost >= _SLIGHT  # openers have a list of their own
    ]
    return [
        CostlyTurn(game.id, game.date, n + 1, game.guesses[n], game.turns[n].best, cost)
        for cost, game, n in sorted(costs, key=lambda each: -each[0])[:_FEW]
    ]


def _costliest_openers(games: Sequence[GameLine]) -> list[CostlyOpener]:
    openers = (
        CostlyOpener(opener, len(own), sum(game.turns[0].cost or 0 for game in own))
        for opener, own in _grouped(games, lambda game: game.guesses[0]).items()
    )
    costly = (opener for opener in openers if opener.cost >= _SLIGHT)
    return sorted(costly, key=lambda opener: -opener.cost)[:_FEW]


def _grouped(
    games: Iterable[GameLine], key: Callable[[GameLine], Key]
) -> dict[Key, list[GameLine]]:
    groups = defaultdict(list)
    for game in games:
        groups[key(game)].append(game)
    return groups


def _mean(figures: Sequence[float]) -> float | None:
    return fmean(figures) if figures else None
