import itertools
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesstree.errors import BadInput
from guesstree.rules.alphabet import PLAIN, Alphabet
from guesstree.rules.clues import Clue, parse_clues
from guesstree.rules.feedback import COLOURS
from guesstree.rules.modes import Mode, why_illegal
from plain_ranking import colours


@pytest.mark.parametrize(
    "typed",
    [
        ["SLATE:BYGBB"],
        ["slate=bygbb"],
        ["slate", "bygbb"],
        ["slate bygbb"],
        ["slate:", "bygbb"],
        ["slate:bygbb,"],
        ["slate,bygbb"],
        ["slate:01200"],
        ["slate:.yg-_"],
        ["slate:xygxx"],
        ["slate:⬛🟨🟩⬜⬛"],
        ["slate:⬛\ufe0f🟦🟧⬜\ufe0f⬛"],
    ],
)
def test_a_clue_means_the_same_however_it_is_written(typed):
    assert list(map(str, parse_clues(typed))) == ["slate:bygbb"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("slate", "has no colours"),
        ("slate crony:bbbbb", "'slate' has no colours"),
        ("slate:bygb", "4 colours for 5 letters"),
        ("slate b y g b b", "1 colour for 5 letters"),
        ("slate:bygbr", "'r' in 'bygbr' is not a colour"),
        ("sl4te:bygbb", "is not a word"),
        (":bygbb", "is not a word"),
        ("a:b", "too short or too long"),
        ("slate:bbbbb corned:bbbbbb", "has 6 letters"),
        ("slate:ggggy", "impossible"),
        ("speed:bbbyb", "a grey E cannot come before a yellow one"),
        ("slate:ggggg crony:bbbbb", "ended the game"),
    ],
)
def test_a_faulty_clue_is_refused_with_its_cause(typed, cause):
    with pytest.raises(BadInput, match=cause):
        parse_clues(typed.split())


@pytest.mark.parametrize("guess", ["abcd", "aabc", "abab", "abaa", "aaaa"])
def test_colours_are_impossible_just_when_no_string_of_letters_shows_them(guess):
    possible = {colours(guess, answer) for answer in itertools.product("abcdz", repeat=4)}
    taken = set()
    for shown in map("".join, itertools.product("byg", repeat=4)):
        with suppress(BadInput):
            taken.add(parse_clues([f"{guess}:{shown}"])[0].spelled)
    assert taken == possible


clue_like = st.tuples(
    st.text("abIİıß", min_size=2, max_size=3),
    st.sampled_from(":= "),
    st.text("byg0.🟩", min_size=2, max_size=3),
).map("".join)


@given(
    st.lists(clue_like | st.text(max_size=8), max_size=3),
    st.sampled_from([PLAIN, Alphabet(dotless=True)]),
)
def test_any_text_is_refused_in_one_line_or_read_as_clues_that_read_back(typed, alphabet):
    try:
        clues = parse_clues(typed, alphabet=alphabet)
    except BadInput as error:
        assert "\n" not in str(error)
    else:
        assert parse_clues(map(str, clues), alphabet=alphabet) == clues


@pytest.mark.parametrize(
    ("clue", "alphabet", "shown"), [("ßa:yb", PLAIN, "ß"), ("ia:yb", Alphabet(dotless=True), "İ")]
)
def test_a_rule_names_a_letter_as_its_tile_shows_it(clue, alphabet, shown):
    assert (
        why_illegal("zz", parse_clues([clue], None, alphabet), Mode.HARD)
        == f"it must contain {shown}"
    )


def test_the_words_that_fit_a_clue_are_those_that_show_its_pattern():
    words = ["".join(letters) for letters in itertools.product("abc", repeat=4)]
    for guess, pattern in itertools.product(words, range(3**4)):
        expected = tuple(word for word in words if COLOURS.score(guess, word) == pattern)
        assert Clue(guess, pattern).fitting(words) == expected
