"""`guesstree-build lists --from`, and the clean lists that it writes."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from guesstree.lists.clean import clean_text
from guesstree.rules.words import WordList
from support import build, error_of, json_of, parse

words = st.sampled_from(["words", "guess", "count", "false", "ñandú", "tulip", "daisy"])
primes = st.sampled_from(["10007", "10009", "10037", "99991"])
weighted = st.dictionaries(words, st.integers(1, 4), min_size=1) | st.dictionaries(
    primes, st.integers(1, 99999), min_size=1
)


@given(weighted, st.sampled_from([None, 1, 1000]))
@example({"daisy": 1, "tulip": 2}, 1)
@example({"words": 1}, None)
def test_a_list_that_we_write_is_read_as_the_same_list_by_either_way(weights, scale):
    ordered = tuple(sorted(weights))
    listed = WordList(ordered, scale and tuple(map(weights.get, ordered)), scale or 1)
    text = clean_text(listed)
    for saved in (text, text.upper().replace("\n", "\r\n"), f"{text}# not loaded at once"):
        assert parse(saved)[:3] == listed[:3]


def test_a_dictionary_is_written_as_it_was_read(tmp_path):
    (tmp_path / "my.csv").write_text("Word;Count\nTulip;0,5\nrose;9\nCŒUR;2\ndaisy;0\n", "utf-8")
    how = ["lists", "--from", "my.csv", "--length", 5, "--out", "out", "--count-as", "œ=oe"]
    result = build(*how, "--json", cwd=tmp_path)
    assert json_of(result) == {"length": 5, "answers": 2}
    assert "left out 1 word not of 5 letters, such as 'rose'" in result.stderr
    written = {path.name: path.read_text("utf-8") for path in (tmp_path / "out").iterdir()}
    assert written == {"answers-5.txt": "cœur 2\ndaisy 0\ntulip 0.5\n"}


def test_a_list_of_one_length_needs_no_length(tmp_path):
    (tmp_path / "my.json").write_text('{"short": ["Rose", "iris"], "long": ["tulip"]}')
    result = build("lists", "--from", "my.json#short", "--out", ".", cwd=tmp_path)
    assert result.stdout == "answers-4.txt: 2 words\n"
    assert (tmp_path / "answers-4.txt").read_text() == "iris\nrose\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--ignore-accents"], "Add --from"), (["--from", "a", "--scowl", "b"], "Leave one out")],
)
def test_options_that_do_not_go_together_are_refused(tmp_path, options, message):
    assert message in error_of(build("lists", *options, "--out", tmp_path / "out"))
    assert not (tmp_path / "out").exists()
