"""A game that is played elsewhere, followed turn by turn, with every step open to undoing."""

from typing import Any, NamedTuple

from guesstree.advice.advisor import Advisor
from guesstree.errors import BadInput
from guesstree.ranking.report import Split
from guesstree.rules.clues import Clue, Clues
from guesstree.rules.game import Position

_SUGGESTIONS = 5
_RANKED = 50  # a tree's move is seldom further down, so it seldom needs a ranking of its own


class Step(NamedTuple):
    position: Position
    #: The words that the puzzle would not take. They are neither candidates nor suggested.
    refused: frozenset[str]
    #: The move to play, then the best of the others; none once the game is solved.
    suggestions: tuple[Split, ...] = ()
    #: The strategy of the tree that the move comes from, or None if it is live.
    tree: str | None = None


class Sitting:
    """A step that raises leaves the game as it was."""

    def __init__(self, advisor: Advisor, clues: Clues = ()) -> None:
        self.advisor = advisor
        self._steps = [self._step(advisor.position(clues), frozenset())]

    @property
    def now(self) -> Step:
        return self._steps[-1]

    def play(self, clue: Clue) -> None:
        position, refused = self.now.position, self.now.refused - {clue.guess}
        if self.now.refused:
            position = self.advisor.position((*position.clues, clue), refused)
        else:
            position = self.advisor.after(position, clue)
        self._steps.append(self._step(position, refused))

    def strike(self, word: str) -> None:
        refused = self.now.refused | {word}
        position = self.advisor.position(self.now.position.clues, refused)
        self._steps.append(self._step(position, refused))

    def undo(self) -> None:
        """Take back the last clue or strike, even a clue that the sitting started with."""
        if len(self._steps) > 1:
            self._steps.pop()
        elif clues := self.now.position.clues:
            self._steps = [self._step(self.advisor.position(clues[:-1]), frozenset())]
        else:
            raise BadInput("there is nothing to undo. Type the colours of your first guess.")

    def as_json(self) -> dict[str, Any]:
        """The game so far, and the move to play next."""
        position, suggestions = self.now.position, self.now.suggestions
        return {
            "guesses": [clue.guess for clue in position.clues],
            "patterns": [clue.spelled for clue in position.clues],
            "guess": suggestions[0].word if suggestions else None,
            "remaining": len(position.candidates),
            "widened": self.advisor.widened_to(position) is not None,
            "solved": position.solved,
        }

    def _step(self, position: Position, refused: frozenset[str]) -> Step:
        if position.solved:
            return Step(position, refused)
        top = (_SUGGESTIONS if self.advisor.strategy.searches else _RANKED) + len(refused)
        ranking = self.advisor.rank_in(position, top).splits
        splits = [s for s in ranking if s.word not in refused and (s.possible or s.groups > 1)]
        by_ranking = Step(position, refused, tuple(splits[:_SUGGESTIONS]))
        if self.advisor.follows_ranking(position):
            return by_ranking
        advice = self.advisor.advise_in(position)
        # A tree's move was chosen for all the words that fit, the refused ones among them.
        stale = advice.source == "tree" and any(_fits(word, position.clues) for word in refused)
        if advice.guess is None or advice.guess in refused or stale:
            return by_ranking
        move = [split for split in splits if split.word == advice.guess]
        move = move or list(self.advisor.explain_in(position, [advice.guess]).splits)
        others = [split for split in splits if split.word != advice.guess]
        tree = advice.strategy if advice.source == "tree" else None
        return Step(position, refused, (*move, *others)[:_SUGGESTIONS], tree)


def _fits(word: str, clues: Clues) -> bool:
    return all(clue.fits(word) for clue in clues)
