"""A position as arrays. A word is its place in the lexicon, so a lower number wins a tie."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from guesstree.ranking.matrix import Letters, Patterns, patterns
from guesstree.rules.clues import Clue
from guesstree.rules.game import Game, Position
from guesstree.rules.modes import Mode, revealed
from guesstree.rules.patterns import GREEN, all_green

#: Words by their places in a lexicon.
Words = NDArray[np.intp]

_MOST_KEPT_PATTERNS = 1 << 26
_FOREIGN = 255  # the code of any letter that no listed word has


class Lexicon:
    """A game's guesses, commonest first, and then any unlisted words that someone asked about."""

    def __init__(self, game: Game, words: tuple[str, ...]) -> None:
        self.game = game
        self.words = words
        self.place = {word: place for place, word in enumerate(words)}
        self._code = {ord(letter): code for code, letter in enumerate(sorted(game.alphabet))}
        self.letters = self.encode(words)
        self.weights = np.zeros(len(words), np.int64)
        self.weights[self.find(game.answers)] = game.weights or 1
        self.reserve = np.zeros(len(words), np.bool_)
        self.reserve[self.find(game.reserve)] = True

    def __reduce__(self) -> tuple[object, ...]:
        """Travel to a worker as words, which it lays out once for all its jobs."""
        return _lexicon, (self.game, self.words)

    def find(self, words: Iterable[str]) -> Words:
        return np.fromiter(map(self.place.__getitem__, words), np.intp)

    def spell(self, words: Words) -> list[str]:
        return [self.words[word] for word in words.tolist()]

    def encode(self, words: Sequence[str]) -> Letters:
        text = "".join(words)
        codes = dict.fromkeys(map(ord, set(text)), _FOREIGN) | self._code
        coded = np.frombuffer(bytearray(text.translate(codes), "latin-1"), np.uint8)
        return coded.reshape(-1, self.game.length)


@lru_cache(maxsize=16)
def lexicon_of(game: Game) -> Lexicon:
    return Lexicon(game, tuple(game.commonest_first(game.guesses)))


@lru_cache(maxsize=2)
def _lexicon(game: Game, words: tuple[str, ...]) -> Lexicon:
    return Lexicon(game, words)


@dataclass(frozen=True, eq=False)
class Board:
    lexicon: Lexicon
    #: In lexicon order, which puts the heaviest first.
    candidates: Words
    #: The guesses that the mode allows, in lexicon order. Every candidate is among them.
    legal: Words
    #: The candidates' rows of the matrix. Without them, patterns are computed on demand.
    rows: Patterns | None = None

    @classmethod
    def of(cls, position: Position) -> "Board":
        lexicon = lexicon_of(position.game)
        legal = np.arange(len(lexicon.words))
        for clue in position.clues:
            legal = _still_legal(lexicon, legal, clue)
        return cls(lexicon, np.sort(lexicon.find(position.candidates)), legal)

    @property
    def game(self) -> Game:
        return self.lexicon.game

    @cached_property
    def weights(self) -> NDArray[np.int64]:
        return self.lexicon.weights[self.candidates]

    @cached_property
    def possible(self) -> NDArray[np.bool_]:
        """For every word of the lexicon, whether it is a candidate."""
        possible = np.zeros(len(self.lexicon.words), np.bool_)
        possible[self.candidates] = True
        return possible

    @cached_property
    def playable(self) -> Words:
        """The legal guesses that a strategy may pick: all but those held in reserve."""
        if not self.game.reserve:
            return self.legal
        held = self.lexicon.reserve[self.legal]
        if self.lexicon.reserve[self.candidates[0]]:
            held &= ~self.possible[self.legal]
        return self.legal[~held]

    def patterns(self, guesses: Words) -> Patterns:
        """A row for each candidate and a column for each of `guesses`."""
        if self.rows is not None:
            return self.rows.take(guesses, axis=1)
        letters = self.lexicon.letters
        return patterns(letters[self.candidates], letters.take(guesses, axis=0))

    def groups(self, guess: int) -> Iterator[tuple[Clue, "Board"]]:
        """The positions that `guess` can lead to, in the order of their patterns, the win aside."""
        shown = self.patterns(np.array([guess]))[:, 0]
        for pattern in sorted(set(shown.tolist()) - {all_green(self.game.length)}):
            clue, members = Clue(self.lexicon.words[guess], pattern), shown == pattern
            group = self.candidates[members]
            legal = group if len(group) == 1 else _still_legal(self.lexicon, self.legal, clue)
            rows = None if self.rows is None else self.rows[members]
            yield clue, Board(self.lexicon, group, legal, rows)

    def with_rows(self) -> "Board":
        """The same position with its patterns worked out once, unless they are very many."""
        words = len(self.lexicon.words)
        if self.rows is not None or len(self.candidates) * words > _MOST_KEPT_PATTERNS:
            return self
        return replace(self, rows=self.patterns(np.arange(words)))

    def among(self, candidates: Words) -> "Board":
        """The same guesses against some of the candidates."""
        rows = None if self.rows is None else self.rows[self.candidates.searchsorted(candidates)]
        return Board(self.lexicon, candidates, self.legal, rows)

    def knowing(self, words: Iterable[str]) -> "Board":
        """The same position, with a lexicon that has a place for each of `words`."""
        unlisted = [word for word in dict.fromkeys(words) if word not in self.lexicon.place]
        if not unlisted:
            return self
        lexicon = Lexicon(self.game, (*self.lexicon.words, *unlisted))
        return replace(self, lexicon=lexicon, rows=None)


def _still_legal(lexicon: Lexicon, legal: Words, clue: Clue) -> Words:
    """Those of `legal` that the game's mode allows after one more clue."""
    if lexicon.game.mode == Mode.NORMAL:
        return legal
    codes = dict(zip(clue.guess, lexicon.encode([clue.guess])[0], strict=True))
    for place, (letter, colour) in enumerate(clue.tiles):
        if colour == GREEN:
            legal = legal[lexicon.letters[legal, place] == codes[letter]]
    for letter, times in revealed(clue).items():
        legal = legal[(lexicon.letters[legal] == codes[letter]).sum(axis=1) >= times]
    if lexicon.game.mode == Mode.STRICT:
        shown = patterns(lexicon.letters[legal], lexicon.encode([clue.guess]))
        legal = legal[shown[:, 0] == clue.pattern]
    return legal
