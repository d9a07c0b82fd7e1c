"""Choose a move on several boards: by an estimate of the misses, and in an endgame by a search."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate, pairwise
from math import comb, prod

import numpy as np

from guesstree.engine.endgame import Endgame, State
from guesstree.engine.limit import Limit, OutOfWork
from guesstree.engine.measures import Measure
from guesstree.engine.misses import estimated_misses, hit_chance, misses_ahead
from guesstree.engine.order import describe, scores
from guesstree.engine.pool import Lexicon, Pool, Words, lexicon_of
from guesstree.engine.score import Analysis, Score
from guesstree.engine.splits import BoardsSplit, Split
from guesstree.engine.strategies import Strategy
from guesstree.engine.study import Ranked, Study
from guesstree.rules.boards import Boards

#: An endgame has at most so many ways to hide the words, and so many words.
MOST_WAYS, _MOST_WORDS = 800, 64
#: The endgame search tries so many of the best guesses, and with so few ways all the others too.
_FAVOURITES, PROVED_WAYS = 6, 100
#: How many of the best guesses are estimated a guess further on, and over how many draws.
_AHEAD, _AHEAD_OF_OPENER = (8, 400), (24, 2000)
#: The most boards and words to look ahead on. More boards need more draws, and more words time.
_BOARDS_AHEAD, _WORDS_AHEAD = 8, 10_000
#: The share of the limit's work that the score of each further guess may take.
_QUESTION_SHARE = 0.25


class BoardsStudy(Study):
    def __init__(
        self, boards: Boards, strategy: Strategy, limit: Limit, words: Sequence[str] = ()
    ) -> None:
        self._boards, self.strategy, self._limit, self._words = boards, strategy, limit, words
        self._unsolved = boards.boards_left
        #: The exact scores of the guesses that the search has settled.
        self._scores: dict[int, Score] = {}

    def analyse(self, opening: Sequence[str] = ()) -> Analysis:
        name = self.strategy.name
        if not opening and (known := self._boards.known) and not self._is_endgame:
            return Analysis(known[0], name, proved=self.strategy.proves)
        guess, proved = (self._lexicon.place[opening[0]], False) if opening else self._choice
        score = self._score_of(guess) or (Score(lost=1) if self._boards.spare < 0 else None)
        return Analysis(self._lexicon.words[guess], name, score, proved)

    def guess(self) -> str:
        known = self._boards.known
        return known[0] if known else self._lexicon.words[self._choice[0]]

    def score(self, word: str | None = None) -> Score | None:
        return self._score_of(self._lexicon.place[word or self.guess()])

    def rank(self, top: int, words: Sequence[str] = ()) -> Ranked:
        asked, (choice, _) = self._lexicon.find(words), self._choice
        ranking = [choice, *self._ranking[self._ranking != choice].tolist()]
        for guess in [*asked.tolist(), *ranking[:top]]:
            self._score_of(guess)
        scored = sorted(filter(self._scores.__contains__, ranking), key=self._scores.__getitem__)
        ranking = list(dict.fromkeys([choice, *scored, *ranking]))
        place = {guess: place for place, guess in enumerate(ranking, 1)}
        places = [place.get(guess) or self._place_of(guess) for guess in asked.tolist()]
        best = np.array(ranking[:top], np.intp)
        return Ranked(self._describe(best, range(1, len(best) + 1)), self._describe(asked, places))

    @property
    def choices(self) -> int:
        """The number of guesses that this study ranks."""
        return len(self._playable)

    @cached_property
    def _choice(self) -> tuple[int, bool]:
        """The guess, and whether it is proved the best."""
        if known := self._boards.known:
            return self._lexicon.place[known[0]], self.strategy.proves
        guess, prove = int(self._ranking[0]), self._ways <= PROVED_WAYS
        if not self._is_endgame:
            return guess, False
        (endgame, state), spare = self._endgame, max(self._boards.spare, -1)
        useful = filter(self._is_useful, self._ranking[:_FAVOURITES].tolist())
        favourites = [self._column[favourite] for favourite in useful]
        try:
            for column, score in endgame.improvements(state, spare, favourites, prove, self._limit):
                guess = int(self._searched[column])
                self._scores[guess] = self._in_guesses(score)
        except OutOfWork:
            return guess, False
        return guess, prove

    def _score_of(self, guess: int) -> Score | None:
        """Return a guess's score with the best play after it, if an endgame search is quick."""
        if guess not in self._scores and self._is_endgame and self._is_useful(guess):
            (endgame, state), spare = self._endgame, max(self._boards.spare, -1)
            limit = self._limit.scaled(_QUESTION_SHARE)
            with suppress(OutOfWork):
                score = endgame.score(state, spare, self._column[guess], limit)
                self._scores[guess] = self._in_guesses(score)
        return self._scores.get(guess)

    def _in_guesses(self, misses: Score) -> Score:
        """Add a guess for each board to the endgame's misses. Rounding lets equal scores tie."""
        return Score(round(misses.lost, 9), round(self._unsolved + misses.guesses, 9))

    def _is_useful(self, guess: int) -> bool:
        guesses = np.array([guess])
        return any(p.possible[guess] or np.ptp(p.patterns(guesses)) for p, _ in self._pools)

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
        pools = [pool for pool, _ in self._pools]
        shown = np.vstack([pool.patterns(self._searched) for pool in pools])
        own = [self._column[word] for pool in pools for word in pool.candidates.tolist()]
        weights = np.concatenate([pool.weights / pool.weights.max() for pool in pools]).tolist()
        spans = pairwise(accumulate((len(pool.candidates) for pool in pools), initial=0))
        heaps = ((tuple(range(*span)), n) for span, (_, n) in zip(spans, self._pools, strict=True))
        return Endgame(shown, own, weights), tuple(heaps)

    @cached_property
    def _searched(self) -> Words:
        """The endgame's columns: the playable guesses, every candidate, and the words asked."""
        wanted = np.zeros(len(self._lexicon.words), np.bool_)
        for words in (self._playable, self._lexicon.find([*self._boards.candidates, *self._words])):
            wanted[words] = True
        return np.flatnonzero(wanted)

    @cached_property
    def _column(self) -> list[int]:
        return self._searched.searchsorted(np.arange(len(self._lexicon.words))).tolist()

    @cached_property
    def _ranking(self) -> Words:
        """The playable guesses, in the order that they have before any search."""
        return self._playable[np.lexsort(self._playable_keys[::-1])]

    @cached_property
    def _playable_keys(self) -> list[Measure]:
        return self._keys(self._playable)

    def _keys(self, guesses: Words) -> list[Measure]:
        """Return the keys of the guesses, less being better. With no miss to spare, hits lead."""
        hit = hit_chance(self._pools, guesses).round(9)
        must_hit = -hit if self._boards.spare == 0 else np.where(hit == 1, -1.0, 0.0)
        if self.strategy.proves:
            return [must_hit, self._estimates[guesses]]
        keys, bonus, limit = self.strategy.keys, self.strategy.bonus, self._limit
        each = (
            count * np.array(scores(pool, guesses, keys, bonus, limit))
            for pool, count in self._pools
        )
        return [must_hit, *np.sum(list(each), axis=0).round(9)]

    @cached_property
    def _estimates(self) -> Measure:
        """The misses after each word that is playable or asked about, by its place."""
        estimates = np.full(len(self._lexicon.words), np.nan)
        for guesses in filter(len, (self._playable, self._lexicon.find(self._words))):
            estimates[guesses] = estimated_misses(self._pools, guesses, self._limit).round(9)
        if boards := self._boards_to_look_ahead_on:
            count, draws = _AHEAD if self._boards.clues else _AHEAD_OF_OPENER
            ranked = self._playable[estimates[self._playable].argsort(kind="stable")]
            best = ranked[:count]
            ahead = np.array([misses_ahead(boards, g, ranked, draws, self._limit) for g in best])
            # Their mean stays as it was, so that they compare with the rest.
            estimates[best] = (ahead - ahead.mean() + estimates[best].mean()).round(5)
        return estimates

    @property
    def _boards_to_look_ahead_on(self) -> list[Pool]:
        """The core of each unsolved board, or none if the move is found in another way."""
        if not self.strategy.proves or self._is_endgame or self._boards.known:
            return []
        boards = [core for pool, count in self._pools for core in [pool.core] * count]
        words = sum(len(pool.candidates) for pool in set(boards))
        return boards if 1 < len(boards) <= _BOARDS_AHEAD and words <= _WORDS_AHEAD else []

    def _place_of(self, guess: int) -> int:
        """Return the place that a word outside the ranking would take."""
        own = self._keys(np.array([guess]))
        keys = [np.append(*pair) for pair in zip(self._playable_keys, own, strict=True)]
        return int(np.lexsort(keys[::-1]).argmax()) + 1

    def _describe(self, guesses: Words, ranks: Sequence[int]) -> list[Split]:
        if not len(guesses):
            return []
        each = [describe(pool, guesses, ranks) for pool, count in self._pools for _ in range(count)]
        estimates = self._estimates[guesses].tolist()
        hits = hit_chance(self._pools, guesses).tolist()
        splits: list[Split] = []
        for guess, estimate, hit, *parts in zip(
            guesses.tolist(), estimates, hits, *each, strict=True
        ):
            score = self._scores.get(guess)
            mean = score.guesses if score else round(self._unsolved + estimate, 9)
            chance = score.win_chance if score else None
            splits.append(BoardsSplit.of(parts, mean, score is None, round(hit, 9), chance))
        return splits

    @cached_property
    def _playable(self) -> Words:
        """The guesses to choose from: none in reserve, unless a board's likeliest word is."""
        playable = np.zeros(len(self._lexicon.words), np.bool_)
        for pool, _ in self._pools:
            playable[pool.playable] = True
        playable[self._lexicon.find(self._boards.known)] = True
        return np.flatnonzero(playable)

    @cached_property
    def _lexicon(self) -> Lexicon:
        """The lexicon of the widest list that any board has come to, with the words asked."""
        game = max((board.game for board in self._boards.boards), key=lambda g: len(g.guesses))
        lexicon = lexicon_of(game)
        unlisted = [word for word in dict.fromkeys(self._words) if word not in lexicon.place]
        return Lexicon(game, (*lexicon.words, *unlisted)) if unlisted else lexicon

    @cached_property
    def _pools(self) -> list[tuple[Pool, int]]:
        """The pools of the unsolved boards, each with the number of boards that share it."""
        pools, shared = [], self._lexicon
        for (game, clues, candidates), count in self._boards.unsolved:
            lexicon = shared if game == shared.game else Lexicon(game, shared.words)
            words = lexicon.find(game.commonest_first(candidates))
            listed = (
                np.arange(len(game.guesses)) if lexicon is shared else lexicon.find(game.guesses)
            )
            pools.append((Pool(lexicon, words, listed, self._boards.turns_left, clues), count))
        return pools
