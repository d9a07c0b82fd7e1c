import pytest

from guesstree.engine import measures as splits
from guesstree.engine.engine import Engine
from guesstree.engine.pool import Pool
from guesstree.engine.strategies import ENTROPY
from guesstree.rules.clues import clue_for
from guesstree.rules.game import new_game
from guesstree.rules.position import Position
from guesstree.rules.words import WordList
from plain_ranking import colours, is_legal, made_up_game, measures


def assert_plain_measures(game):
    pool = Pool.of(Position.of(game))
    guesses = pool.legal[:: max(1, len(pool.legal) // 70)]
    expected = [measures(word, game.weight) for word in pool.lexicon.spell(guesses)]
    names = list(expected[0])
    for name, found in zip(names, splits.measure(pool, guesses, names), strict=True):
        assert found.tolist() == pytest.approx([each[name] for each in expected], abs=1e-6), name


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    ("length", "answers"),
    [
        *((5, answers) for answers in (1, 2, 3, 24, 25, 56, 57, 300)),  # pairs, or counters
        *((6, answers) for answers in (45, 46)),  # groups renumbered, or a counter a pattern
        *((7, answers) for answers in (136, 137)),
        (2, 16),
        (10, 60),
    ],
)
def test_every_measure_is_as_its_definition_says(length, answers, weighted):
    assert_plain_measures(made_up_game(answers, length=length, weighted=weighted))


def test_a_group_may_hold_more_words_than_a_byte_counts():
    game = made_up_game(300, extra=0)
    assert_plain_measures(new_game(WordList(game.answers), ["zzzzz"]))


@pytest.mark.parametrize("patterns_at_once", [1, 60 * 7, 60 * 69])
def test_working_in_blocks_changes_no_measure(patterns_at_once, monkeypatch):
    monkeypatch.setattr(splits, "_PATTERNS_AT_ONCE", patterns_at_once)
    monkeypatch.setattr(splits, "_SLOTS_AT_ONCE", 1)
    assert_plain_measures(made_up_game(60))


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_the_ranked_guesses_are_those_that_the_mode_allows(mode):
    game = made_up_game(40, extra=200, mode=mode, letters="αβγδ")
    for answer, first in zip(game.answers, game.guesses, strict=False):
        played = [first, "zα" + first[:3]]  # the second is in no list
        pool = Pool.of(Position.of(game, [clue_for(word, answer) for word in played]))
        clues = [(word, colours(word, answer)) for word in played]
        allowed = {guess for guess in game.guesses if is_legal(guess, clues, mode)}
        assert set(pool.lexicon.spell(pool.legal)) == allowed


def test_explaining_a_word_gives_the_same_split_and_rank_as_ranking_it():
    start = Position.of(made_up_game(30, weighted=True))
    ranking = Engine(ENTROPY).study(start).rank(50)[0]
    assert Engine(ENTROPY).study(start).rank(0, [split.word for split in ranking])[1] == ranking


def test_an_unlisted_word_gets_the_rank_that_it_would_take():
    game = new_game(WordList(("batch", "catch", "hatch", "latch", "match", "patch")))
    words = ["blimp", "watch"]
    _, explained = Engine(ENTROPY).study(Position.of(game), words=words).rank(0, words)
    assert [split.rank for split in explained] == [1, 7]
