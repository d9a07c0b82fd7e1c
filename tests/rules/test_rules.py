import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesstree.errors import BadInput
from guesstree.rules.alphabet import PLAIN, Alphabet
from guesstree.rules.clues import clue_for, parse_clues
from guesstree.rules.game import new_game
from guesstree.rules.modes import Mode, parse_mode, why_illegal
from guesstree.rules.position import Position
from guesstree.rules.words import WordList
from plain_ranking import colours, is_legal

words = st.text("abc", min_size=5, max_size=5)


@pytest.mark.parametrize(
    ("guess", "answer", "shown"),
    [("speed", "abide", "bbyby"), ("spasm", "stage", "gbgbb"), ("error", "elder", "gbbbg")],
)
def test_a_repeated_letter_shows_only_as_often_as_the_answer_has_it(guess, answer, shown):
    assert clue_for(guess, answer).spelled == shown


def test_colours_agree_with_counting_letters_for_every_pair_of_short_words():
    every_word = ["".join(letters) for letters in itertools.product("abc", repeat=4)]
    for guess, answer in itertools.product(every_word, repeat=2):
        assert clue_for(guess, answer).spelled == colours(guess, answer)


@pytest.mark.parametrize("typed", ["NIÑOS", "NIN\u0303OS"])
def test_a_letter_with_a_tilde_is_one_tile_however_it_is_typed(typed):
    assert clue_for(PLAIN.parse(typed, 5), "señor").spelled == "bbggy"


def test_turkish_has_two_letters_i():
    assert Alphabet(dotless=True).parse("IŞİK") == "ışik"
    assert Alphabet(dotless=True).capitals("ışik") == "IŞİK"


def test_sharp_s_stays_one_tile_in_capitals():
    assert PLAIN.capitals("größe") == "GRÖßE"


def test_hard_mode_wants_a_letter_as_often_as_it_showed():
    clues = parse_clues(["cecum:gbybb"])
    assert why_illegal("candy", clues, Mode.HARD) == "it must contain C 2 times"
    assert why_illegal("cynic", clues, Mode.HARD) is None


def test_a_yellow_may_stay_where_it_was_in_hard_mode_but_not_in_strict():
    clues = parse_clues(["tarse:bgbby"])
    assert why_illegal("pagle", clues, Mode.HARD) is None
    assert why_illegal("pagle", clues, Mode.STRICT) == "it does not fit tarse:bgbby"


@given(words, words, st.lists(words, max_size=3), st.sampled_from(Mode))
def test_each_mode_allows_just_the_guesses_that_its_definition_does(guess, answer, played, mode):
    clues = [clue_for(word, answer) for word in played]
    allowed = is_legal(guess, [(word, colours(word, answer)) for word in played], mode)
    assert (why_illegal(guess, clues, mode) is None) == allowed


def test_an_unknown_mode_is_told_the_choices():
    with pytest.raises(BadInput, match="normal, hard, strict"):
        parse_mode("easy")


def test_candidates_are_the_answers_that_would_show_the_same_colours():
    game = new_game(WordList(("abide", "aside", "geode", "olden")))
    assert Position.of(game, parse_clues(["speed:bbyby"])).candidates == ("abide",)


def test_every_answer_is_also_a_guess():
    assert new_game(WordList(("bumpy", "jumpy")), ["jibed"]).guesses == ("bumpy", "jibed", "jumpy")


def test_the_commoner_word_is_the_heavier_then_the_more_usual_then_the_earlier():
    game = new_game(WordList(("house", "zzzzz"), (1, 2)), ["aaaaa", "bbbbb", "world", "abaci"])
    assert game.commonest_first(game.guesses) == [
        *("zzzzz", "house"),
        *("world", "abaci"),
        *("aaaaa", "bbbbb"),
    ]


def test_an_alphabet_of_more_than_255_letters_is_refused():
    listed = WordList(tuple(chr(0x4E00 + at) * 2 for at in range(256)))
    with pytest.raises(BadInput, match="256 different letters"):
        new_game(listed)
