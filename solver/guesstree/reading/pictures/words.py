"""Settle which word each row of a board holds, by its letters, the lists and the colours.

A cost is the logarithm of the odds against something. The cheapest reading of the whole board is
taken, and a row is sure only if every other word for it costs much more.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from guesstree.errors import BadInput, listed
from guesstree.play.setup import Setup
from guesstree.reading.pictures.board import Row
from guesstree.reading.pictures.regions import Floats, Mask
from guesstree.reading.pictures.shapes import is_latin, shapes
from guesstree.rules.alphabet import BLANK
from guesstree.rules.feedback import COLOURS
from guesstree.rules.feedback.matrix import Letters
from guesstree.rules.tiling import without_accents

#: What it costs that a word is no likely answer but a guess, or only accepted, or in no list.
_GUESS, _ACCEPTED, _UNLISTED = 2, 4.5, 10
#: What it costs that the answer would show other colours for a word.
_MISFIT = 9
#: What is left of a covered letter can mislead, so no other letter costs more than this there. It
#: is so near to `_UNLISTED` that a listed word which it speaks against is in doubt.
_MOST_IF_COVERED = 7
#: The lead in cost that makes a word sure: odds of about 30 to 1.
_SURE = 3.5
#: The lists may make up for one tile in a row that is less clear than this, but not for two.
_LEAST_CLARITY = 0.55
#: A word that is in no list needs letters that are this clear.
_CLEAR = 0.9
#: So many listed words are weighed for each row.
_MOST_LISTED = 8


class _Lexicon(NamedTuple):
    letters: list[str]
    #: For each letter, which of the shapes' characters may show it.
    faces: Mask
    #: The accepted words, each as the numbers of its letters, and what each costs.
    words: Letters
    costs: Floats


def settle(rows: Sequence[Row], setup: Setup) -> Iterator[tuple[str, str | None]]:
    """Yield each row's word, or blanks if nothing of it shows, and any doubt about it."""
    lexicon, capitals = _lexicon(setup), setup.game.alphabet.capitals
    options = [_options(row, lexicon) for row in rows]
    answers = options[-1][0] if rows[-1].wins else lexicon.words
    # These tables have a row for each answer, and a column for each word that may be on the board.
    misfits = [
        COLOURS.matrix(answers, words) != COLOURS.parse(row.colours, len(row.colours))
        for row, (words, _) in zip(rows, options, strict=True)
    ]
    tables = [own + _MISFIT * misfit for (_, own), misfit in zip(options, misfits, strict=True)]
    total = np.sum([table.min(axis=1) for table in tables], axis=0)

    for row, (words, _), misfit, table in zip(rows, options, misfits, tables, strict=True):
        costs = (table + (total - table.min(axis=1))[:, None]).min(axis=0)
        close = [n for n in np.argsort(costs, kind="stable") if costs[n] < costs.min() + _SURE]
        rivals = ["".join(lexicon.letters[letter] for letter in words[n]) for n in close[:3]]
        doubt = row.doubt or _why_illegible(row, lexicon)
        if not doubt and len(rivals) > 1:
            doubt = f"it may be {listed(map(capitals, rivals), 'or')}"
        if not doubt and rows[-1].wins and misfit[total.argmin(), close[0]]:
            doubt = "its colours do not agree with the answer"
        word = setup.word(rivals[0])
        is_odd = any(one.clarity < _CLEAR and not one.is_covered for one in row.letters)
        if not doubt and is_odd and not setup.lists(word):
            doubt = f"{capitals(word)} is in no list"
        yield word if any(one.clarity for one in row.letters) else BLANK * len(row.letters), doubt


def _why_illegible(row: Row, lexicon: _Lexicon) -> str | None:
    if sum(letter.clarity < _LEAST_CLARITY for letter in row.letters) > 1:
        return "its letters cannot be made out"
    for letter in row.letters:
        is_foreign = letter.costs[lexicon.faces.any(axis=0)].min() > 2 * _SURE
        if is_foreign and letter.likest.isalpha() == lexicon.letters[-1].isalpha():
            return f"it seems to have {letter.likest}, which no listed word has"
    return None


def _options(row: Row, lexicon: _Lexicon) -> tuple[Letters, Floats]:
    """Return the cheapest words for a row, whether they are listed or not, and their costs."""
    faces = lexicon.faces
    costs = np.stack([np.where(faces, one.costs, np.inf).min(axis=1) for one in row.letters])
    most = [[_MOST_IF_COVERED if letter.is_covered else np.inf] for letter in row.letters]
    costs = np.minimum(costs - costs.min(axis=1, keepdims=True), most)
    places = np.arange(len(row.letters))
    likest, second = np.argsort(costs, axis=1, kind="stable")[:, :2].T
    unlisted = [likest, *(np.where(places == place, second, likest) for place in places)]
    options = {tuple(word): _UNLISTED + costs[places, word].sum() for word in unlisted}
    of_listed = costs[places, lexicon.words].sum(axis=1) + lexicon.costs
    for index in np.argsort(of_listed, kind="stable")[:_MOST_LISTED]:
        options[tuple(lexicon.words[index])] = of_listed[index]
    return np.array(list(options), np.uint8), np.array(list(options.values()), np.float32)


@lru_cache(maxsize=4)
def _lexicon(setup: Setup) -> _Lexicon:
    game, alphabet = setup.game, setup.game.alphabet
    words = sorted(filter(alphabet.starts_rightly, setup.accepted))
    spelled = list(map(alphabet.letters, words))
    # A guess may have a letter that a short list lacks.
    usual = "" if alphabet.numeric else alphabet.letters(ascii_lowercase)
    letters = sorted(set(usual).union(*spelled))
    shown = [alphabet.letters(alphabet.fold(c)) if is_latin(c) else "" for c in shapes().characters]
    faces = []
    for letter in letters:
        # A letter with a rare accent is compared as if it had none.
        known = letter if letter in shown else without_accents(letter)
        if known not in shown:
            raise BadInput(
                f"pictures are read only in Latin letters and digits, and this game has "
                f"{alphabet.capitals(letter)}. Give the clues instead, as slate:bygbb."
            )
        faces.append([face == known for face in shown])
    number = {letter: n for n, letter in enumerate(letters)}
    numbers = np.array([[number[letter] for letter in word] for word in spelled], np.uint8)
    likely, guesses = game.likely_set, game.guess_set - game.reserve_set
    costs = [0 if word in likely else _GUESS if word in guesses else _ACCEPTED for word in words]
    return _Lexicon(letters, np.array(faces), numbers, np.array(costs, np.float32))
