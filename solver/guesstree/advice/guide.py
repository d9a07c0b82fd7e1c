"""What every kind of game has in common: the questions that commands and routes may ask of it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from guesstree.advice.reports import Advice, Playthrough, Ranking, Splits, Suggestions
from guesstree.advice.widening import Widening
from guesstree.errors import BadInput, NoResult, Note
from guesstree.ranking.split import Split
from guesstree.rules.boards import Boards, Shown
from guesstree.rules.position import Position
from guesstree.rules.words import split_words
from guesstree.setup.resolve import Setup

if TYPE_CHECKING:
    from guesstree.advice.grades import Turn

#: Where a game stands.
At = TypeVar("At", Position, Boards)
#: Clues as people write them, or already parsed.
Typed = str | Iterable[str | Shown]

SUGGESTIONS = 5


class Guide(ABC, Generic[At]):
    """Answers questions about one game. It holds no position, so one guide serves many games.

    Where a method takes `where`, that is a position or the clues that lead to it.
    """

    def __init__(self, setup: Setup, hurried: Note | None = None) -> None:
        """With `hurried`, no move waits for the search to be compiled, and that is told of it."""
        self._hurried = hurried
        self.setup, self.game = setup, setup.game
        #: The strategy of rankings, and that of live moves. They differ only if none is named.
        self.strategy, self.mover = setup.options.strategy_or("entropy"), setup.options.mover
        self._widening = Widening(setup)

    @abstractmethod
    def clues(self, given: Typed) -> tuple[Any, ...]:
        """Checked, and in the game's spelling."""

    @abstractmethod
    def clue(self, word: str, colours: str, earlier: Sequence[Any]) -> Any:
        """The next clue, as a player types it."""

    @abstractmethod
    def clue_for(self, guess: str, answers: Sequence[str], earlier: Sequence[Any]) -> Any:
        """The next clue, where each board hides one of `answers`."""

    @abstractmethod
    def position(self, where: At | Typed = (), refused: frozenset[str] = frozenset()) -> At:
        """The position after some clues, on a wider list if need be. NoResult if no word fits.

        The words that the puzzle `refused` are not candidates.
        """

    @abstractmethod
    def after(self, position: At, clue: Any) -> At:
        """The position after one more clue, as `position` would find it but sooner."""

    @abstractmethod
    def widened_to(self, position: At) -> str | None:
        """The wider list that a position is on: `guesses`, `accepted` or None."""

    @abstractmethod
    def advise(self, where: At | Typed = ()) -> Advice:
        """The move to play."""

    @abstractmethod
    def suggest(self, position: At, refused: frozenset[str] = frozenset()) -> Suggestions:
        """The move to play, then the best four others that are of use; none that is `refused`."""

    @abstractmethod
    def grade(self, position: At, clue: Any, patient: Note | None = None) -> "Turn":
        """A turn as it looks from its own position, with no regard to how the game went on.

        For someone `patient` its cost is worked out in full, and they are told if that takes long.
        """

    @abstractmethod
    def _splits(self, position: At, top: int, words: Sequence[str]) -> list[Split]:
        """Those of the `top` guesses, best first, and then those of `words`."""

    @abstractmethod
    def _heading(self, position: At) -> tuple[int, str, bool]:
        """The first fields of `Splits`."""

    @cached_property
    def solver(self) -> Self:
        """The same guide with no opening of the player's to keep to."""
        if not self.setup.opening:
            return self
        return type(self)(replace(self.setup, opening=()), self._hurried)

    def look_up(self, position: At) -> Advice | None:
        """The advice if it takes no planner."""
        return None

    def opening_in(self, position: At) -> tuple[str, ...]:
        """The words of the player's fixed opening that are still to come."""
        return self.game.rest_of(self.setup.opening, position.clues)

    def rank(self, where: At | Typed = (), top: int = 10) -> Ranking:
        """The `top` guesses, best first; none once the game is solved."""
        position = self.position(where)
        if top < 1:
            raise BadInput(f"a top of {top} asks for no guess. Give 1 or more.")
        splits = [] if position.solved else self._splits(position, top, ())
        return Ranking(*self._heading(position), splits)

    def explain(self, words: Iterable[str], where: At | Typed = ()) -> Splits:
        """The splits of these words, listed or not, in the order given."""
        asked, position = list(map(self.game.word, split_words(words))), self.position(where)
        if not asked:
            raise BadInput("there is no word to explain. Give one or more.")
        if position.solved:
            raise NoResult(f"{position.clues[-1]} ended the game. Leave it out to explain a move.")
        return Splits(*self._heading(position), self._splits(position, 0, asked))

    def solve(self, answer: str) -> Playthrough:
        """Follow our own advice until every board's answer is found. It sees only the clues."""
        answers = [self._findable(word) for word in self.game.hidden_words(answer)]
        position, remaining, widened = self.position(), [], False
        while guess := self._own_move(position):
            position = self.after(position, self.clue_for(guess, answers, position.clues))
            remaining.append(len(position.candidates))
            widened |= self.widened_to(position) is not None
        return Playthrough(position.clues, remaining, position.turns_left >= 0, widened)

    def _own_move(self, position: At) -> str | None:
        return self.advise(position).guess

    def _findable(self, answer: str) -> str:
        answer = self.setup.word(answer)
        shown = self.game.alphabet.capitals(answer)
        if answer in self.setup.excluded:
            raise NoResult(f"{shown} is excluded. Take it out of the exclusion list.")
        if answer not in self.game.weight and answer not in self.setup.accepted - self.setup.hidden:
            raise NoResult(
                f"{shown} is in none of the lists, so it is never guessed. "
                "Check the spelling, or give an --accepted list that has it."
            )
        return answer


def guide_to(setup: Setup, hurried: Note | None = None) -> Guide[Any]:
    """The guide for a game of any kind. Only the one that is needed is loaded."""
    if setup.game.boards > 1:
        from guesstree.advice.boards import BoardsAdvisor

        return BoardsAdvisor(setup, hurried)
    if setup.options.adversary:
        from guesstree.advice.adversary import Duellist

        return Duellist(setup, hurried)
    from guesstree.advice.advisor import Advisor

    return Advisor(setup, hurried)
