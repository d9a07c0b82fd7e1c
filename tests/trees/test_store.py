"""Tree files, the shelf, and the commands `trees` and `verify`."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesstree.errors import BadInput, GuesstreeError
from guesstree.trees.replay import FaultyTree
from guesstree.trees.shelf import find_tree, load_named
from guesstree.trees.store import MOST_BYTES, load_tree, read_header, verify_file
from small_trees import plodding, probing, saved, sealed
from support import error_of, guesstree, json_of


@pytest.fixture
def file(tmp_path):
    return saved(probing(), tmp_path / "tree.json")


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A tree's bytes, and a path to try altered ones at."""
    path = saved(probing(weights=(1, 2, 3, 4, 5, 6)), tmp_path_factory.mktemp("trees") / "t.json")
    return path.read_bytes(), path


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_tree_comes_back_with_its_game_moves_and_proof(tmp_path):
    tree = probing("opener", weights=(1, 2, 3, 4, 5, 6), scale=10, mode="hard", max_guesses=3)
    loaded, _ = load_tree(saved(tree, tmp_path / "new" / "tree.json"))
    assert vars(loaded) == vars(tree)


def test_a_faulty_tree_never_replaces_a_sound_one(file):
    before, faulty = file.read_bytes(), probing()
    del faulty.moves["then"]["gbbbb"]
    with pytest.raises(GuesstreeError):
        saved(faulty, file)
    assert file.read_bytes() == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_tree_that_was_only_reformatted_still_opens(file, encoding):
    file.write_text(json.dumps(json.loads(file.read_text()), indent=2), encoding, newline="\r\n")
    assert verify_file(file).total == 13


def test_a_tree_cut_off_anywhere_is_refused(file):
    content = file.read_bytes().rstrip()
    for end in range(1, len(content)):
        file.write_bytes(content[:end])
        with pytest.raises(BadInput, match="cut off" if end > 30 else "damaged"):
            load_tree(file)


def test_a_changed_move_fails_the_check_and_is_never_played(file):
    edit(file, '{"guess":"patch"}', '{"guess":"watch"}')
    assert "no move for PATCH" in error_of(guesstree("verify", file), 1)
    assert "altered" in error_of(guesstree("next", "blimp:bbbby", "--tree", file))


def test_a_proof_cannot_be_written_into_a_tree(file):
    edit(file, '"proof":"none"', '"proof":"full"')
    assert "altered" in error_of(guesstree("verify", file), 1)


@pytest.mark.parametrize(
    "change",
    [{"game": "0" * 64}, {"scale": 2}, {"opener": "watch"}, {"mean": 2.0}, {"lost_share": 0.5}],
)
def test_a_header_that_is_not_the_trees_own_fails_the_check_under_a_mended_checksum(file, change):
    file.write_text(json.dumps(sealed(json.loads(file.read_text()) | change)))
    with pytest.raises(FaultyTree, match=r"digest|opener|should be"):
        verify_file(file)


def test_a_tree_from_a_later_version_asks_for_an_upgrade(file):
    edit(file, '"version":3', '"version":99')
    assert "Upgrade" in error_of(guesstree("verify", file))


@pytest.mark.parametrize("content", [b"", b"blimp,batch\n", b"[]", b'{"a": 1}', b"\xff\x00\x01"])
def test_another_kind_of_file_is_not_taken_for_a_tree(file, content):
    file.write_bytes(content)
    with pytest.raises(BadInput, match="not a tree file"):
        load_tree(file)


def test_a_tree_over_the_size_limit_is_refused_unread(file):
    with file.open("r+b") as opened:
        opened.truncate(MOST_BYTES + 1)
    with pytest.raises(BadInput, match="128 MB"):
        load_tree(file)


def assert_refused_or_unchanged(sound, altered):
    content, path = sound
    path.write_bytes(altered)
    read_header(path)
    for read in (load_tree, verify_file):
        with suppress(GuesstreeError):
            read(path)
            assert json.loads(altered) == json.loads(content)


@given(st.data())
def test_no_altered_byte_goes_unnoticed(sound, data):
    content, _ = sound
    at = data.draw(st.integers(0, len(content) - 1))
    patch = data.draw(st.binary(max_size=2) | st.sampled_from([b"0", b"a", b'"', b"-", b"e999"]))
    assert_refused_or_unchanged(sound, content[:at] + patch + content[at + 1 :])


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "batch", "g"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["guess", "then"]), inner),
    max_leaves=6,
)


@given(st.data(), values)
def test_no_altered_field_goes_unnoticed(sound, data, value):
    fields = json.loads(sound[0])
    fields[data.draw(st.sampled_from(list(fields)))] = value
    assert_refused_or_unchanged(sound, json.dumps(fields).encode())


def test_verify_draws_a_trees_distribution(file):
    lines = guesstree("verify", file).stdout.splitlines()
    assert lines[:2] == [
        "Opens with BLIMP and finds 6 answers. No proof is claimed.",
        "Total 13, mean 2.1667, worst 3, lost 0.",
    ]
    assert [line.count("█") for line in lines[-3:]] == [0, 50, 10]


@pytest.mark.long
def test_saved_trees_are_listed_beside_the_shipped_ones_and_damaged_ones_noted(home):
    saved(plodding(), home / "trees" / "mine.json")
    edit(saved(probing(), home / "trees" / "broken.json"), "patch", "pitch")
    result = guesstree("trees", "--json")
    listed = {tree["name"]: tree for tree in json_of(result)["trees"]}
    assert (listed["mine"]["total"], listed["mine"]["shipped"]) == (21, False)
    assert listed["entropy-5"]["shipped"]
    assert "broken" not in listed
    assert "broken is left out" in result.stderr
    assert json_of(guesstree("verify", "mine", "--json"))["total"] == 21


def test_an_unknown_tree_is_told_the_names():
    with pytest.raises(BadInput, match="entropy-5"):
        find_tree("best")


def test_trees_whose_files_share_a_name_are_told_apart(tmp_path):
    a, b, c = (saved(probing(), tmp_path / name) for name in ("a/t.json", "b/t.json", "c.json"))
    assert list(load_named([a, b, c, a])) == [str(a), str(b), "c", f"{a} #4"]
