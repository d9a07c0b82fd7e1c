"""The built-in lists: their recipe, and how the solver reads them."""

from collections.abc import Iterator
from pathlib import Path

import pytest

from guesstree.errors import BadInput
from guesstree.files import ARTIFACTS
from guesstree.lists import builtin
from guesstree.lists.builtin import ENGLISH, builtin_list, never_shown
from guesstree.lists.reader import read_list
from guesstree.rules.game import levels
from guesstree.rules.words import WordList
from guesstree_pipeline.lists import _labelled, write_lists
from guesstree_pipeline.scowl import read_extract, read_scowl, write_extract
from support import game_of

TINY_SCOWL = {
    "english-words.10": "bake\nbaked\nbakes\nbless\ncrane\ncrane's\nspee\nspeed\nspeeds\n",
    "english-words.35": "chink\ngonna\npassé\n",
    "american-words.10": "color\n",
    "british-words.20": "fibre\n",
    "english-words.50": "guano\n",
    "english-words.70": "fibre\nsalet\n",
    "english-words.95": "firma\n",
    "english-upper.10": "Paris\n",
}


def words(name: str, length: int = 5) -> set[str]:
    return set(builtin_list(name, length).words)


def contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def tiny_scowl(root: Path, encoding: str) -> Path:
    """A folder laid out as upstream's, with its notices beside it."""
    (root / "final").mkdir(parents=True)
    (root / "Copyright").write_bytes(b"The notices.\n")
    for name, text in TINY_SCOWL.items():
        (root / "final" / name).write_bytes(text.encode(encoding))
    return root / "final"


@pytest.fixture
def shipped(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Path]:
    """An empty folder in place of the shipped lists."""
    monkeypatch.setattr(builtin, "_LISTS", tmp_path)
    builtin_list.cache_clear()
    yield tmp_path
    builtin_list.cache_clear()


def test_the_committed_lists_are_what_the_recipe_makes(tmp_path: Path) -> None:
    for length in (5, 6):
        write_lists(tmp_path, length)
    for name, content in contents(tmp_path).items():
        assert (ARTIFACTS / "lists" / name).read_bytes() == content, name


@pytest.mark.parametrize("encoding", ["utf-8", "iso-8859-1"])
def test_a_scowl_folder_gives_the_lists_and_its_notices(tmp_path: Path, encoding: str) -> None:
    sizes = write_lists(tmp_path / "out", 5, tiny_scowl(tmp_path, encoding))
    made = contents(tmp_path / "out")
    assert (sizes["answers"], sizes["guesses"]) == (5, 10)
    assert sizes["accepted"] == sizes["likely"] + 1
    assert made["answers-5.txt"] == b"bless\ncolor\ncrane\npasse\nspeed\n"
    assert set(made["likely-5.txt"].decode().splitlines()) >= {
        *("admin 400", "baked 198", "bakes 1", "bless 990", "color 990", "crane 990"),
        *("fibre 198", "gonna 183", "guano 400", "passe 915", "salet 24", "speed 990"),
    }
    assert made["SCOWL-NOTICE.txt"] == b"The notices.\n"


def test_the_extract_keeps_all_that_the_recipe_reads(tmp_path: Path) -> None:
    scowl = tiny_scowl(tmp_path, "utf-8")
    write_extract(scowl, tmp_path / "extract")
    assert read_extract(tmp_path / "extract") == read_scowl(scowl)


def test_a_folder_without_scowl_is_refused(tmp_path: Path) -> None:
    with pytest.raises(BadInput, match="no SCOWL files"):
        write_lists(tmp_path, 5, tmp_path)


def test_a_length_without_a_recipe_names_those_with_one(tmp_path: Path) -> None:
    with pytest.raises(BadInput, match="4, 5, 6, 7, 8"):
        write_lists(tmp_path, 9)


def test_the_notices_ship_beside_the_words() -> None:
    notice = (ARTIFACTS / "lists" / "SCOWL-NOTICE.txt").read_text("utf-8")
    for holder in ("Kevin Atkinson", "Princeton University", "J Ross Beresford", "Geoff Kuenning"):
        assert holder in notice


@pytest.mark.parametrize("length", [5, 6])
def test_each_list_lies_within_the_next(length: int) -> None:
    answers, guesses, accepted, likely = (words(name, length) for name in ENGLISH)
    assert answers < guesses < likely < accepted
    assert accepted - likely == never_shown(length)


def test_inflections_and_poor_answers_may_be_guessed_but_are_never_the_answer() -> None:
    poor = {
        "cakes",
        "boxes",
        "flies",
        "wives",
        "baked",
        "cried",
        "using",
        "oases",
        "bitch",
        "fibre",
    }
    assert poor <= words("guesses") - words("answers")


def test_words_that_only_look_inflected_and_irregular_forms_are_answers() -> None:
    kept = {"bless", "chaos", "bonus", "speed", "breed", "tread", "began", "found", "teeth"}
    assert kept <= words("answers")


@pytest.mark.parametrize("length", [4, 8])
def test_lists_of_other_lengths_leave_out_slurs_too(tmp_path: Path, length: int) -> None:
    write_lists(tmp_path, length)
    guesses, accepted = (read_list(tmp_path / f"{name}-{length}.txt") for name in ENGLISH[1:3])
    assert never_shown(length)
    assert never_shown(length) <= set(accepted.words) - set(guesses.words)


def test_everyday_words_that_scowl_lacks_are_found_and_not_held_in_reserve() -> None:
    known_gaps, game = {"admin", "cyber", "intro", "morph"}, game_of("likely")
    assert known_gaps <= words("accepted") - words("guesses")
    assert not any(map(game.is_obscure, known_gaps))
    assert all(map(game.is_obscure, ["cakes", "aalii"]))


def test_no_word_is_labelled_everyday_that_scowl_has() -> None:
    assert not _labelled("everyday") & read_extract().levels.keys()


def test_a_commoner_word_has_a_lower_level() -> None:
    assert [levels(5).get(word) for word in ("about", "abode", "abohm", "zzzzz")] == [
        10,
        35,
        70,
        None,
    ]
    assert levels(11) == {}


@pytest.mark.parametrize("name", ENGLISH)
def test_a_built_in_list_reads_as_its_file_would(name: str) -> None:
    assert builtin_list(name, 5) == read_list(ARTIFACTS / "lists" / f"{name}-5.txt")


@pytest.mark.parametrize(
    ("edited", "weights"),
    [
        ("cigar\nsissy\nrebut\n", None),
        ("cigar\nrebut\nsissy", None),
        ("cigar\r\nREBUT\r\n\r\nsissy\r\n", None),
        ("cigar 5\nsissy 1\nrebut 2\n", (5, 2, 1)),
        ("cigar 5\nrebut 2e0\nsissy 1\n", (5, 2, 1)),
    ],
)
def test_a_built_in_list_may_be_edited_by_hand(
    shipped: Path, edited: str, weights: tuple[int, ...] | None
) -> None:
    (shipped / "answers-5.txt").write_bytes(edited.encode())
    assert builtin_list("answers", 5) == WordList(("cigar", "rebut", "sissy"), weights)


def test_a_length_that_is_not_shipped_says_how_to_build_it() -> None:
    with pytest.raises(BadInput, match=r"5 or 6 letters, not 7.*guesstree-build lists --length"):
        builtin_list("answers", 7)
