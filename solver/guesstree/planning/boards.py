"""The move on several boards: by an estimate of the misses, and in an endgame by a search."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate, pairwise
from math import comb, prod

import numpy as np

from guesstree.planning.endgame import WORST, Cost, Endgame, State
from guesstree.planning.planner import Move
from guesstree.planning.strategies import Strategy
from guesstree.ranking.lexicon import Lexicon, Words, lexicon_of
from guesstree.ranking.lookahead import misses_ahead
from guesstree.ranking.measures import Measure
from guesstree.ranking.misses import estimated_misses, hit_chance
from guesstree.ranking.order import describe, scores
from guesstree.ranking.pool import Pool
from guesstree.ranking.split import BoardsSplit
from guesstree.rules.boards import Boards
from guesstree.search.limits import OutOfWork

#: An endgame has at most so many ways to hide the words, and so many words.
MOST_WAYS, _MOST_WORDS = 800, 64
#: Its search tries the best guesses by their estimates, and with few ways goes on to all others.
_FAVOURITES, PROVED_WAYS = 6, 100
#: How many of the best guesses are estimated a guess further on, and over how many draws.
_AHEAD, _AHEAD_OF_OPENER = (8, 400), (24, 2000)
#: On more boards so few draws mislead, and more words take too long.
_BOARDS_AHEAD, _WORDS_AHEAD = 8, 10_000
#: Work is counted, not timed, so that all machines agree. This much takes a fifth of a second.
WORK = 100_000


class BoardsPlanner:
    """Works a strategy out in one position. It may be asked about `words`."""

    def __init__(self, boards: Boards, strategy: Strategy, words: Sequence[str] = ()) -> None:
        self._boards, self._strategy, self._words = boards, strategy, words
        self._unsolved = sum(count for _, count in boards.unsolved)
        #: The exact cost of the guesses that the search has settled.
        self._costs: dict[int, Cost] = {}

    def move(self, words: Sequence[str] = ()) -> Move:
        """The first of a fixed opening, or else its own."""
        if not words and (known := self._boards.known) and not self._is_endgame:
            return Move(known[0], proved=self._strategy.proves)
        guess, proved = (self._lexicon.place[words[0]], False) if words else self._choice
        word, cost = self._lexicon.words[guess], self._cost_of(guess)
        if cost is None:
            return Move(word, win_chance=0.0 if self._boards.spare < 0 else None, proved=proved)
        mean, chance = round(self._unsolved + cost.misses, 9), round(1 - cost.risk, 9)
        return Move(word, mean, chance, proved=proved)

    def rank(
        self, top: int, words: Sequence[str] = ()
    ) -> tuple[list[BoardsSplit], list[BoardsSplit]]:
        """The splits of the `top` guesses, best first, and those of `words`."""
        asked, (choice, _) = self._lexicon.find(words), self._choice
        ranking = [choice, *self._ranking[self._ranking != choice].tolist()]
        for guess in [*asked.tolist(), *ranking[:top]]:
            self._cost_of(guess)
        totalled = sorted(filter(self._costs.__contains__, ranking), key=self._merit)
        ranking = list(dict.fromkeys([choice, *totalled, *ranking]))
        place = {guess: place for place, guess in enumerate(ranking, 1)}
        places = [place.get(guess) or self._place_of(guess) for guess in asked.tolist()]
        best = np.array(ranking[:top], np.intp)
        return self._describe(best, range(1, len(best) + 1)), self._describe(asked, places)

    @property
    def choices(self) -> int:
        """How many guesses it ranks."""
        return len(self._playable)

    @cached_property
    def _choice(self) -> tuple[int, bool]:
        """The guess, and whether it is proved the best."""
        if known := self._boards.known:
            return self._lexicon.place[known[0]], self._strategy.proves
        guess, best = int(self._ranking[0]), WORST
        with suppress(OutOfWork):
            if self._is_endgame:
                (endgame, state), spare = self._endgame, max(self._boards.spare, -1)
                for favourite in filter(self._is_useful, self._ranking[:_FAVOURITES].tolist()):
                    cost = endgame.after(state, spare, self._column[favourite], best)
                    if cost.beats(best):
                        guess, best = favourite, self._costs.setdefault(favourite, cost)
                if self._ways > PROVED_WAYS:
                    return guess, False
                for column, cost in endgame.improvements(state, spare, best):
                    self._costs[guess := int(self._searched[column])] = cost
                return guess, True
        return guess, False

    def _cost_of(self, guess: int) -> Cost | None:
        """With the best play after it, if this is an endgame and that is soon found."""
        if guess not in self._costs and self._is_endgame and self._is_useful(guess):
            (endgame, state), spare = self._endgame, max(self._boards.spare, -1)
            endgame.work = WORK // 4
            with suppress(OutOfWork):
                self._costs[guess] = endgame.after(state, spare, self._column[guess])
        return self._costs.get(guess)

    def _merit(self, guess: int) -> list[float]:
        return [round(part, 9) for part in self._costs[guess]]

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
        return few and self._strategy.proves

    @cached_property
    def _endgame(self) -> tuple[Endgame, State]:
        pools = [pool for pool, _ in self._pools]
        shown = np.vstack([pool.patterns(self._searched) for pool in pools])
        own = [self._column[word] for pool in pools for word in pool.candidates.tolist()]
        weights = np.concatenate([pool.weights / pool.weights.max() for pool in pools]).tolist()
        spans = pairwise(accumulate((len(pool.candidates) for pool in pools), initial=0))
        heaps = ((tuple(range(*span)), n) for span, (_, n) in zip(spans, self._pools, strict=True))
        return Endgame(shown, own, weights, WORK), tuple(heaps)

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
        """The playable guesses, with no search."""
        return self._playable[np.lexsort(self._playable_keys[::-1])]

    @cached_property
    def _playable_keys(self) -> list[Measure]:
        return self._keys(self._playable)

    def _keys(self, guesses: Words) -> list[Measure]:
        """Less is better. With no miss to spare, a hit comes before all else."""
        hit = hit_chance(self._pools, guesses).round(9)
        must_hit = -hit if self._boards.spare == 0 else -1.0 * (hit == 1)
        if self._strategy.proves:
            return [must_hit, self._estimates[guesses]]
        keys, bonus = self._strategy.keys, self._strategy.bonus
        each = (count * np.array(scores(pool, guesses, keys, bonus)) for pool, count in self._pools)
        return [must_hit, *np.sum(list(each), axis=0).round(9)]

    @cached_property
    def _estimates(self) -> Measure:
        """The misses after each word that is playable or asked about, by its place."""
        estimates = np.full(len(self._lexicon.words), np.nan)
        for guesses in filter(len, (self._playable, self._lexicon.find(self._words))):
            estimates[guesses] = estimated_misses(self._pools, guesses).round(9)
        if boards := self._boards_to_look_ahead_on:
            count, draws = _AHEAD if self._boards.clues else _AHEAD_OF_OPENER
            ranked = self._playable[estimates[self._playable].argsort(kind="stable")]
            best = ranked[:count]
            ahead = np.array([misses_ahead(boards, guess, ranked, draws) for guess in best])
            # Their mean stays as it was, so that they compare with the rest.
            estimates[best] = (ahead - ahead.mean() + estimates[best].mean()).round(5)
        return estimates

    @property
    def _boards_to_look_ahead_on(self) -> list[Pool]:
        """The core of each unsolved board, or none if the move is found in another way."""
        if not self._strategy.proves or self._is_endgame or self._boards.known:
            return []
        boards = [core for pool, count in self._pools for core in [pool.core] * count]
        words = sum(len(pool.candidates) for pool in set(boards))
        return boards if 1 < len(boards) <= _BOARDS_AHEAD and words <= _WORDS_AHEAD else []

    def _place_of(self, guess: int) -> int:
        """The place that a word outside the ranking would take."""
        own = self._keys(np.array([guess]))
        keys = [np.append(*pair) for pair in zip(self._playable_keys, own, strict=True)]
        return int(np.lexsort(keys[::-1]).argmax()) + 1

    def _describe(self, guesses: Words, ranks: Sequence[int]) -> list[BoardsSplit]:
        if not len(guesses):
            return []
        each = [describe(pool, guesses, ranks) for pool, count in self._pools for _ in range(count)]
        estimates = self._estimates[guesses].tolist()
        hits = hit_chance(self._pools, guesses).tolist()
        splits = []
        for guess, estimate, hit, *parts in zip(
            guesses.tolist(), estimates, hits, *each, strict=True
        ):
            cost = self._costs.get(guess)
            misses, chance = (cost.misses, round(1 - cost.risk, 9)) if cost else (estimate, None)
            mean = round(self._unsolved + misses, 9)
            splits.append(BoardsSplit.of(parts, mean, cost is None, round(hit, 9), chance))
        return splits

    @cached_property
    def _playable(self) -> Words:
        """All but the reserve, save where a board's likeliest words are in it."""
        playable = np.zeros(len(self._lexicon.words), np.bool_)
        for pool, _ in self._pools:
            playable[pool.playable] = True
        playable[self._lexicon.find(self._boards.known)] = True
        return np.flatnonzero(playable)

    @cached_property
    def _lexicon(self) -> Lexicon:
        """That of the widest list that any board has come to, with a place for the words asked."""
        game = max((board.game for board in self._boards.boards), key=lambda g: len(g.guesses))
        lexicon = lexicon_of(game)
        unlisted = [word for word in dict.fromkeys(self._words) if word not in lexicon.place]
        return Lexicon(game, (*lexicon.words, *unlisted)) if unlisted else lexicon

    @cached_property
    def _pools(self) -> list[tuple[Pool, int]]:
        """For the unsolved boards, each with the number of boards that share it."""
        pools, shared = [], self._lexicon
        for (game, clues, candidates), count in self._boards.unsolved:
            lexicon = shared if game == shared.game else Lexicon(game, shared.words)
            words = lexicon.find(game.commonest_first(candidates))
            listed = (
                np.arange(len(game.guesses)) if lexicon is shared else lexicon.find(game.guesses)
            )
            pools.append((Pool(lexicon, words, listed, self._boards.turns_left, clues), count))
        return pools
