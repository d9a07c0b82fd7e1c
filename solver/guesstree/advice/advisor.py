"""The guide to one board: a move from a tree where there is one, and else from a planner.

A lookup loads no numeric library, so planners are imported only when one is needed.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from guesstree.advice.guide import SUGGESTIONS, Guide, Typed
from guesstree.advice.lookup import Lookup
from guesstree.advice.reports import Advice, Suggestions
from guesstree.errors import Note
from guesstree.planning.strategies import Strategy
from guesstree.ranking.split import Split
from guesstree.rules.clues import Clue, Clues
from guesstree.rules.position import Position
from guesstree.rules.traps import trap_warning
from guesstree.setup.resolve import Setup

if TYPE_CHECKING:
    from guesstree.advice.grades import Turn
    from guesstree.planning.planner import Planner


class Advisor(Guide[Position]):
    def __init__(self, setup: Setup, hurried: Note | None = None) -> None:
        super().__init__(setup, hurried)
        self.lookup = Lookup(setup)

    def clues(self, given: Typed) -> Clues:
        return self.game.clues(given)

    def clue(self, word: str, colours: str, earlier: Sequence[Clue]) -> Clue:
        return self.game.clue(word, colours)

    def clue_for(self, guess: str, answers: Sequence[str], earlier: Sequence[Clue]) -> Clue:
        return self.game.clue_for(guess, *answers)

    def position(
        self, where: Position | Typed = (), refused: frozenset[str] = frozenset()
    ) -> Position:
        if isinstance(where, Position):
            return where
        return self._widening.position(self.clues(where), refused)

    def after(self, position: Position, clue: Clue) -> Position:
        narrowed = position.after(clue)
        if narrowed.candidates and not clue.wins:
            return narrowed
        return self._widening.position(narrowed.clues)

    def widened_to(self, position: Position) -> str | None:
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

    def advise(self, where: Position | Typed = ()) -> Advice:
        position = self.position(where)
        if found := self.look_up(position):
            return found
        fixed = self.opening_in(position)
        if fixed and self.mover.live:  # its planner would add no figure, and is slow to load
            return replace(self._advice_in(position), guess=fixed[0])
        return self._advice_of(self.planner(position, self.mover, fixed), position, fixed)

    def look_up(self, position: Position) -> Advice | None:
        """A tree's move, or that the game is solved."""
        if position.solved:
            on_tree = self.lookup.move(Position.of(self.game, position.clues[:-1]))
            played = on_tree is not None and on_tree.guess == position.clues[-1].guess
            advice = replace(self._advice_in(position), source="tree" if played else "live")
            return replace(advice, expected=0.0, win_chance=float(position.turns_left >= 0))
        if found := self.lookup.move(position):
            return replace(self._advice_in(position), source="tree", **found._asdict())
        return None

    def suggest(self, position: Position, refused: frozenset[str] = frozenset()) -> Suggestions:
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
        best, first = planner.rank(SUGGESTIONS + len(refused), move)
        may_probe = position.turns_left != 1
        useful = (split for split in best if split.possible or (split.groups > 1 and may_probe))
        splits = (first + [s for s in useful if s.word not in (*move, *refused)])[:SUGGESTIONS]
        remaining, _, widened = self._heading(position)
        agreed = advice if advice and advice.guess == splits[0].word else None
        return Suggestions(remaining, planner.strategy.name, widened, splits, agreed)

    def grade(self, position: Position, clue: Clue, patient: Note | None = None) -> "Turn":
        from guesstree.advice.judging import judge

        return judge(self, position, clue, patient)

    def _splits(self, position: Position, top: int, words: Sequence[str]) -> list[Split]:
        best, asked = _planner_in(position, self.strategy, words).rank(top, words)
        return best + asked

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
