"""The guesses on several boards, in the order that they have before any search."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from guesstree.engine.boards.misses import (
    chance_of_losing,
    estimated_misses,
    excess_share,
    hit_chance,
    misses_ahead,
)
from guesstree.engine.limit import Limit
from guesstree.engine.measures import Measure, guesses_for, measure
from guesstree.engine.order import MOST_PATTERNS, SAMPLED_PATTERNS, scores
from guesstree.engine.pool import Lexicon, Pool, Words, lexicon_of
from guesstree.engine.strategies import Strategy
from guesstree.rules.boards import Boards
from guesstree.rules.feedback import COLOURS

#: How many of the best guesses are estimated a guess further on, and over how many draws.
_AHEAD, _AHEAD_OF_OPENER = (8, 400), (24, 2000)
#: The most boards and words to look ahead on. More boards need more draws, and more words time.
_BOARDS_AHEAD, _WORDS_AHEAD = 8, 10_000
#: With many words, fewer guesses are estimated further on: as many as make this product.
_WORDS_OF_LEADERS = 80_000


class Prospects:
    """Estimates the value of any playable guess, and of the `words` that are asked about."""

    def __init__(
        self,
        boards: Boards,
        strategy: Strategy,
        limit: Limit,
        words: Sequence[str],
        looks_ahead: bool,
    ) -> None:
        self._boards, self._strategy, self._limit, self._words = boards, strategy, limit, words
        self._looks_ahead = looks_ahead and strategy.proves

    @cached_property
    def lexicon(self) -> Lexicon:
        """The lexicon of the widest list that any board has come to, with the words asked."""
        game = max((board.game for board in self._boards.boards), key=lambda g: len(g.guesses))
        lexicon = lexicon_of(game)
        unlisted = [word for word in dict.fromkeys(self._words) if word not in lexicon.place]
        return Lexicon(game, (*lexicon.words, *unlisted)) if unlisted else lexicon

    @cached_property
    def pools(self) -> list[tuple[Pool, int]]:
        """The pools of the unsolved boards, each with the number of boards that share it."""
        pools, shared = [], self.lexicon
        for (game, clues, candidates), count in self._boards.unsolved:
            lexicon = shared if game == shared.game else Lexicon(game, shared.words)
            words = lexicon.find(game.commonest_first(candidates))
            listed = (
                np.arange(len(game.guesses)) if lexicon is shared else lexicon.find(game.guesses)
            )
            pools.append((Pool(lexicon, words, listed, self._boards.turns_left, clues), count))
        return pools

    @cached_property
    def playable(self) -> Words:
        """The guesses to choose from: none in reserve, unless a board's likeliest word is."""
        playable = np.zeros(len(self.lexicon.words), np.bool_)
        for pool, _ in self.pools:
            playable[pool.playable] = True
        playable[self._known] = True
        return np.flatnonzero(playable)

    @cached_property
    def ranking(self) -> Words:
        """The playable guesses, best first."""
        listed, others = self._shortlist
        return np.concatenate([listed[np.lexsort(self._listed_keys[::-1])], others])

    def place_of(self, guess: int) -> int:
        """Return the place that a word outside the ranking would take."""
        own = self._keys(np.array([guess]))
        keys = [np.append(*pair) for pair in zip(self._listed_keys, own, strict=True)]
        return int(np.lexsort(keys[::-1]).argmax()) + 1

    def figures(self, guesses: Words) -> tuple[Measure, Measure]:
        """Return each guess's value, and the mean guesses until every word is found."""
        return self._figures(guesses, self._misses(guesses))

    def careful_value(self, guess: int) -> float:
        """Return a guess's value, estimated as far ahead as those of the best guesses are."""
        guesses = np.array([guess])
        misses = self._misses(guesses)
        if self._boards_to_look_ahead_on and guess not in self._leaders:
            misses = np.array([self._ahead(guess) + self._offset_of_ahead])
        return float(self._figures(guesses, misses)[0][0])

    def hits(self, guesses: Words) -> Measure:
        return hit_chance(self.pools, guesses).round(9)

    def split_keys(self, guesses: Words) -> list[Measure]:
        """Return the strategy's measures of each guess, added up over the boards."""
        keys, bonus, limit = self._strategy.keys, self._strategy.bonus, self._limit
        each = [n * np.array(scores(pool, guesses, keys, bonus, limit)) for pool, n in self.pools]
        return list(np.sum(each, axis=0).round(9))

    @cached_property
    def _listed_keys(self) -> list[Measure]:
        return self._keys(self._shortlist[0])

    def _keys(self, guesses: Words) -> list[Measure]:
        """Return the keys of the guesses, less being better. A sure hit comes before all else."""
        hit = self.hits(guesses)
        sure_first = np.where(hit == 1, -1.0, 0.0)
        if self._strategy.proves:
            return [sure_first, *self.figures(guesses)]
        return [-hit if self._boards.spare == 0 else sure_first, *self.split_keys(guesses)]

    @cached_property
    def _shortlist(self) -> tuple[Words, Words]:
        """The guesses to rank with care, and then the others by a sample of the words left."""
        playable, words = self.playable, sum(len(pool.candidates) for pool, _ in self.pools)
        if words * len(playable) <= MOST_PATTERNS or not self._strategy.proves:
            return playable, playable[:0]
        share = SAMPLED_PATTERNS / (words * len(playable))
        samples = [
            (pool.sample(max(24, int(share * len(pool.candidates)))), n) for pool, n in self.pools
        ]
        ranked = playable[estimated_misses(samples, playable, self._limit).argsort(kind="stable")]
        is_listed = self.hits(ranked) > 1 / 20
        is_listed[: SAMPLED_PATTERNS // words] = True
        return np.sort(ranked[is_listed]), ranked[~is_listed]

    def _figures(self, guesses: Words, misses: Measure) -> tuple[Measure, Measure]:
        boards, hits = self._boards, self.hits(guesses)
        misses = np.maximum(misses - self._excess + self._lag, 1 - hits)
        lost = chance_of_losing(misses, hits, boards.spare)
        price = self._strategy.price_in_values(boards.game.max_guesses)
        means = boards.boards_left + misses
        played = np.minimum(means, max(0, boards.turns_left))
        return (played + price * lost).round(9), means.round(9)

    @cached_property
    def _lag(self) -> float:
        """The misses that any guess takes beyond the estimate, under a rule slower than Wordle's.

        They are those of the hardest board alone, and fewer as more boards tell something too.
        """
        if (rule := self._boards.game.feedback).pace == COLOURS.pace:
            return 0
        bits, leader = np.zeros(1), self._leaders[:1]
        for pool, _ in self.pools:
            bits = np.maximum(bits, pool.doubt - measure(pool, leader, ["bits"])[0])
        (slower,) = guesses_for(bits, rule) - guesses_for(bits, COLOURS)
        return max(0, float(slower)) / math.sqrt(self._boards.boards_left)

    @cached_property
    def _excess(self) -> float:
        """The misses by which the estimate is too high for every guess in this position."""
        if not (share := excess_share(self._boards.boards_left)):
            return 0
        leader = self._leaders[:1]
        return share * float((self._one_turn(leader) + self.hits(leader) - 1)[0])

    def _misses(self, guesses: Words) -> Measure:
        """Return the mean misses after each guess, counting it if it misses."""
        misses = self._one_turn(guesses)
        if self._boards_to_look_ahead_on and not len(self._known):
            for leader, ahead in self._leaders_ahead.items():
                misses[guesses == leader] = round(ahead + self._offset_of_ahead, 5)
        return misses

    def _one_turn(self, guesses: Words) -> Measure:
        """Return the misses by the sizes of each guess's groups alone.

        A known word gets the least of any guess, since that guess can still follow it.
        """
        misses, is_known = self._own_misses(guesses), np.isin(guesses, self._known)
        if is_known.any():
            misses[is_known] = self._own_misses(self._shortlist[0]).min()
        return misses

    def _own_misses(self, guesses: Words) -> Measure:
        misses = self._misses_by_place
        if len(new := guesses[np.isnan(misses[guesses])]):
            misses[new] = estimated_misses(self.pools, new, self._limit).round(9)
        return misses[guesses]

    @cached_property
    def _known(self) -> Words:
        return self.lexicon.find(self._boards.known)

    @cached_property
    def _misses_by_place(self) -> Measure:
        return np.full(len(self.lexicon.words), np.nan)

    @cached_property
    def _by_one_turn(self) -> Words:
        listed, others = self._shortlist
        return np.concatenate([listed[self._one_turn(listed).argsort(kind="stable")], others])

    @cached_property
    def _leaders(self) -> Words:
        """The guesses that may become the move: a known word, or the best by their groups."""
        if len(self._known):
            return self._known[:1]
        count, _ = _AHEAD if self._boards.clues else _AHEAD_OF_OPENER
        words = sum(len(pool.candidates) for pool in set(self._boards_to_look_ahead_on))
        return self._by_one_turn[: min(count, _WORDS_OF_LEADERS // max(1, words))]

    @cached_property
    def _leaders_ahead(self) -> dict[int, float]:
        return {guess: self._ahead(guess) for guess in self._leaders.tolist()}

    @cached_property
    def _offset_of_ahead(self) -> float:
        """What keeps the leaders' mean as it was, so that they compare with the other guesses."""
        ahead = np.mean(list(self._leaders_ahead.values()))
        return float(self._one_turn(self._leaders).mean() - ahead)

    def _ahead(self, guess: int) -> float:
        """Return the misses after a guess, where the best of some follow-ups comes next."""
        _, draws = _AHEAD if self._boards.clues else _AHEAD_OF_OPENER
        boards = self._boards_to_look_ahead_on
        return misses_ahead(boards, guess, self._by_one_turn, draws, self._limit)

    @cached_property
    def _boards_to_look_ahead_on(self) -> list[Pool]:
        """The heavy words of each unsolved board, or none if looking ahead does not pay."""
        if not self._looks_ahead:
            return []
        boards = [heavy for pool, count in self.pools for heavy in [pool.heavy] * count]
        words = sum(len(pool.candidates) for pool in set(boards))
        return boards if 1 < len(boards) <= _BOARDS_AHEAD and words <= _WORDS_AHEAD else []
