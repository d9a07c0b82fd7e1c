import itertools
import random

import numpy as np
import pytest

from guesstree.engine import matrix
from guesstree.engine.pool import Pool
from guesstree.rules.game import new_game
from guesstree.rules.patterns import score
from guesstree.rules.position import Position
from guesstree.rules.words import WordList


def assert_plain(answers, guesses):
    found = matrix.patterns(np.array(answers, np.uint8), np.array(guesses, np.uint8))
    assert found.tolist() == [[score(guess, answer) for guess in guesses] for answer in answers]


@pytest.mark.parametrize("length", range(2, 11))
@pytest.mark.parametrize("letters", [[0, 1], [0, 7, 254], range(26), range(255)], ids=len)
def test_the_matrix_agrees_with_the_plain_scorer(length, letters):
    chance = random.Random(length)
    words = [chance.choices(letters, k=length) for _ in range(30)]
    anagrams = [chance.sample(word, length) for word in words]
    assert_plain(words + anagrams[:10], anagrams + words)


def test_every_arrangement_of_repeated_letters_is_scored_exactly():
    words = list(itertools.product(range(3), repeat=5))
    assert_plain(words, words)


@pytest.mark.parametrize("block", [1, 16, 17, 1000])
def test_the_size_of_a_block_changes_no_pattern(block, monkeypatch):
    monkeypatch.setattr(matrix, "_BLOCK", block)
    words = list(itertools.product(range(2), repeat=3))
    assert_plain(words[:7], words)


@pytest.mark.parametrize(("length", "size"), [(2, 1), (5, 1), (6, 2), (10, 2)])
def test_a_pattern_takes_one_byte_up_to_five_letters_and_then_two(length, size):
    word = np.zeros((1, length), np.uint8)
    assert matrix.patterns(word, word).nbytes == size


def test_letters_outside_a_full_alphabet_match_nothing():
    alphabet = [chr(0x4E00 + at) for at in range(255)]
    answers = tuple(a + b + a for a, b in itertools.pairwise(alphabet))
    guesses = ["x" + alphabet[-1] + "y", alphabet[1] + "xx", answers[-1]]
    pool = Pool.of(Position.of(new_game(WordList(answers)))).knowing(guesses)
    assert pool.patterns(pool.lexicon.find(guesses)).tolist() == [
        [score(guess, answer) for guess in guesses] for answer in answers
    ]
