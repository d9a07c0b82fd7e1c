"""Past answers: less likely, and still found."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import guesstree as api
from guesstree.play.past import add_answer
from support import error_of, guesstree, json_of, write_list

ATCH = ["batch", "catch", "hatch"]


@pytest.fixture
def game(tmp_path):
    return ["--answers", write_list(tmp_path / "answers.txt", ATCH)]


@pytest.fixture
def used(tmp_path):
    return write_list(tmp_path / "used.txt", ["batch", "zebra"])


@pytest.mark.parametrize(("flags", "kept"), [([], 0.1), (["--used-weight", 0.25], 0.25)])
def test_a_past_answer_keeps_a_share_of_its_weight(game, used, flags, kept):
    advice = json_of(guesstree("next", *game, "--used", used, *flags, "--json"))
    weights = {"catch": 1, "hatch": 1, "batch": kept}
    assert advice["chances"] == pytest.approx({w: x / (2 + kept) for w, x in weights.items()})
    assert advice["guess"] == "catch"


@pytest.mark.parametrize("answers", ["answers", "likely"])
def test_a_past_answer_is_still_found_from_the_trees_opener(used, answers):
    played = json_of(guesstree("solve", "batch", "--answers", answers, "--used", used, "--json"))
    opener = json_of(guesstree("next", "--answers", answers, "--json"))["guess"]
    assert (played["solved"], played["widened"], played["guesses"][0]) == (True, False, opener)


def test_python_takes_the_words_or_their_file(used):
    game = api.load_game({"batch": 4, "catch": 1}, used=["BATCH"], used_weight=0.5)
    assert api.advise(game).chances == pytest.approx({"batch": 2 / 3, "catch": 1 / 3})
    assert api.load_game({"batch": 4, "catch": 1}, used=used, used_weight=0.5) == game
    assert api.load_game(ATCH, used=[]) == api.load_game(ATCH)


def test_huge_weights_stay_within_what_the_search_can_count():
    game = api.load_game({"batch": 2**48, "catch": 2**48}, used=["batch"], used_weight=1 / 3)
    assert sum(game.weights) < 2**50
    assert api.advise(game).chances == pytest.approx({"catch": 0.75, "batch": 0.25})


@pytest.mark.parametrize("weight", ["0", "-1", "1.5", "nan"])
def test_a_weight_out_of_range_is_refused(game, used, weight):
    assert "--exclude" in error_of(
        guesstree("next", *game, "--used", used, "--used-weight", weight)
    )


def test_it_can_be_saved_as_a_default(game, used):
    guesstree("defaults", *game, "--used", used.name, "--used-weight", 0.5, cwd=used.parent)
    assert json_of(guesstree("next", "--json"))["chances"]["batch"] == pytest.approx(0.2)


@pytest.mark.parametrize(
    ("before", "reply", "after"),
    [
        (b"", "y", b"catch\n"),
        (b"batch", "YES", b"batch\ncatch\n"),
        (b"# mine\r\nbatch\r\n", "y", b"# mine\r\nbatch\r\ncatch\r\n"),
        (b"batch\n", "n", b"batch\n"),
        (b"batch\n", "", b"batch\n"),
        (b"catch\n", "y", b"catch\n"),
    ],
)
def test_play_adds_the_answer_if_asked_to(game, used, before, reply, after):
    used.write_bytes(before)
    result = guesstree("play", *game, "--used", used, input=f"catch ggggg\n{reply}\n")
    assert (result.returncode, used.read_bytes()) == (0, after)


@pytest.mark.parametrize(
    "content", [b'["batch"]', "batch\n".encode("utf-16"), b"word,count\nbatch,3\nhatch,4\n"]
)
def test_a_file_that_a_new_line_would_spoil_is_left_alone(game, used, content):
    used.write_bytes(content)
    result = guesstree("play", *game, "--used", used, input="catch ggggg\ny\n")
    assert "Add catch to it yourself" in " ".join(result.stderr.split())
    assert used.read_bytes() == content


@pytest.mark.parametrize(
    ("name", "content"), [("used.yml", b"- batch\n"), ("used.csv", b"date,number,answer\n")]
)
def test_a_file_of_another_format_is_left_alone_too(game, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    result = guesstree("play", *game, "--used", tmp_path / name, input="catch ggggg\ny\n")
    assert "Add catch to it yourself" in " ".join(result.stderr.split())
    assert (tmp_path / name).read_bytes() == content


def test_answers_that_are_added_at_the_same_time_all_survive(used):
    game = api.load_game()
    used.chmod(0o600)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda word: add_answer(str(used), word, game), game.answers[:24]))
    assert set(used.read_text().split()) == {"batch", "zebra", *game.answers[:24]}
    assert used.stat().st_mode & 0o777 == 0o600
