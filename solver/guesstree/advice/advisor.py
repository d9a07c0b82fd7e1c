"""The advisor: a move from a tree where there is one, and from a live ranking where there is not.

A lookup loads no numeric library, so the live half is imported only when it is needed.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from guesstree.advice.lookup import Lookup
from guesstree.advice.options import Options, Setup
from guesstree.advice.reports import Advice, Playthrough, Ranking
from guesstree.advice.widening import Widening
from guesstree.errors import BadInput, NoResult
from guesstree.ranking.report import Split
from guesstree.rules.clues import Clue, Clues, clue_for, parse_clues
from guesstree.rules.game import Position
from guesstree.rules.words import capitals, parse_word, split_words

#: Clues as people write them, such as `slate:bygbb`, or already parsed.
GivenClues = Iterable[str | Clue] | str


def with_length_of(typed: Iterable[str], options: Options) -> Options:
    """The options with the length of the first typed word or clue, unless they settle it."""
    first = re.split(r"[\s:=,]", " ".join(typed).strip())[0]
    if not first or options.length is not None or options.tree is not None:
        return options
    return replace(options, length=len(parse_word(first)))


class Advisor:
    """Answers questions about one game. It holds no position, so one advisor serves many games."""

    def __init__(self, options: Options | None = None, *, saved_trees: bool = True) -> None:
        self.setup = Setup(options or Options())
        self.game = self.setup.game
        #: The strategy of live moves and rankings.
        self.strategy = self.setup.options.strategy_or("entropy")
        #: Whether the user's saved trees count beside the shipped ones.
        self.saved_trees = saved_trees
        self._lookup = Lookup(self.setup, saved_trees)
        self._widening = Widening(self.setup)

    def clues(self, given: GivenClues) -> Clues:
        """Clues in this game's spelling, checked."""
        texts = [given] if isinstance(given, str) else map(str, given)
        return parse_clues(texts, self.game.length, self.game.dotless)

    def position(self, clues: GivenClues = (), refused: frozenset[str] = frozenset()) -> Position:
        """The position after these clues, on a wider list if need be. NoResult if no word fits.

        The words that the puzzle `refused` are not candidates.
        """
        return self._widening.position(self.clues(clues), refused)

    def after(self, position: Position, clue: Clue) -> Position:
        """The position after one more clue, as `position` would find it but sooner."""
        narrowed = position.after(clue)
        if narrowed.candidates and not clue.wins:
            return narrowed
        return self._widening.position(narrowed.clues)

    def widened_to(self, position: Position) -> str | None:
        """The wider list that a position is on: `guesses`, `accepted` or None."""
        return self._widening.list_of(position.game)

    def advise(self, clues: GivenClues = ()) -> Advice:
        """The move to play."""
        return self.advise_in(self.position(clues))

    def look_up(self, position: Position) -> Advice | None:
        """The advice if it takes no ranking: a tree's move, or that the game is solved."""
        advice = self._advice_in(position)
        if position.solved:
            on_tree = self._lookup.move(Position.of(self.game, position.clues[:-1]))
            played = on_tree is not None and on_tree[0] == position.clues[-1].guess
            return replace(advice, source="tree" if played else "live", expected=0.0)
        if found := self._lookup.move(position):
            guess, mean, tree = found
            return replace(
                advice, guess=guess, source="tree", strategy=tree.strategy, expected=mean
            )
        return None

    def advise_in(self, position: Position) -> Advice:
        if found := self.look_up(position):
            return found
        advice = self._advice_in(position)
        opener = None if position.clues else self.setup.opener
        if opener and not self.strategy.searches:
            return replace(advice, guess=opener)
        from guesstree.advice import live

        guess, expected = live.move(position, self.strategy, opener)
        return replace(advice, guess=guess, expected=expected)

    def follows_ranking(self, position: Position) -> bool:
        """Whether the move is simply the top of `rank_in`, so that one ranking gives both."""
        opens = self.setup.opener and not position.clues
        return not (self.strategy.searches or opens or self._lookup.move(position))

    def rank(self, clues: GivenClues = (), top: int = 10) -> Ranking:
        """The `top` guesses, best first; none once the game is solved."""
        return self.rank_in(self.position(clues), top)

    def rank_in(self, position: Position, top: int = 10) -> Ranking:
        from guesstree.advice import live

        if top < 1:
            raise BadInput(f"a top of {top} asks for no guess. Give 1 or more.")
        splits = [] if position.solved else live.rank(position, self.strategy, top)
        return self._ranking_in(position, splits)

    def explain(self, words: Iterable[str], clues: GivenClues = ()) -> Ranking:
        """The splits of these words, listed or not, in the order given."""
        asked = [self.setup.word(word) for word in split_words(words)]
        return self.explain_in(self.position(clues), asked)

    def explain_in(self, position: Position, asked: Sequence[str]) -> Ranking:
        from guesstree.advice import live

        if not asked:
            raise BadInput("there is no word to explain. Give one or more.")
        if position.solved:
            raise NoResult(f"{position.clues[-1]} ended the game. Leave it out to explain a move.")
        splits = live.explain(position, self.strategy, asked)
        return self._ranking_in(position, splits)

    def solve(self, answer: str) -> Playthrough:
        """Follow our own advice until `answer` is found. The advice sees only the clues."""
        answer = self.setup.word(answer)
        shown = capitals(answer, self.game.dotless)
        if answer in self.setup.excluded:
            raise NoResult(f"{shown} is excluded. Take it out of the exclusion list.")
        if answer not in self.game.weight and answer not in self.setup.accepted - self.setup.hidden:
            raise NoResult(
                f"{shown} is in none of the lists, so it is never guessed. "
                "Check the spelling, or give an --accepted list that has it."
            )
        position, remaining, widened = self.position(), [], False
        while guess := self.advise_in(position).guess:
            position = self.after(position, clue_for(guess, answer))
            remaining.append(len(position.candidates))
            widened |= position.game is not self.game
        return Playthrough(
            answer, position.clues, tuple(remaining), position.turns_left >= 0, widened
        )

    def _advice_in(self, position: Position) -> Advice:
        """All but the move."""
        strategy = self.strategy.in_force(len(position.candidates)).name
        return Advice(None, "live", strategy, position.candidates, self.widened_to(position))

    def _ranking_in(self, position: Position, splits: list[Split]) -> Ranking:
        strategy = self.strategy.in_force(len(position.candidates)).name
        return Ranking(tuple(splits), strategy, position.candidates, self.widened_to(position))
