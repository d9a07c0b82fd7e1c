"""A position is a game and the clues so far."""

from collections.abc import Iterable
from typing import NamedTuple

from guesstree.rules.clues import Clue, Clues, groups_of
from guesstree.rules.game import Game


class Position(NamedTuple):
    game: Game
    clues: Clues
    #: The answers that fit every clue, in code point order.
    candidates: tuple[str, ...]

    @classmethod
    def of(cls, game: Game, clues: Iterable[Clue] = ()) -> "Position":
        position = cls(game, (), game.answers)
        for clue in clues:
            position = position.after(clue)
        return position

    def after(self, clue: Clue) -> "Position":
        return Position(self.game, (*self.clues, clue), clue.fitting(self.candidates))

    def split(self, guess: str) -> dict[Clue, "Position"]:
        """Return the position after each clue that `guess` can get, the largest group first."""
        groups = groups_of(guess, self.candidates, self.game.alphabet, self.game.feedback)
        return {
            clue: Position(self.game, (*self.clues, clue), tuple(groups[clue]))
            for clue in sorted(groups, key=lambda clue: (-len(groups[clue]), clue))
        }

    @property
    def likely(self) -> tuple[str, ...]:
        """The candidates that are not obscure, unless nothing else is left."""
        if not self.game.reserve:
            return self.candidates
        return tuple(filter(self.game.likely_set.__contains__, self.candidates)) or self.candidates

    @property
    def obscure(self) -> int:
        """How many of the candidates are not among the likely ones."""
        return len(self.candidates) - len(self.likely)

    def chances(self, words: Iterable[str], boards: int = 1) -> dict[str, float]:
        """Return the chance that a board hides each of these candidates, likeliest first.

        If several `boards` share the position, they hide different words.
        """
        weight = self.game.weight
        ways = [1] + [0] * boards  # the weights of the ways to hide 0, 1, 2... words
        for word in self.candidates:
            for count in range(boards, 0, -1):
                ways[count] += ways[count - 1] * weight.get(word, 1)

        def chance(own: int) -> float:
            without = 1
            for count in range(1, boards):
                without = ways[count] - own * without
            return own * without / (ways[boards] * boards)

        chances = {word: chance(weight.get(word, 1)) for word in words}
        return dict(sorted(chances.items(), key=lambda pair: -pair[1]))

    @property
    def solved(self) -> bool:
        return bool(self.clues) and self.clues[-1].wins

    @property
    def turns_left(self) -> int:
        return self.game.max_guesses - len(self.clues)

    @property
    def boards(self) -> tuple["Position"]:
        """The position on each board, as in a game on several. Here there is only one."""
        return (self,)

    @property
    def known(self) -> list[str]:
        """The words that are sure to win."""
        return list(self.candidates) if len(self.candidates) == 1 else []

    @property
    def boards_left(self) -> int:
        return 0 if self.solved else 1

    @property
    def weight(self) -> int:
        """The candidates' weight: their number, where the list gives no weights."""
        return sum(map(self.game.weight.__getitem__, self.candidates))


def preference(pattern: int, kept: int, game: Game) -> tuple[int, ...]:
    """Return a sort key that puts the adversary's choice of pattern first.

    The adversary hides no word. It gives the pattern that keeps the most candidates, and among
    those the fewest greens, then the fewest yellows, then the lowest pattern.
    """
    return -kept, *reversed(game.feedback.tally(pattern, game.length)), pattern


def adversarys_clue(position: Position, guess: str) -> Clue:
    kept = {clue: len(group.candidates) for clue, group in position.split(guess).items()}
    return min(kept, key=lambda clue: preference(clue.pattern, kept[clue], position.game))
