import itertools
import pickle
import random
from collections import Counter

import numpy as np
import pytest

from guesstree.engine.pool import Pool
from guesstree.errors import BadInput
from guesstree.rules.alphabet import PLAIN
from guesstree.rules.clues import Clue, parse_clue
from guesstree.rules.feedback import COLOURS, COUNTS, FEEDBACKS, PEAKS, matrix
from guesstree.rules.game import new_game
from guesstree.rules.modes import Mode
from guesstree.rules.position import Position
from guesstree.rules.words import WordList
from plain_feedback import SCORERS
from support import game_of

every_rule = pytest.mark.parametrize("rule", FEEDBACKS.values(), ids=FEEDBACKS)


def strings(letters, length):
    return list(map("".join, itertools.product(letters, repeat=length)))


def assert_plain(rule, answers, guesses):
    found = rule.matrix(np.array(answers, np.uint8), np.array(guesses, np.uint8))
    length, plain = len(answers[0]), SCORERS[rule.name]
    assert found.itemsize == rule.pattern_bytes(length)
    for answer, row in zip(answers, found.tolist(), strict=True):
        assert row == [rule.score(guess, answer) for guess in guesses]
        assert [rule.spell(each, length) for each in row] == [plain(g, answer) for g in guesses]
        assert [each == rule.win(length) for each in row] == [g == answer for g in guesses]
        assert max(row) < rule.outcomes(length)


@every_rule
@pytest.mark.parametrize("length", range(2, 11))
def test_the_matrix_and_the_scorer_agree_with_the_puzzles_own_rule(rule, length):
    chance = random.Random(length)
    for letters in [0, 1], [0, 7, 254], range(26), range(255):
        words = [chance.choices(letters, k=length) for _ in range(15)]
        anagrams = [chance.sample(word, length) for word in words]
        assert_plain(rule, words + anagrams[:5], anagrams + words)


@every_rule
def test_every_arrangement_of_repeated_letters_is_scored_exactly(rule):
    words = list(itertools.product(range(3), repeat=5))
    assert_plain(rule, words, words)


@pytest.mark.parametrize("block", [1, 16, 17, 1000])
def test_the_size_of_a_block_changes_no_pattern(block, monkeypatch):
    monkeypatch.setattr(matrix, "_BLOCK", block)
    words = list(itertools.product(range(2), repeat=3))
    assert_plain(COLOURS, words[:7], words)


def test_1122_splits_masterminds_codes_as_knuth_found():
    start = Position.of(game_of("codes", feedback="counts"))
    sizes = {clue.spelled: len(group.candidates) for clue, group in start.split("1122").items()}
    assert sizes == {
        **{"04": 1, "03": 16, "02": 96, "01": 256, "00": 256, "12": 36, "11": 208, "10": 256},
        **{"22": 4, "21": 32, "20": 114, "30": 20, "40": 1},
    }


@every_rule
def test_letters_that_no_listed_word_has_are_scored_like_any_other(rule):
    alphabet = [chr(0x4E00 + 2 * at) for at in range(255)]
    answers = tuple(a + b + a for a, b in itertools.pairwise(alphabet))
    guesses = ["x" + alphabet[-1] + "y", alphabet[1] + chr(0x4E55) * 2, answers[-1]]
    pool = Pool.of(Position.of(new_game(WordList(answers), feedback=rule))).knowing(guesses)
    assert pool.patterns(pool.lexicon.find(guesses)).tolist() == [
        [rule.score(guess, answer) for guess in guesses] for answer in answers
    ]


@every_rule
def test_a_clue_keeps_just_the_words_that_would_show_it(rule):
    words = strings("abd", 4)
    game = new_game(WordList(tuple(words)), mode=Mode.STRICT, feedback=rule)
    for guess, answer in itertools.product(["aaab", "abdd", "dcba", "bbbb"], words[::4]):
        clue = game.clue_for(guess, answer)
        fitting = [word for word in words if SCORERS[rule.name](guess, word) == clue.spelled]
        pool = Pool.of(Position.of(game, [clue]))
        assert list(clue.fitting(words)) == fitting == sorted(pool.lexicon.spell(pool.legal))
        assert [word for word in words if not game.why_illegal(word, [clue])] == fitting


def test_counts_are_refused_just_if_no_string_shows_them():
    guess = "abcde"
    shown = {SCORERS["counts"](guess, word) for word in strings("abcdez", 5)}
    for typed in strings("0123456", 2):
        try:
            assert parse_clue(guess, typed, feedback=COUNTS).spelled == typed and typed in shown
        except BadInput:
            assert typed not in shown


def test_the_rest_may_follow_as_a_third_count():
    assert len({COUNTS.parse(typed, 5) for typed in ("21", "212", "2 1 2", "2️⃣1️⃣2️⃣")}) == 1
    for typed in ("211", "2", "2120", "bygbb"):
        with pytest.raises(BadInput, match="how many are in place"):
            COUNTS.parse(typed, 5)


@every_rule
@pytest.mark.parametrize("length", [2, 5, 10])
def test_every_pattern_reads_as_it_is_spelled(rule, length):
    chance = random.Random(length)
    words = ["".join(chance.choices("abc", k=length)) for _ in range(30)]
    pairs = [*itertools.product(words, repeat=2), ("abcdefghij"[:length], "bcdefghija"[-length:])]
    for pattern in {rule.score(guess, answer) for guess, answer in pairs}:
        assert rule.parse(rule.spell(pattern, length), length) == pattern
        assert sum(rule.tally(pattern, length)) == length


def test_what_a_rule_declares_holds_for_it():
    words, swap = strings("abc", 3), str.maketrans("ab", "ba")

    def traits(word):
        repeats = {f"{x}×{n + 1}" for x, times in Counter(word).items() for n in range(times)}
        return {*enumerate(word), *repeats}

    def same_groups(one, other):
        return {len(set(one)), len(set(other))} == {len(set(zip(one, other, strict=True)))}

    for rule, guess in itertools.product(FEEDBACKS.values(), words):
        shown = [rule.score(guess, word) for word in words]
        shared = [frozenset(traits(guess) & traits(word)) for word in words]
        renamed = [rule.score(guess.translate(swap), word.translate(swap)) for word in words]
        moved = [rule.score(guess[1:] + guess[0], word[1:] + word[0]) for word in words]
        assert same_groups(shown, shared) or not rule.reveals_traits
        assert same_groups(shown, renamed) or not rule.letters_are_alike
        assert same_groups(shown, moved) or not rule.places_are_alike


def test_a_clue_keeps_its_rule_on_the_way_to_a_worker():
    clue = Clue("slate", 0, PLAIN, PEAKS)
    assert pickle.loads(pickle.dumps(clue)) == clue != clue._replace(feedback=COUNTS)


@pytest.mark.parametrize(
    ("options", "first", "last", "count"),
    [
        ({"answers": "codes"}, "1111", "6666", 1296),
        ({"answers": "codes", "length": 2, "symbols": 10}, "00", "99", 100),
        ({"answers": "distinct-codes"}, "0123", "9876", 5040),
        ({"answers": "distinct-codes", "length": 3, "symbols": 9}, "123", "987", 504),
    ],
)
def test_codes_start_at_one_unless_there_are_ten_symbols(options, first, last, count):
    game = game_of(**options)
    assert (game.answers[0], game.answers[-1], len(game.guesses)) == (first, last, count)
