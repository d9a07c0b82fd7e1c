"""Follow a game that is played elsewhere, turn by turn. Every step can be undone."""

from typing import NamedTuple

from guesstree.engine.splits import Split
from guesstree.errors import BadInput
from guesstree.play.advisor import Advisor
from guesstree.play.reports import Advice, GameSoFar
from guesstree.rules.boards import AnyPosition, Shown


class Progress(GameSoFar):
    """The game so far, and the move to play next."""

    guess: str | None
    remaining: int
    widened: bool
    solved: bool


class Step(NamedTuple):
    position: AnyPosition
    #: The words that the puzzle would not take. They are neither candidates nor suggested.
    refused: frozenset[str]
    #: The move to play, then the best of the others; none once the game is solved.
    suggestions: list[Split]
    #: What is known of the first suggestion, if anything.
    advice: Advice | None


class Session:
    """A game in progress. A step that raises an error leaves the game as it was."""

    def __init__(self, advisor: Advisor, clues: tuple[Shown, ...] = ()) -> None:
        self.advisor = advisor
        self._steps = [self._step(advisor.position(clues), frozenset())]

    @property
    def now(self) -> Step:
        return self._steps[-1]

    def play(self, clue: Shown) -> None:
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
        """Take back the last clue or strike, even a clue that the session started with."""
        if len(self._steps) > 1:
            self._steps.pop()
        elif clues := self.now.position.clues:
            self._steps = [self._step(self.advisor.position(clues[:-1]), frozenset())]
        else:
            noun = self.advisor.game.feedback.noun
            raise BadInput(f"there is nothing to undo. Type the {noun} of your first guess.")

    def progress(self) -> Progress:
        position, _, suggestions, _ = self.now
        guess = suggestions[0].word if suggestions else None
        widened = self.advisor.widened_to(position) is not None
        return Progress(position.clues, guess, len(position.candidates), widened, position.solved)

    def _step(self, position: AnyPosition, refused: frozenset[str]) -> Step:
        suggested = self.advisor.suggest(position, refused)
        return Step(position, refused, suggested.splits, suggested.advice)
