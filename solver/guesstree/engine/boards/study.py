"""Choose a move on several boards: by an estimate of its value, and in an endgame by a search."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, pairwise
from math import comb, prod

import numpy as np

from guesstree.engine.boards.endgame import Endgame, Misses, State
from guesstree.engine.boards.prospects import Prospects
from guesstree.engine.limit import MOVE_WORK, QUESTION_SHARE, Limit, OutOfWork
from guesstree.engine.measures import Measure
from guesstree.engine.order import Appraisal, describe, percent_worse
from guesstree.engine.pool import Words
from guesstree.engine.score import Analysis, Score
from guesstree.engine.splits import BoardsSplit, Split, added_up
from guesstree.engine.strategies import Strategy
from guesstree.engine.study import Ranked, Study
from guesstree.rules.boards import Boards

#: An endgame has at most so many ways to hide the words, and so many words.
MOST_WAYS, _MOST_WORDS = 800, 64
#: The endgame search tries so many of the best guesses, and with so few ways all the others too.
_FAVOURITES, PROVED_WAYS = 6, 100
#: With no more guesses than these to choose from, it tries them all in any endgame.
_FEW_GUESSES = 100


class BoardsStudy(Study):
    def __init__(
        self, boards: Boards, strategy: Strategy, limit: Limit, words: Sequence[str] = ()
    ) -> None:
        self._boards, self.strategy, self._limit, self._words = boards, strategy, limit, words
        self._price = strategy.price_in_values(boards.game.max_guesses)
        self._prospects = Prospects(boards, strategy, limit, words, not self._is_endgame)
        #: The scores of the guesses that a search has settled.
        self._scores: dict[int, Score] = {}

    def analyse(self, opening: Sequence[str] = ()) -> Analysis:
        name, known = self.strategy.name, self._boards.known
        lost = Score(self._lost_value, lost=1) if self._boards.spare < 0 else None
        if opening:
            guesses = self._prospects.lexicon.find(opening).tolist()
            return Analysis(opening[0], name, self._in_endgame(guesses) or lost)
        if known and not self._is_endgame:
            return Analysis(known[0], name, lost, self.strategy.proves)
        choice = self._choice
        return choice._replace(score=choice.score or self._searched(self._guess) or lost)

    def score(self, word: str) -> Score:
        """Return a word's score. Known words share one, since their order makes no difference."""
        if self._last_board:
            return self._last_board.score(word)
        known = self._boards.known
        guess = self._prospects.lexicon.place[known[0] if word in known else word]
        return self._searched(guess) or Score(self._prospects.careful_value(guess), estimated=True)

    def rank(self, top: int, words: Sequence[str] = ()) -> Ranked:
        prospects, choice = self._prospects, self._guess
        asked = prospects.lexicon.find(words)
        ranking = [choice, *prospects.ranking[prospects.ranking != choice].tolist()]
        for guess in [*asked.tolist(), *ranking[:top]]:
            self._searched(guess)
        scored = sorted(filter(self._scores.__contains__, ranking), key=self._scores.__getitem__)
        ranking = list(dict.fromkeys([choice, *scored, *ranking]))
        place = {guess: place for place, guess in enumerate(ranking, 1)}
        places = [place.get(guess) or prospects.place_of(guess) for guess in asked.tolist()]
        best = np.array(ranking[:top], np.intp)
        return Ranked(self._describe(best, range(1, len(best) + 1)), self._describe(asked, places))

    def appraise(self, words: Sequence[str]) -> list[Appraisal]:
        """Compare the splits of each word, added up, with those of all the guesses."""
        prospects = self._prospects
        asked = prospects.lexicon.find(words)
        rivals, own = prospects.split_keys(prospects.playable), prospects.split_keys(asked)
        each_own = list(zip(*own, strict=True))
        splits = self._splits(asked, [_place_among(rivals, keys) for keys in each_own])
        return [
            Appraisal(split, percent_worse(rivals, keys))
            for split, keys in zip(splits, each_own, strict=True)
        ]

    @property
    def _guess(self) -> int:
        return self._prospects.lexicon.place[self._choice.guess]

    @cached_property
    def _choice(self) -> Analysis:
        name, words = self.strategy.name, self._prospects.lexicon.words
        if known := self._boards.known:
            return Analysis(known[0], name, proved=self.strategy.proves)
        if self._last_board:
            analysis = self._last_board.analyse()
            return analysis._replace(score=analysis.score and _until_found(analysis.score))
        guess = int(self._prospects.ranking[0])
        if not self._is_endgame:
            return Analysis(words[guess], name)
        (endgame, state), spare = self._endgame, max(self._boards.spare, -1)
        useful = filter(self._is_useful, self._prospects.ranking[:_FAVOURITES].tolist())
        favourites = [self._column[favourite] for favourite in useful]
        prove = self._is_provable(self._ways)
        try:
            for column, score in endgame.improvements(state, spare, favourites, prove, self._limit):
                guess = int(self._columns[column])
                self._scores[guess] = self._in_guesses(score, [guess])
        except OutOfWork:
            prove = False
        return Analysis(words[guess], name, proved=prove)

    @cached_property
    def _last_board(self) -> Study | None:
        """The study of the one board that is left, if that has too many words for an endgame."""
        is_alone = self._boards.boards_left == 1 and self._boards.spare >= 0
        if self._is_endgame or not (is_alone and self.strategy.proves):
            return None
        from guesstree.engine.bounded import BoundedStudy  # which loads the kernels

        ((pool, _),) = self._prospects.pools
        return BoundedStudy(self.strategy, pool, self._limit)

    def _searched(self, guess: int) -> Score | None:
        """Return a guess's score with the best play after it, if a search for that is quick."""
        if guess not in self._scores:
            word = self._prospects.lexicon.words[guess]
            if self._last_board:
                self._scores[guess] = _until_found(self._last_board.score(word))
            elif score := self._in_endgame([guess]):
                self._scores[guess] = score
        return self._scores.get(guess)

    def _in_endgame(self, opening: list[int]) -> Score | None:
        """Return the score of these guesses and then the best play, if an endgame soon tells."""
        with suppress(OutOfWork):
            if self._is_endgame:
                (endgame, state), spare = self._endgame, max(self._boards.spare, -1)
                columns = [self._column[guess] for guess in opening]
                share = 1 if len(opening) > 1 else QUESTION_SHARE
                score = endgame.score(state, spare, columns, self._limit.scaled(share))
                return self._in_guesses(score, opening)
        return None

    def _in_guesses(self, misses: Misses, opening: list[int]) -> Score:
        """Add a guess for each board to the endgame's misses. Rounding lets equal scores tie.

        The score counts the best play after `opening`. It is only an estimate of what the advice
        will do where some position that may follow is too large for a proof.
        """
        boards, ways = self._boards.boards_left, 1
        for pool, count in self._prospects.pools:
            sizes = Counter(map(tuple, pool.patterns(np.array(opening)).tolist()))
            ways *= max(sizes.values()) ** count
        value = self._lost_value if self._boards.spare < 0 else boards + misses.value
        estimated = not self._is_provable(min(ways, self._ways))
        guesses = boards + misses.misses
        return Score(round(value, 9), round(misses.lost, 9), round(guesses, 9), estimated)

    @property
    def _lost_value(self) -> int:
        return max(0, self._boards.turns_left) + self._price

    def _is_provable(self, ways: int) -> bool:
        share = (self._limit.scaled(1).work or 0) / MOVE_WORK
        return ways <= PROVED_WAYS * share or len(self._prospects.playable) <= _FEW_GUESSES

    def _is_useful(self, guess: int) -> bool:
        guesses, pools = np.array([guess]), self._prospects.pools
        return any(pool.possible[guess] or np.ptp(pool.patterns(guesses)) for pool, _ in pools)

    @cached_property
    def _ways(self) -> int:
        """How many sets of words may be hidden."""
        return prod(comb(len(board.candidates), count) for board, count in self._boards.unsolved)

    @cached_property
    def _is_endgame(self) -> bool:
        few = self._ways <= MOST_WAYS and len(self._boards.candidates) <= _MOST_WORDS
        return few and self.strategy.proves

    @cached_property
    def _endgame(self) -> tuple[Endgame, State]:
        pools, counts = zip(*self._prospects.pools, strict=True)
        shown = np.vstack([pool.patterns(self._columns) for pool in pools])
        own = [self._column[word] for pool in pools for word in pool.candidates.tolist()]
        weights = np.concatenate([pool.weights / pool.weights.max() for pool in pools]).tolist()
        spans = pairwise(accumulate((len(pool.candidates) for pool in pools), initial=0))
        heaps = ((tuple(range(*span)), count) for span, count in zip(spans, counts, strict=True))
        return Endgame(shown, own, weights, self._price), tuple(heaps)

    @cached_property
    def _columns(self) -> Words:
        """The endgame's columns: the playable guesses, every candidate, and the words asked."""
        lexicon = self._prospects.lexicon
        wanted = np.zeros(len(lexicon.words), np.bool_)
        wanted[self._prospects.playable] = True
        wanted[lexicon.find([*self._boards.candidates, *self._words])] = True
        return np.flatnonzero(wanted)

    @cached_property
    def _column(self) -> list[int]:
        return self._columns.searchsorted(np.arange(len(self._prospects.lexicon.words))).tolist()

    def _splits(self, guesses: Words, ranks: Sequence[int]) -> list[Split]:
        pools = self._prospects.pools
        each = [describe(pool, guesses, ranks) for pool, count in pools for _ in range(count)]
        return [added_up(parts) for parts in zip(*each, strict=True)]

    def _describe(self, guesses: Words, ranks: Sequence[int]) -> list[Split]:
        if not len(guesses):
            return []
        splits: list[Split] = []
        figures = (self._prospects.hits(guesses), *self._prospects.figures(guesses), guesses)
        for split, hit, value, mean, guess in zip(
            self._splits(guesses, ranks), *(each.tolist() for each in figures), strict=True
        ):
            score = self._scores.get(guess, Score(value, estimated=True))
            splits.append(
                BoardsSplit(
                    **vars(split),
                    mean=mean if score.guesses is None else score.guesses,
                    estimated=score.estimated or score.guesses is None,
                    hit_chance=hit,
                    win_chance=score.win_chance,
                    value=score.value,
                )
            )
        return splits


def _until_found(score: Score) -> Score:
    """Leave out a score's guesses if they stop at the limit, since those of boards go on."""
    return replace(score, guesses=None) if score.lost else score


def _place_among(rivals: Sequence[Measure], own: Sequence[float]) -> int:
    """Return the place that a guess with these keys takes: after every rival that is better."""
    keys = [np.insert(rival, 0, key) for rival, key in zip(rivals, own, strict=True)]
    return int(np.lexsort(keys[::-1]).argmin()) + 1
