"""This module holds a game and a position as arrays.

A word is its place in the game's *lexicon*, which has the commonest first, so a lower number wins a
tie. A *pool* is a position's candidates and legal guesses in those numbers.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from guesstree.rules.alphabet import Alphabet
from guesstree.rules.clues import Clue, Clues
from guesstree.rules.feedback.colours import GREEN
from guesstree.rules.feedback.matrix import Letters, Patterns
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode, revealed
from guesstree.rules.position import Position

#: Words by their places in a lexicon.
Words = NDArray[np.intp]

_FOREIGN = 255  # the code of any letter that no listed word has


class Lexicon:
    """A game's guesses, commonest first, and then any unlisted words that someone asked about."""

    def __init__(self, game: Game, words: tuple[str, ...], letters: Letters | None = None) -> None:
        """Pass the words' `letters` if they are at hand."""
        self.game = game
        self.words = words
        self.place = dict(zip(words, range(len(words)), strict=True))
        self.letters = self.encode(words) if letters is None else letters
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

    def patterns(self, answers: Words, guesses: Words) -> Patterns:
        """Return the patterns, with a row for each of `answers` and a column for each guess."""
        letters = self.letters.take(guesses, axis=0)
        shown = self.game.feedback.matrix(self.letters[answers], letters)
        if len(self.words) > len(self.game.guesses) and not self.game.feedback.letters_are_alike:
            for column in np.flatnonzero((letters == _FOREIGN).any(axis=1)):
                shown[:, column] = self.patterns_of(self.words[guesses[column]], answers)
        return shown

    def patterns_of(self, guess: str, answers: Words) -> Patterns:
        """Return the patterns of one word, which need not have a place."""
        letters = self.encode([guess])
        if _FOREIGN in letters and not self.game.feedback.letters_are_alike:
            # One code for all foreign letters does not say where each stands in the alphabet.
            return np.array([self.game.clue_for(guess, w).pattern for w in self.spell(answers)])
        return self.game.feedback.matrix(self.letters[answers], letters)[:, 0]

    @cached_property
    def _code(self) -> dict[str, int]:
        return {letter: code for code, letter in enumerate(sorted(self.game.letters))}


@lru_cache(maxsize=8)
def lexicon_of(game: Game) -> Lexicon:
    """Return the game's lexicon. Games that differ only in their weights share most of the work."""
    if not game.weights:
        return Lexicon(game, tuple(game.by_commonness(game.guesses)))
    plain = _without_weights(game.answers, game.guesses, game.alphabet)
    weights = np.zeros(len(plain.words), np.int64)
    weights[plain.find(game.answers)] = game.weights
    order = np.argsort(-weights, kind="stable")
    return Lexicon(game, tuple(plain.spell(order)), plain.letters[order])


@lru_cache(maxsize=2)
def _without_weights(
    answers: tuple[str, ...], guesses: tuple[str, ...], alphabet: Alphabet
) -> Lexicon:
    return lexicon_of.__wrapped__(Game(answers, guesses, alphabet=alphabet))


@lru_cache(maxsize=2)
def _lexicon(game: Game, words: tuple[str, ...]) -> Lexicon:
    return Lexicon(game, words)


#: Guesses that are played in turn whatever the colours.
Opening = tuple[int, ...]

_MOST_KEPT_PATTERNS = 1 << 26


@dataclass(frozen=True, eq=False)
class Pool:
    lexicon: Lexicon
    #: The words that may be the answer, in lexicon order, which puts the heaviest first.
    candidates: Words
    #: The guesses that the mode allows, in lexicon order. Every candidate is among them.
    legal: Words
    #: The turns left: none or fewer once the game is lost.
    turns: int
    clues: Clues
    #: The candidates' rows of the matrix. Without them, patterns are computed on demand.
    rows: Patterns | None = None

    @classmethod
    def of(cls, position: Position) -> "Pool":
        lexicon = lexicon_of(position.game)
        legal = np.arange(len(lexicon.words))
        for clue in position.clues:
            legal = _still_legal(lexicon, legal, clue)
        return cls(
            lexicon,
            np.sort(lexicon.find(position.candidates)),
            legal,
            position.turns_left,
            position.clues,
        )

    @property
    def game(self) -> Game:
        return self.lexicon.game

    @cached_property
    def weights(self) -> NDArray[np.int64]:
        return self.lexicon.weights[self.candidates]

    @cached_property
    def weight(self) -> int:
        return int(self.weights.sum())

    @property
    def doubt(self) -> np.float64:
        """The bits that it takes to tell which candidate is the answer."""
        chances = self.weights / self.weight
        return -(chances * np.log2(chances)).sum()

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

    @property
    def _is_heavy(self) -> NDArray[np.bool_]:
        """For each candidate, whether it weighs enough to be a likely word."""
        return self.weights >= self.game.least_likely_weight

    @property
    def heavy(self) -> "Pool":
        """The position without the words that are obscure by their weight, if others are left."""
        is_heavy = self._is_heavy
        return self if is_heavy[0] == is_heavy[-1] else self.among(self.candidates[is_heavy])

    @property
    def likely(self) -> NDArray[np.bool_]:
        """For each candidate, whether it is not obscure. If all are obscure, all count."""
        likely = self._is_heavy & ~self.lexicon.reserve[self.candidates]
        return likely if likely.any() else ~likely

    def sample(self, most: int) -> "Pool":
        """Return this position with no more than `most` of its heavy words, evenly spread."""
        heavy = self.heavy
        return heavy.at(slice(None, None, -(-len(heavy.candidates) // max(most, 1))))

    def patterns(self, guesses: Words) -> Patterns:
        """Return the patterns, with a row for each candidate and a column for each of `guesses`."""
        if self.rows is not None:
            return self.rows.take(guesses, axis=1)
        return self.lexicon.patterns(self.candidates, guesses)

    def groups(self, guess: int) -> Iterator[tuple[Clue, "Pool"]]:
        """Yield each clue that `guess` can get but the win, with its position, in pattern order."""
        if len(self.candidates) == 1 and self.candidates[0] == guess:
            return
        shown = self.patterns(np.array([guess]))[:, 0]
        for pattern in sorted(set(shown.tolist()) - {self.game.win}):
            yield self.after(guess, pattern, shown == pattern)

    def after(self, guess: int, pattern: int, members: NDArray[np.bool_]) -> tuple[Clue, "Pool"]:
        """Return a clue and the position after it. `members` marks the candidates that show it."""
        clue = Clue(self.lexicon.words[guess], pattern, self.game.alphabet, self.game.feedback)
        group, legal = self.candidates[members], _still_legal(self.lexicon, self.legal, clue)
        rows = None if self.rows is None else self.rows[members]
        return clue, Pool(self.lexicon, group, legal, self.turns - 1, (*self.clues, clue), rows)

    def steps(self, opening: Opening) -> Iterator[tuple[Clue, "Pool", Opening]]:
        """Yield the groups of the opening's first word, each with the rest that the mode allows."""
        words, why_illegal = self.lexicon.words, self.game.why_illegal
        for clue, group in self.groups(opening[0]):
            legal = [not why_illegal(words[guess], [clue]) for guess in opening[1:]]
            allowed = len(legal) if all(legal) else legal.index(False)
            yield clue, group, opening[1 : allowed + 1]

    def with_rows(self) -> "Pool":
        """Return this position with its patterns worked out once, if they are few and of use."""
        words = len(self.lexicon.words)
        few_legal = len(self.legal) * 20 < words
        if self.rows is not None or few_legal or len(self.candidates) * words > _MOST_KEPT_PATTERNS:
            return self
        return replace(self, rows=self.patterns(np.arange(words)))

    def among(self, candidates: Words) -> "Pool":
        """Return this position with only some of its candidates."""
        return self.at(self.candidates.searchsorted(candidates))

    def at(self, places: NDArray[np.intp] | slice) -> "Pool":
        """Return this position with only the candidates at these places, in that order."""
        rows = None if self.rows is None else self.rows[places]
        return replace(self, candidates=self.candidates[places], rows=rows)

    def knowing(self, words: Iterable[str]) -> "Pool":
        """Return this position with a lexicon that has a place for each of `words`."""
        unlisted = [word for word in dict.fromkeys(words) if word not in self.lexicon.place]
        if not unlisted:
            return self
        lexicon = Lexicon(self.game, (*self.lexicon.words, *unlisted))
        return replace(self, lexicon=lexicon, rows=None)


def _still_legal(lexicon: Lexicon, legal: Words, clue: Clue) -> Words:
    """Return the words of `legal` that the game's mode allows after one more clue."""
    if lexicon.game.mode == Mode.NORMAL:
        return legal
    if clue.feedback.reveals_traits:
        codes = dict(zip(clue.letters, lexicon.encode([clue.guess])[0], strict=True))
        for place, (letter, colour) in enumerate(clue.tiles):
            if colour == GREEN:
                legal = legal[lexicon.letters[legal, place] == codes[letter]]
        for letter, times in revealed(clue).items():
            legal = legal[(lexicon.letters[legal] == codes[letter]).sum(axis=1) >= times]
    if lexicon.game.mode == Mode.STRICT:
        legal = legal[lexicon.patterns_of(clue.guess, legal) == clue.pattern]
    return legal
