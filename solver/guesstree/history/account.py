"""Account for the guesses of one game or of many, in figures that still add up once rounded.

guesses = par + what the choices cost - what luck saved
"""

from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from guesstree.errors import counted
from guesstree.reply import Reply


def rounded_sum(
    par: float, cost: float, luck_guesses: float, digits: int = 1
) -> tuple[int, int, int, int]:
    """Return the total, and par, the cost and what luck added, as parts that add up to it.

    All four are whole numbers of tenths, or with more `digits` of hundredths and so on.
    """
    par, cost, added = (figure * 10**digits for figure in (par, cost, -luck_guesses))
    total = _whole(par + cost + added)
    spare = total - round(par) - round(cost) - round(added)
    # Par is the same for every game, so the figure that gives way is the nearer of the others.
    if spare * (cost - round(cost)) > spare * (added - round(added)):
        return total, round(par), round(cost) + spare, round(added)
    return total, round(par), round(cost), round(added) + spare


class Finished(NamedTuple):
    """The figures of a game that was won or lost."""

    solved: bool
    #: The guesses that a win took, or the loss cost.
    guesses: float
    par: float
    cost: float
    luck_guesses: float


class Means(Reply):
    """The mean figures of some games, in which guesses = par + cost - luck_guesses + ungraded."""

    games: int
    guesses: float
    par: float
    cost: float
    luck_guesses: float
    ungraded: float
    """What was added by turns that have no figures, because no listed word fitted."""

    def rounded(self, digits: int) -> "Means":
        graded, par, cost, added = rounded_sum(self.par, self.cost, self.luck_guesses, digits)
        guesses = _whole(self.guesses * 10**digits)
        figures = guesses, par, cost, -added, guesses - graded
        return Means(self.games, *(figure / 10**digits for figure in figures))


class Account(Reply):
    """Where the guesses went. Losses are apart, since one would outweigh weeks of wins."""

    IN_JSON = {"digits": None}

    wins: Means | None
    losses: Means | None
    """Each of these games counts as its loss cost."""
    digits: int

    @property
    def mean(self) -> float | None:
        """The mean guesses of all the games, where a lost one counts as its loss cost."""
        sides = list(filter(None, [self.wins, self.losses]))
        games = sum(side.games for side in sides)
        return fsum(side.guesses * side.games for side in sides) / games if games else None

    @property
    def rounded_wins(self) -> Means | None:
        """The figures of the wins as `text` has them."""
        return self.wins.rounded(self.digits) if self.wins else None

    @property
    def text(self) -> str:
        """The sum of a win, the sum of a loss, and what the losses add to the average."""
        wins, losses = self.rounded_wins, self.losses.rounded(self.digits) if self.losses else None
        sentences = []
        if wins:
            taken = self._spelled(wins.guesses)
            sentences.append(f"A win took {taken} guesses on average: {self._parts(wins)}.")
        if losses:
            price = self._spelled(losses.guesses).rstrip("0").rstrip(".")
            sentences.append(f"A loss counts as {price}: {self._parts(losses)}.")
        if wins and losses:
            mean = _whole((self.mean or 0) * 10**self.digits) / 10**self.digits
            sentences.append(
                f"With {counted(losses.games, 'loss')} the average is {self._spelled(mean)}, "
                f"which is {self._spelled(mean - wins.guesses)} "
                f"{'less' if mean < wins.guesses else 'more'}."
            )
        return " ".join(sentences)

    def _parts(self, means: Means) -> str:
        def effect(cause: str, added: float) -> str:
            return f"{cause} {'saved' if added < 0 else 'cost'} {self._spelled(added)}"

        parts = [f"par was {self._spelled(means.par)}", effect("choices", means.cost)]
        parts.append(effect("luck", -means.luck_guesses))
        if means.ungraded:
            parts.append(effect("turns that have no grade", means.ungraded))
        return f"{', '.join(parts[:-1])}, and {parts[-1]}"

    def _spelled(self, figure: float) -> str:
        return f"{abs(figure):.{self.digits}f}"


def account_of(games: Sequence[Finished], digits: int = 2) -> Account:
    """Return the account of these games, whose text has one or more `digits` after the point."""
    wins, losses = ([game for game in games if game.solved == won] for won in (True, False))
    return Account(_means_of(wins), _means_of(losses), digits)


def _means_of(games: Sequence[Finished]) -> Means | None:
    if not games:
        return None
    _, guesses, par, cost, luck = (fsum(column) / len(games) for column in zip(*games, strict=True))
    return Means(len(games), guesses, par, cost, luck, round(guesses - par - cost + luck, 9) or 0.0)


def _whole(figure: float) -> int:
    """Round a figure, so that the noise in a sum cannot tip one that lies halfway."""
    return round(round(figure, 4))
