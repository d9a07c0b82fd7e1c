"""What clues fix, against trying every string of letters; and traps."""

import random
from itertools import product

from exhaustive import colours
from guesstree.rules.clues import clue_for
from guesstree.rules.knowledge import knowledge
from guesstree.rules.position import Position
from guesstree.rules.traps import trap_in
from support import game_of

LETTERS = "abcde"
STRINGS = list(map("".join, product(LETTERS, repeat=4)))


def test_knowledge_rules_out_no_string_that_fits_and_is_none_only_if_none_does():
    rng, contradictions = random.Random(0), 0
    for _ in range(600):
        answers = rng.choices(STRINGS, k=2)
        clues = tuple(clue_for(rng.choice(STRINGS), rng.choice(answers)) for _ in range(2))
        fitting = [s for s in STRINGS if all(colours(c.guess, s) == c.spelled for c in clues)]
        known = knowledge(clues, 4, LETTERS)
        assert (known is None) == (not fitting), clues
        contradictions += known is None
        for string in fitting:
            blanks = [letter for letter, own in zip(string, known.shape, strict=True) if own == "_"]
            assert all(
                own in ("_", letter) for letter, own in zip(string, known.shape, strict=True)
            )
            for letter in known.unplaced:
                blanks.remove(letter)
            assert set(blanks) <= set(known.possible), clues
    assert 100 < contradictions < 500


def test_a_trap_is_more_near_equal_words_than_turns():
    words = ["bat", "cat", "hat", "mat", "dog"]
    assert trap_in(Position.of(game_of(words, max_guesses=3))) == ("_at", words[:4])
    assert trap_in(Position.of(game_of(words, max_guesses=4))) is None


def test_a_trap_that_the_answer_is_seldom_in_gets_no_warning():
    weights = {"bat": 1, "cat": 1, "hat": 1, "mat": 1, "dog": 100}
    assert trap_in(Position.of(game_of(weights, max_guesses=3))) is None
