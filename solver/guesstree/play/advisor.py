"""An advisor answers a player's questions about one game, whatever kind of puzzle that is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import ClassVar

from guesstree.engine.engine import Engine
from guesstree.engine.limit import NO_LIMIT, Limit
from guesstree.engine.score import Analysis, Score
from guesstree.engine.study import Ranked
from guesstree.errors import BadInput, NoResult
from guesstree.play.lookup import is_beyond_search
from guesstree.play.reports import Advice, Playthrough, Ranking, Splits, Suggestions
from guesstree.play.setup import Setup
from guesstree.play.widening import Widening
from guesstree.rules.boards import AnyPosition, Shown, clues_on
from guesstree.rules.words import split_words

#: Clues as people write them, or already parsed.
Typed = str | Iterable[str | Shown]

SUGGESTIONS = 5


class Advisor(ABC):
    """An advisor holds no position, so it serves any number of games on the same lists.

    Where a method takes `where`, that is a position or the clues that lead to it.
    """

    #: Whether a guess's colours depend on a hidden word, and so on luck.
    has_luck: ClassVar[bool] = True

    def __init__(self, setup: Setup, limit: Limit = NO_LIMIT) -> None:
        """Every search that the advisor makes obeys `limit`."""
        self.setup, self.game, self.limit = setup, setup.game, limit
        #: The strategy of rankings, and that of live moves. They differ only if none is named.
        self.mover = setup.mover
        self.strategy = self.mover if setup.options.names_strategy else self.mover.by_split
        self.engine = Engine(self.mover)
        self._widening = Widening(setup)

    @abstractmethod
    def clues(self, given: Typed) -> tuple[Shown, ...]:
        """Return the clues, checked and in the game's spelling."""

    @abstractmethod
    def clue(self, word: str, colours: str, earlier: Sequence[Shown]) -> Shown:
        """Return the next clue, from what a player typed."""

    @abstractmethod
    def clue_for(self, guess: str, answers: Sequence[str], earlier: Sequence[Shown]) -> Shown:
        """Return the next clue, where each board hides one of `answers`."""

    @abstractmethod
    def position(
        self, where: AnyPosition | Typed = (), refused: frozenset[str] = frozenset()
    ) -> AnyPosition:
        """Return the position after some clues, on a wider list if need be, or raise NoFit.

        The words that the puzzle `refused` are not candidates.
        """

    @abstractmethod
    def after(self, position: AnyPosition, clue: Shown) -> AnyPosition:
        """Return the position after one more clue, as `position` would find it but sooner."""

    @abstractmethod
    def _advice_without_move(self, position: AnyPosition) -> Advice:
        """Return what the advice says of the position itself."""

    def widened_to(self, position: AnyPosition) -> str | None:
        """Return the widest list that a board has come to: `guesses`, `accepted` or None."""
        wider = {self._widening.list_of(board.game) for board in position.boards}
        return next((name for name in ("accepted", "guesses") if name in wider), None)

    def why_illegal(self, word: str, earlier: Iterable[Shown]) -> str | None:
        """Return the mode's rule that a word breaks. Only a game on one board has such rules."""
        return self.game.why_illegal(word, clues_on(0, earlier))

    def opening_in(self, position: AnyPosition) -> tuple[str, ...]:
        """Return the words of the player's fixed opening that are still to come."""
        return self.game.rest_of(self.setup.opening, position.clues)

    def look_up(self, position: AnyPosition) -> Advice | None:
        """Return the advice if it takes no search: a tree's move, or that the game is solved."""
        if not position.solved:
            return None
        won = float(position.turns_left >= 0)
        return replace(self._advice_without_move(position), value=0.0, expected=0.0, win_chance=won)

    def advise(self, where: AnyPosition | Typed = ()) -> Advice:
        """Return the move to play."""
        position = self.position(where)
        return self.look_up(position) or self._advice(position, self._analyse(position))

    def suggest(self, position: AnyPosition, refused: frozenset[str] = frozenset()) -> Suggestions:
        """Return the move to play, then the best others that are of use, but none `refused`."""
        if position.solved:
            return Suggestions(*self._heading(position), [], None)
        advice, opening = self.look_up(position), self.opening_in(position)
        ready = [advice.guess] if advice and advice.guess else opening[:1]
        # A tree's move was chosen for all the words that fit, the refused ones among them.
        is_stale = advice and not opening and any(_fits(word, position) for word in refused)
        given: list[str] = [word for word in ready if not is_stale and word not in refused]
        # A search of every opener is too long to wait for, only to list four that won't be played.
        is_start = not position.clues and self.game.boards == 1
        if is_start and not ready and is_beyond_search(position):
            advice = self.advise(position)
            given = [word for word in [advice.guess] if word and word not in refused]
        engine = Engine(self.mover.by_split) if given and is_start else self.engine
        study = engine.study(
            position, self.limit, given, None if is_stale else self._ready(position)
        )
        if not (given and advice):
            advice = self._advice(position, study.analyse(given))
        best, first = study.rank(SUGGESTIONS + len(refused), given)
        may_probe, boards = position.turns_left != 1, position.boards_left
        useful = (s for s in best if s.possible or (s.groups > boards and may_probe))
        splits = (first + [s for s in useful if s.word not in (*given, *refused)])[:SUGGESTIONS]
        remaining, _, widened = self._heading(position)
        agreed = advice if advice and advice.guess == splits[0].word else None
        return Suggestions(remaining, study.strategy.name, widened, splits, agreed)

    def rank(self, where: AnyPosition | Typed = (), top: int = 10) -> Ranking:
        """Return the `top` guesses, best first. There are none once the game is solved."""
        position = self.position(where)
        if top < 1:
            raise BadInput(f"a top of {top} asks for no guess. Give 1 or more.", option="top")
        splits = [] if position.solved else self._ranked(position, top).top
        return Ranking(*self._heading(position), splits)

    def explain(self, words: Iterable[str], where: AnyPosition | Typed = ()) -> Splits:
        """Return the splits of these words, listed or not, in the order given."""
        asked, position = list(map(self.game.word, split_words(words))), self.position(where)
        if not asked:
            raise BadInput("there is no word to explain. Give one or more.")
        if position.solved:
            last = str(position.clues[-1])
            raise NoResult(f"{last} ended the game. Leave it out to explain a move.", clue=last)
        return Splits(*self._heading(position), self._ranked(position, 0, asked).asked)

    def solve(self, answer: str) -> Playthrough:
        """Follow the advice, which sees only the clues, until every board's answer is found."""
        answers = [self._findable(word) for word in self.game.hidden_words(answer)]
        position, positions = self.position(), []
        while guess := self._own_guess(position):
            position = self.after(position, self.clue_for(guess, answers, position.clues))
            positions.append(position)
        return self._playthrough(positions)

    def best_play(
        self, position: AnyPosition, limit: Limit, search: Callable[[], Analysis]
    ) -> Analysis:
        """Return the move that a review compares a guess with, by `search` unless it is known."""
        return search()

    def known_score(self, position: AnyPosition, guess: str) -> Score | None:
        """Return a guess's score with the best play after it, if that takes no search."""
        return None

    def _playthrough(self, positions: Sequence[AnyPosition]) -> Playthrough:
        """Return the game that went through these positions, one after each clue."""
        return Playthrough(
            positions[-1].clues,
            remaining=[len(position.candidates) for position in positions],
            obscure=[position.obscure for position in positions],
            solved=positions[-1].turns_left >= 0,
            widened=any(map(self.widened_to, positions)),
        )

    def _analyse(self, position: AnyPosition) -> Analysis:
        return self.engine.analyse(position, self.limit, self.opening_in(position))

    def _ranked(self, position: AnyPosition, top: int, words: Sequence[str] = ()) -> Ranked:
        study = Engine(self.strategy).study(position, self.limit, words, self._ready(position))
        return study.rank(top, words)

    def _ready(self, position: AnyPosition) -> Analysis | None:
        """Return the solver's own move, if it was worked out ahead of time."""
        return None

    def _own_guess(self, position: AnyPosition) -> str | None:
        return self.advise(position).guess

    def _advice(self, position: AnyPosition, analysis: Analysis) -> Advice:
        return self._advice_without_move(position).with_move(analysis)

    def _heading(self, position: AnyPosition) -> tuple[int, str, bool]:
        """Return the first fields of `Splits`."""
        widened = self.widened_to(position) is not None
        return len(position.candidates), self._ranking_name(position), widened

    def _ranking_name(self, position: AnyPosition) -> str:
        return self.strategy.name

    def _findable(self, answer: str) -> str:
        answer = self.setup.word(answer)
        shown = self.game.alphabet.capitals(answer)
        if answer in self.setup.excluded:
            raise NoResult(f"{shown} is excluded. Take it out of the exclusion list.")
        if answer not in self.game.weight and answer not in self.setup.accepted - self.setup.hidden:
            raise NoResult(
                f"{shown} is in none of the lists, so it is never guessed.",
                "Check the spelling, or give an {accepted} list that has it.",
            )
        return answer


def _fits(word: str, position: AnyPosition) -> bool:
    return all(clue.fits(word) for row in position.clues for clue in row.shown if clue)
