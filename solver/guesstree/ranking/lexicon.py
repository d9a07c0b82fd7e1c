"""A game's words as arrays. A word is its place in the lexicon, so a lower number wins a tie."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from guesstree.ranking.matrix import Letters
from guesstree.rules.game import Game

#: Words by their places in a lexicon.
Words = NDArray[np.intp]

_FOREIGN = 255  # the code of any letter that no listed word has


class Lexicon:
    """A game's guesses, commonest first, and then any unlisted words that someone asked about."""

    def __init__(self, game: Game, words: tuple[str, ...]) -> None:
        self.game = game
        self.words = words
        self.place = {word: place for place, word in enumerate(words)}
        self._code = {letter: code for code, letter in enumerate(sorted(game.letters))}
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
        text, alphabet, code = "".join(words), self.game.alphabet, self._code.get
        if alphabet.is_literal(text):
            codes = {ord(letter): code(letter, _FOREIGN) for letter in set(text)}
            coded = bytearray(text.translate(codes), "latin-1")
        else:
            coded = bytearray(code(x, _FOREIGN) for word in words for x in alphabet.letters(word))
        return np.frombuffer(coded, np.uint8).reshape(-1, self.game.length)


@lru_cache(maxsize=16)
def lexicon_of(game: Game) -> Lexicon:
    return Lexicon(game, tuple(game.commonest_first(game.guesses)))


@lru_cache(maxsize=2)
def _lexicon(game: Game, words: tuple[str, ...]) -> Lexicon:
    return Lexicon(game, words)
