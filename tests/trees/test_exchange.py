import re
from contextlib import suppress

import polars as pl
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesstree.building.whole import build_tree
from guesstree.engine.strategies import ENTROPY
from guesstree.errors import BadInput, GuesstreeError, NoResult
from guesstree.rules.game import new_game
from guesstree.rules.words import WordList
from guesstree.trees.exporting import export_tree
from guesstree.trees.importing import import_tree
from guesstree.trees.notation import MOST_TURNS, parse_listing
from guesstree.trees.referee import verify
from guesstree.trees.store import MOST_BYTES, load_tree
from plain_ranking import made_up_game
from small_trees import ANSWERS, GUESSES, game, probing, saved
from support import error_of, game_of, guesstree, json_of, write_list

TEXT = """\
blimp BBBBB1 catch BGGGG2 hatch GGGGG3
                   GGGGG2
      BBBBY1 patch GGGGG2
      BBBYB1 match GGGGG2
      BYBBB1 latch GGGGG2
      GBBBB1 batch GGGGG2
"""
WRITTEN_OUT = TEXT.replace(" " * 19, "blimp BBBBB1 catch ").replace(" " * 6, "blimp ")
PATHS = """\
blimp,batch
blimp,catch
blimp,catch,hatch
blimp,latch
blimp,match
blimp,patch
"""


def imported(text, for_game=None):
    return import_tree(parse_listing(text, "t.txt"), for_game or game())


@pytest.fixture
def run_import(tmp_path):
    answers, guesses = write_list(tmp_path / "a", ANSWERS), write_list(tmp_path / "g", GUESSES)
    options = "--answers", answers, "--guesses", guesses, "--out", tmp_path / "t.json", "--json"
    return lambda file, **how: guesstree("import", file, *options, **how)


@pytest.mark.parametrize(
    ("name", "lists", "mode", "total", "in_two_to_six"),
    [
        ("salet-normal-2315", (2315, 12972), "normal", 7920, [78, 1225, 971, 41, 0]),
        ("salet-hard-2315", (2315, 12972), "hard", 8122, [131, 1062, 952, 154, 16]),
        ("palet-hard-five-guesses-2315", (2315, 12972), "hard", 8206, [112, 1008, 1017, 178, 0]),
        ("tarse-normal-3158", (3158, 14855), "normal", 11219, [81, 1484, 1375, 203, 15]),
    ],
)
def test_published_trees_import_with_their_figures_and_survive_both_formats(
    reference, name, lists, mode, total, in_two_to_six
):
    answers, guesses = reference / f"answers-{lists[0]}.txt", reference / f"guesses-{lists[1]}.txt"
    published = game_of(answers, guesses, mode=mode)
    text = (reference / "trees" / f"{name}.txt").read_text()
    tree = imported(text, published)
    verdict = verify(tree)
    assert (verdict.total, verdict.proof) == (total, "none")
    assert [verdict.distribution.get(turn, 0) for turn in range(2, 7)] == in_two_to_six
    by_paths = imported(export_tree(tree, "paths").decode(), published)
    assert export_tree(by_paths, "text").decode() == text


@pytest.mark.parametrize(("form", "expected"), [("text", TEXT), ("paths", PATHS)])
def test_a_tree_is_exported_as_others_write_it(tmp_path, form, expected):
    file = saved(probing(), tmp_path / "t.json")
    assert guesstree("export", file, "--format", form).stdout == expected


def test_dot_has_a_box_for_each_move_and_an_arrow_for_each_pattern():
    dot = export_tree(probing(), "dot").decode()
    words = dict(re.findall(r'^  (\d+) \[label="(\w+)"', dot, re.MULTILINE))
    arrows = re.findall(r'(\d+) -> (\d+) \[label="(\w+)"', dot)
    assert sorted(words.values()) == sorted(["blimp", *ANSWERS])
    assert len(arrows) == 6
    assert ("catch", "hatch", "bgggg") in [(words[a], words[b], shown) for a, b, shown in arrows]


def test_parquet_has_a_row_for_each_answer_and_a_format_version(tmp_path):
    file = saved(probing(weights=(5, 5, 25, 5, 5, 5), scale=10), tmp_path / "t.json")
    out = tmp_path / "games.parquet"
    assert guesstree("export", file, "--format", "parquet", "--out", out).returncode == 0
    games = pl.read_parquet(out)
    assert games["answer"].to_list() == list(ANSWERS)
    assert games.row(2, named=True) == {
        "answer": "hatch",
        "weight": 2.5,
        "guesses": 3,
        "path": ["blimp", "catch", "hatch"],
        "patterns": ["bbbbb", "bgggg", "ggggg"],
    }
    stamp = pq.read_metadata(out).metadata
    assert (stamp[b"format"], stamp[b"version"]) == (b"guesstree-games", b"1")


def test_an_unknown_format_is_told_the_choices():
    refusal = error_of(guesstree("export", "entropy-5", "--format", "xml"))
    assert "text, paths, dot, parquet" in refusal


SAVED_AS = {
    "as it is": lambda text: text,
    "upper case": str.upper,
    "lower case": str.lower,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "tabs": lambda text: re.sub("[ ,]+", "\t", text),
    "semicolons and padding": lambda text: re.sub("[ ,]+", ";", text).replace("\n", ";;\n;;;\n"),
    "quotes": lambda text: re.sub(r"(\w+)", r'"\1"', text),
    "comments": lambda text: "# mine\n\n" + text.replace("\n", " # checked\n"),
    "a title": lambda text: "Best tree so far\ng1,g2,guess 3\n" + text,
    "twice over": lambda text: text + text,
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("text", [TEXT, WRITTEN_OUT, PATHS], ids=["text", "written out", "paths"])
def test_a_tree_reads_the_same_however_it_was_saved(text, saved_as):
    assert imported(SAVED_AS[saved_as](text)).moves == probing().moves


@pytest.mark.parametrize("colours", ["_yg", "-YG", ".yg", "xpg", "012", "⬛🟨🟩", "⬜🟦🟧"])
@pytest.mark.parametrize("text", [TEXT, re.sub(r"\d", "", WRITTEN_OUT)], ids=["turns", "none"])
def test_a_tree_may_have_any_colours_that_a_clue_may_have(text, colours):
    recoloured = text.translate(str.maketrans("BYG", colours))
    assert imported(recoloured).moves == probing().moves


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_tree_saved_on_windows_imports_and_claims_no_proof(run_import, tmp_path, encoding):
    (tmp_path / "t.txt").write_text(TEXT, encoding, newline="\r\n")
    verdict = json_of(run_import(tmp_path / "t.txt"))
    assert (verdict["total"], verdict["proof"]) == (13, "none")
    assert load_tree(tmp_path / "t.json")[0].moves == probing().moves


def test_the_format_and_the_order_of_the_lines_leave_no_trace_in_the_file(run_import, tmp_path):
    files = set()
    for text in (TEXT, "\n".join(reversed(PATHS.split()))):
        json_of(run_import("-", input=text))
        files.add((tmp_path / "t.json").read_bytes())
    assert len(files) == 1


def test_the_length_of_a_trees_words_picks_the_built_in_lists(tmp_path):
    paths = guesstree("export", "optimal-6", "--format", "paths").stdout
    verdict = json_of(guesstree("import", "-", "--out", tmp_path / "t.json", "--json", input=paths))
    assert verdict["answers"] == len(paths.splitlines())


def test_capital_i_is_read_as_the_lists_alphabet_has_it():
    turkish = new_game(WordList(("kir", "kır")))
    assert verify(imported("KIR\nKIR,KİR\n", turkish)).opener == "kır"


@pytest.mark.parametrize("form", ["text", "paths"])
@pytest.mark.parametrize(("length", "letters"), [(2, "bygx"), (5, "ñßяç語"), (10, "bg")])
def test_a_tree_in_any_alphabet_survives_the_round_trip(form, length, letters):
    made_up = made_up_game(12, extra=4, length=length, letters=letters)
    tree = build_tree(made_up, ENTROPY)
    assert imported(export_tree(tree, form).decode(), made_up).moves == tree.moves


@pytest.mark.parametrize(
    ("text", "old", "new", "reason"),
    [
        (TEXT, "BBBYB1", "BBYBB1", "line 4: BLIMP shows BBBYB for MATCH, not BBYBB"),
        (PATHS, "blimp,catch,hatch", "blimp,hatch", "line 3: .* blimp:bbbbb, where line 2 plays"),
        (PATHS, "blimp,latch", "latch", "line 4: it plays LATCH first, where line 1 plays BLIMP"),
        (PATHS, "blimp,match\n", "", "no line for MATCH"),
        (PATHS, "blimp,catch\n", "", "no line for CATCH"),
        (PATHS, "blimp,patch", "blimp,patch\nblimp,catch,watch", "line 7: WATCH is not among the"),
        (PATHS, "blimp,match", "blimp,clamp,match", "line 5: .* CLAMP is not among the guesses"),
        (PATHS, "blimp,match", "blimp,match,match", "line 5: the game goes on after MATCH has won"),
    ],
)
def test_a_faulty_tree_is_refused_with_the_line_and_the_reason(text, old, new, reason):
    with pytest.raises(NoResult, match=reason):
        imported(text.replace(old, new))


def test_a_move_that_hard_mode_forbids_is_refused_with_its_line():
    detour = PATHS.replace("blimp,match", "blimp,watch,match")
    assert verify(imported(detour)).total == 14
    with pytest.raises(NoResult, match=r"line 5: .* WATCH is illegal in hard mode"):
        imported(detour, game(mode="hard"))


def test_a_tree_that_loses_games_is_still_a_tree():
    assert verify(imported(PATHS, game(max_guesses=2))).lost == 1


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("# nothing yet\n", "has no moves"),
        ('{"format": "guesstree-tree"}', "needs no import"),
        pytest.param('{"guess": "' + "x" * 99_999 + '"}', "is JSON, and this", id="one long line"),
        ('{"word": "apple", "next": {}}', "this format is not read.* text .* paths"),
        (TEXT[:-8], "line 6: it stops before the win"),
        (TEXT[:-3], "line 6: 'GGGG' stands where the colours of turn 2 belong"),
        (TEXT.partition("\n")[2], "line 1: it starts at turn 2"),
        (TEXT.replace("patch GGGGG2", "patch GGGGG3"), "line 3: 'GGGGG3' stands where"),
        (TEXT.replace("BYBBB1", "BYBB1"), "line 5: 'BYBB' has 4 colours"),
        (TEXT + PATHS, "line 7: 'blimp' has no colours"),
        ("My plan\n\n# batch\n\n| colours | then |\n| --- | --- |\n| 02222 | latch |", "not read"),
        ("- blimp\n  - bbbbb: catch\n    - bgggg: hatch\n  - gbbbb: batch\n", "not read"),
        ('digraph {\n  0 [label="blimp"]\n  1 [label="catch"]\n  0 -> 1\n}', "not read"),
        (PATHS.replace("latch", "lat"), "line 4: 'lat' has 3 letters"),
        ("\r\n\r\n" + PATHS.replace("latch", "l4tch"), "line 6: 'l4tch' is not a word"),
        ("blimp," * 1000, "line 1: it has over 300 guesses"),
        ("a" * 100_000, "line 1: this is longer than any game"),
        (PATHS * 100_000, "over 600,000 lines"),
    ],
    ids=lambda value: value[:40],
)
def test_a_file_in_neither_format_is_refused_with_the_line_and_the_cause(text, reason):
    with pytest.raises(BadInput, match=reason):
        imported(text)


def test_the_longest_game_that_imports_can_be_saved_and_read(tmp_path):
    tree = imported("watch," * (MOST_TURNS - 1) + "batch", new_game(WordList(("batch",)), GUESSES))
    assert verify(load_tree(saved(tree, tmp_path / "t.json"))[0]).total == MOST_TURNS


@pytest.mark.parametrize(
    ("text", "status"), [(PATHS[12:], 1), (TEXT[:-8], 2)], ids=["lacks", "cut"]
)
def test_a_refused_tree_leaves_no_file(run_import, tmp_path, text, status):
    assert "standard input" in error_of(run_import("-", input=text), status)
    assert not (tmp_path / "t.json").exists()


def test_a_file_over_the_size_limit_is_refused_unread(run_import, tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    assert "128 MB" in error_of(run_import(tmp_path / "huge.txt"))


patches = st.text(max_size=2) | st.sampled_from(["\n", ",watch", " GGGGG1 ", " BBBBB0 ", "2", "G"])


@given(st.sampled_from([TEXT, WRITTEN_OUT, PATHS]), st.data())
def test_any_edit_is_refused_or_gives_a_tree_that_finds_every_answer(text, data):
    at, cut = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 14))
    tree = None
    with suppress(GuesstreeError):
        tree = imported(text[:at] + data.draw(patches) + text[at + cut :])
    assert tree is None or verify(tree).answers == len(ANSWERS)


def test_a_first_word_of_another_length_is_the_one_that_is_blamed(run_import):
    refusal = error_of(run_import("-", input=PATHS.replace("blimp", "blimped", 1)))
    assert "line 1: 'blimped' has 7 letters" in refusal


@pytest.mark.parametrize("form", ["text", "paths"])
@pytest.mark.parametrize(
    "options",
    [
        {"answers": "codes", "symbols": 3, "feedback": "counts"},
        {"answers": "codes", "symbols": 10, "length": 2, "feedback": "counts"},
        {"answers": "codes", "symbols": 4, "length": 3, "feedback": "counts"},
        {"answers": "codes", "symbols": 2, "length": 10, "feedback": "counts"},
        {"answers": ["eel", "egg", "gel", "leg", "lee"], "feedback": "peaks"},
    ],
    ids=str,
)
def test_a_tree_of_another_rule_comes_back_from_its_text(options, form):
    game = game_of(**options)
    tree = build_tree(game, ENTROPY)
    text = export_tree(tree, form).decode()
    assert import_tree(parse_listing(text, "t", rule=game.feedback), game).moves == tree.moves


def test_counts_in_a_text_need_no_turns_and_must_be_true():
    game = game_of(["12", "21"], feedback="counts")

    def read(text):
        return import_tree(parse_listing(text, "t", rule=game.feedback), game)

    assert read("12 20\n12 02 21 20").total == read("12 20.1\n   02.1 21 20.2").total == 3
    with pytest.raises(NoResult, match="line 2: 12 shows 02 for 21, not 01"):
        read("12 20\n12 01 21 20")
