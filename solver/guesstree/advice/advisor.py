"""The advisor: a move from a tree where there is one, and from a planner where there is not.

A lookup loads no numeric library, so planners are imported only when one is needed.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from guesstree.advice.lookup import Lookup
from guesstree.advice.reports import Advice, Playthrough, Ranking, Splits, Suggestions
from guesstree.advice.widening import Widening
from guesstree.errors import BadInput, NoResult, Note
from guesstree.planning.strategies import Strategy
from guesstree.rules.clues import Clue, clue_for
from guesstree.rules.position import Position
from guesstree.rules.traps import trap_warning
from guesstree.rules.words import split_words
from guesstree.setup.resolve import Setup

if TYPE_CHECKING:
    from guesstree.planning.planner import Planner

#: A position, or the clues that lead to it: as people write them, or already parsed.
Where = Position | Iterable[str | Clue] | str

_SUGGESTIONS = 5


class Advisor:
    """Answers questions about one game. It holds no position, so one advisor serves many games."""

    def __init__(self, setup: Setup, hurried: Note | None = None) -> None:
        """With `hurried`, no move waits for the search to be compiled, and that is told of it."""
        self._hurried = hurried
        self.setup, self.game = setup, setup.game
        #: The strategy of rankings, and that of live moves. They differ only if none is named.
        self.strategy, self.mover = setup.options.strategy_or("entropy"), setup.options.mover
        self.lookup = Lookup(setup)
        self._widening = Widening(setup)

    @cached_property
    def solver(self) -> "Advisor":
        """The same advisor with no opening of the player's to keep to."""
        if not self.setup.opening:
            return self
        return Advisor(replace(self.setup, opening=()), self._hurried)

    def position(self, where: Where = (), refused: frozenset[str] = frozenset()) -> Position:
        """The position after some clues, on a wider list if need be. NoResult if no word fits.

        The words that the puzzle `refused` are not candidates.
        """
        if isinstance(where, Position):
            return where
        return self._widening.position(self.game.clues(where), refused)

    def after(self, position: Position, clue: Clue) -> Position:
        """The position after one more clue, as `position` would find it but sooner."""
        narrowed = position.after(clue)
        if narrowed.candidates and not clue.wins:
            return narrowed
        return self._widening.position(narrowed.clues)

    def widened_to(self, position: Position) -> str | None:
        """The wider list that a position is on: `guesses`, `accepted` or None."""
        return self._widening.list_of(position.game)

    def in_force(self, position: Position) -> Strategy:
        return self.strategy.in_force(len(position.candidates), position.turns_left)

    def planner(self, position: Position, strategy: Strategy, words: Sequence[str]) -> "Planner":
        """One that may be asked about `words`, and in a hurry, one that has no compile to await."""
        planner = _planner_in(position, strategy, words)
        if self._hurried and (reason := planner.why_unready()):
            self._hurried(f"{reason}. Meanwhile moves are ranked by entropy.")
            return _planner_in(position, strategy.unsearched, words)
        return planner

    def advise(self, where: Where = ()) -> Advice:
        """The move to play."""
        position = self.position(where)
        if found := self.look_up(position):
            return found
        fixed = self.opening_in(position)
        if fixed and self.mover.live:  # its planner would add no figure, and is slow to load
            return replace(self._advice_in(position), guess=fixed[0])
        return self._advice_of(self.planner(position, self.mover, fixed), position, fixed)

    def look_up(self, position: Position) -> Advice | None:
        """The advice if it takes no planner: a tree's move, or that the game is solved."""
        if position.solved:
            on_tree = self.lookup.move(Position.of(self.game, position.clues[:-1]))
            played = on_tree is not None and on_tree.guess == position.clues[-1].guess
            advice = replace(self._advice_in(position), source="tree" if played else "live")
            return replace(advice, expected=0.0, win_chance=float(position.turns_left >= 0))
        if found := self.lookup.move(position):
            return replace(self._advice_in(position), source="tree", **found._asdict())
        return None

    def opening_in(self, position: Position) -> tuple[str, ...]:
        """The words of the player's fixed opening that are still to come."""
        return self.game.rest_of(self.setup.opening, position.clues)

    def rank(self, where: Where = (), top: int = 10) -> Ranking:
        """The `top` guesses, best first; none once the game is solved."""
        position = self.position(where)
        if top < 1:
            raise BadInput(f"a top of {top} asks for no guess. Give 1 or more.")
        splits = [] if position.solved else _planner_in(position, self.strategy).rank(top)[0]
        return Ranking(*self._heading(position), splits)

    def explain(self, words: Iterable[str], where: Where = ()) -> Splits:
        """The splits of these words, listed or not, in the order given."""
        asked, position = list(map(self.game.word, split_words(words))), self.position(where)
        if not asked:
            raise BadInput("there is no word to explain. Give one or more.")
        if position.solved:
            raise NoResult(f"{position.clues[-1]} ended the game. Leave it out to explain a move.")
        splits = _planner_in(position, self.strategy, asked).rank(0, asked)[1]
        return Splits(*self._heading(position), splits)

    def suggest(self, position: Position, refused: frozenset[str] = frozenset()) -> Suggestions:
        """The move to play, then the best four others that are of use; none that is `refused`."""
        if position.solved:
            return Suggestions(*self._heading(position), [], None)
        fixed, advice = self.opening_in(position), self.look_up(position)
        # A tree's move was chosen for all the words that fit, the refused ones among them.
        stale = not fixed and any(all(c.fits(word) for c in position.clues) for word in refused)
        move = [advice.guess] if advice and advice.guess else list(fixed[:1])
        move = [word for word in move if not stale and word not in refused]
        # A search of every opener is too long to wait for, only to list four that won't be played.
        quick = move and not position.clues
        planner = self.planner(position, self.mover.unsearched if quick else self.mover, move)
        if not (move and advice):
            advice = self._advice_of(planner, position, move)
        best, first = planner.rank(_SUGGESTIONS + len(refused), move)
        may_probe = position.turns_left != 1
        useful = (split for split in best if split.possible or (split.groups > 1 and may_probe))
        splits = (first + [s for s in useful if s.word not in (*move, *refused)])[:_SUGGESTIONS]
        remaining, _, widened = self._heading(position)
        agreed = advice if advice and advice.guess == splits[0].word else None
        return Suggestions(remaining, planner.strategy.name, widened, splits, agreed)

    def solve(self, answer: str) -> Playthrough:
        """Follow our own advice until `answer` is found. The advice sees only the clues."""
        answer = self.game.word(answer)
        shown = self.game.alphabet.capitals(answer)
        if answer in self.setup.excluded:
            raise NoResult(f"{shown} is excluded. Take it out of the exclusion list.")
        if answer not in self.game.weight and answer not in self.setup.accepted - self.setup.hidden:
            raise NoResult(
                f"{shown} is in none of the lists, so it is never guessed. "
                "Check the spelling, or give an --accepted list that has it."
            )
        position, remaining, widened = self.position(), [], False
        while guess := self.advise(position).guess:
            position = self.after(position, clue_for(guess, answer))
            remaining.append(len(position.candidates))
            widened |= position.game is not self.game
        return Playthrough(position.clues, remaining, position.turns_left >= 0, widened)

    def _advice_of(self, planner: "Planner", position: Position, fixed: Sequence[str]) -> Advice:
        move = planner.move(fixed)._asdict()
        return replace(self._advice_in(position), **move, strategy=planner.strategy.name)

    def _advice_in(self, position: Position) -> Advice:
        """All but the move."""
        game, candidates = position.game, position.candidates
        weights = game.weights and tuple(game.weight.get(word, 1) for word in candidates)
        strategy, wider = self.in_force(position).name, self.widened_to(position)
        warning = trap_warning(position)
        return Advice(None, "live", strategy, candidates, wider, weights=weights, warning=warning)

    def _heading(self, position: Position) -> tuple[int, str, bool]:
        widened = position.game is not self.game
        return len(position.candidates), self.in_force(position).name, widened


def _planner_in(position: Position, strategy: Strategy, words: Sequence[str] = ()) -> "Planner":
    from guesstree.planning.planner import planner_in

    return planner_in(position, strategy, words)
