"""The history: what is kept, how it is counted, and that nothing of it is lost."""

import csv
import io
import json
import signal
import sys

import pytest

from guesstree import load_game
from histories import daily_games, kept_game, write_history
from running import ended, started, wait_for
from support import GUESSTREE, error_of, guesstree, json_of, write_list

UMPY = ["bumpy", "dumpy", "jumpy", "lumpy"]

#: One day to a game: won in 3, lost, won in 2, practice that is lost, won in 4.
WEEK = [
    kept_game("crane moist abide", "abide", "2026-01-30", [0.1, 0.3]),
    kept_game("fuzzy " * 6, "ghost", "2026-01-31", [0.7, 1, 1, 1, 1, 14], solver_guesses=7),
    kept_game("crane brown", "brown", "2026-02-01", [0.1, 0.2], solver_guesses=4),
    kept_game("crane " * 6, "plumb", "2026-02-02", practice=True),
    kept_game("crane moist fuzzy chord", "chord", "2026-02-03", [0.1], solver_guesses=None),
]


@pytest.fixture
def file(home):
    return home / "history.jsonl"


@pytest.fixture
def umpy(tmp_path):
    return ["--answers", write_list(tmp_path / "umpy.txt", UMPY)]


def history(*arguments):
    return json_of(guesstree("history", "--json", *arguments))


def ids(*arguments):
    return [game["id"] for game in history(*arguments)["games"]]


def test_the_totals_are_those_of_the_games_with_practice_apart(file):
    write_history(file, reversed(WEEK))
    found = history()
    assert [found[name] for name in ("played", "won", "mean", "streak")] == [4, 3, 3, 2]
    assert [found["practice"][name] for name in ("played", "won", "mean")] == [1, 0, None]
    assert [game["date"] for game in found["games"]] == [game["date"] for game in WEEK]
    real, _ = found["puzzles"]
    assert real["distribution"] == {"2": 1, "3": 1, "4": 1, "lost": 1}
    assert real["solver_distribution"] == {"2": 0, "3": 1, "4": 1, "lost": 1}
    january, february = real["months"]
    assert (january["month"], january["won"], january["mean"]) == ("2026-01", 1, 3)
    assert february["cost"] == pytest.approx((0.3 + 0.1) / 2)
    assert [(t["turn"], t["cost"]) for t in real["costliest_turns"][:2]] == [(6, 14), (2, 1)]
    openers = [(each["opener"], each["cost"]) for each in real["costliest_openers"]]
    assert openers == [("fuzzy", 0.7), ("crane", pytest.approx(0.3))]
    shown = guesstree("history").stdout
    for text in (
        "won 3, in 3.00 guesses",
        "The streak is 2",
        "Practice: 5 letters",
        "lacks 1 game",
    ):
        assert text in shown


def test_a_game_is_kept_once_with_the_figures_of_its_review(umpy):
    command = ["review", "bumpy", "dumpy", "jumpy", "--answer", "jumpy", *umpy, "--json"]
    plain = json_of(guesstree(*command))
    assert history()["games"] == []
    first, second = (json_of(guesstree(*command, "--keep")) for _ in range(2))
    (game,) = history()["games"]
    assert first["id"] == second["id"] == game["id"]
    assert (game["guesses"], game["answer"], game["solved"]) == (UMPY[:3], "jumpy", True)
    assert game["par"] == plain["par"] == (1 + 2 + 3 + 4) / 4
    assert game["par"] + game["cost"] - game["luck_guesses"] == pytest.approx(3)


def test_an_unfinished_game_is_not_kept(umpy, file):
    refused = guesstree("review", "bumpy", "--answer", "jumpy", *umpy, "--keep")
    assert "only a finished game" in error_of(refused)
    guesstree("play", *umpy, input="bumpy bgggg\n")
    guesstree("practice", *umpy, input="/quit\n")
    assert not file.exists()


def test_play_and_practice_keep_a_finished_game_unless_told_to_leave_the_folder_alone(umpy, file):
    def play_both(*options):
        for command, typed in (("play", "bumpy bgggg\njumpy ggggg"), ("practice", "\n".join(UMPY))):
            assert json_of(guesstree(command, *umpy, *options, "--json", input=typed))["solved"]

    play_both("--no-config")
    assert not file.exists()
    play_both()
    guesstree("play", *umpy, "--max-guesses", 1, input="dumpy bgggg\n")
    found = history()
    assert [(game["practice"], game["solved"]) for game in found["games"]] == [
        (False, True),
        (True, True),
        (False, False),
    ]
    assert (found["played"], found["streak"], found["games"][-1]["answer"]) == (2, 0, None)


def test_a_game_is_still_played_where_the_history_cannot_be_written(umpy, file):
    file.mkdir(parents=True)
    played = guesstree("play", *umpy, input="bumpy ggggg\n")
    assert played.returncode == 0
    assert f"cannot read the history {file}" in played.stderr


@pytest.mark.parametrize(
    "game",
    [
        "bumpy jumpy --answer jumpy --mode hard --loss-cost 9 --max-guesses 2",
        "bumpy dumpy jumpy --answer jumpy,dumpy",
        "bumpy dumpy jumpy --adversary --exclude past.txt",
        "bumpy dumpy --answer dumpy --used past.txt --accepted more.txt",
    ],
)
def test_a_kept_game_opens_as_it_was_after_its_files_and_the_defaults_have_changed(
    game, umpy, tmp_path, monkeypatch
):
    files = write_list(tmp_path / "past.txt", ["lumpy"]), write_list(tmp_path / "more.txt", UMPY)
    kept = json_of(guesstree("review", *game.split(), *umpy, "--keep", "--json", cwd=tmp_path))
    guesstree("history", "--export", tmp_path / "moved.jsonl")
    for path in (*files, umpy[1]):
        path.unlink()
    monkeypatch.setenv("GUESSTREE_HOME", str(tmp_path / "elsewhere"))
    guesstree("defaults", "--mode", "strict", "--opener", "crane")
    guesstree("history", "--import", tmp_path / "moved.jsonl")
    assert json_of(guesstree("review", "--game", kept.pop("id"), "--json")) == kept


def test_a_game_that_cannot_be_opened_names_the_cause(file):
    write_history(file, [kept_game("crane", "crane", id="odd", options={"length": "five"})])
    assert "no game 'none'" in error_of(guesstree("review", "--game", "none"))
    assert "options or lists of game odd" in error_of(guesstree("review", "--game", "odd"))
    assert "by itself" in error_of(guesstree("review", "--game", "odd", "--mode", "hard"))


def test_the_answers_of_real_games_serve_as_past_answers(file, umpy, tmp_path):
    games = [kept_game("bumpy", "bumpy"), kept_game("dumpy", "dumpy", practice=True)]
    write_history(file, [*games, kept_game("planet", "planet"), kept_game("1+2=3", "1+2=3")])
    chances = {"bumpy": 1 / 31, "dumpy": 10 / 31, "jumpy": 10 / 31, "lumpy": 10 / 31}
    asked = json_of(guesstree("next", *umpy, "--used", "history", "--json"))
    assert asked["chances"] == pytest.approx(chances)
    assert load_game(UMPY, used="history").weight["bumpy"] == 1
    guesstree("defaults", *umpy, "--used", "history")
    assert json_of(guesstree("next", "--json", cwd=tmp_path))["chances"] == pytest.approx(chances)
    write_list(tmp_path / "history", ["lumpy"])
    own_file = json_of(guesstree("next", *umpy, "--used", "history", "--json", cwd=tmp_path))
    assert own_file["chances"]["lumpy"] == pytest.approx(1 / 31)


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n\r\n")]
)
def test_importing_a_file_twice_adds_nothing_however_it_was_saved(encoding, line_end, tmp_path):
    path = tmp_path / "games.jsonl"
    path.write_bytes(line_end.join(map(json.dumps, WEEK)).encode(encoding))
    assert "Added 5 games" in guesstree("history", "--import", path).stdout
    assert "Added 0 games" in guesstree("history", "--import", path).stdout
    assert ids() == [game["id"] for game in WEEK]


def test_a_forgotten_game_leaves_nothing_behind_and_a_wrong_id_changes_nothing(file, umpy):
    kept = json_of(guesstree("review", "bumpy:ggggg", *umpy, "--keep", "--json"))["id"]
    assert "no game 'x'" in error_of(guesstree("history", "--forget", kept, "--forget", "x"))
    assert ids() == [kept]
    assert ids("--forget", kept) == []
    assert file.read_text() == ""


def test_no_export_or_import_replaces_or_spoils_the_history(file, tmp_path):
    before = write_history(file, WEEK).read_bytes()
    assert "would replace" in error_of(guesstree("history", "--export", file))
    words = write_list(tmp_path / "words.txt", UMPY)
    assert "not a history file" in error_of(guesstree("history", "--import", words))
    later = write_history(tmp_path / "later.jsonl", [WEEK[0] | {"version": 2}])
    assert "Upgrade guesstree" in error_of(guesstree("history", "--import", later))
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda line: line[:100],
        lambda line: b"\0" * 50,
        lambda line: line.replace(b"crane", b"cr\xffne"),
        lambda line: line.replace(b"crane", rb"\u001b[2J"),
        lambda line: line.replace(b"3.5", b"NaN"),
        lambda line: line.replace(b"2026-01-30", b"yesterday"),
        lambda line: line.replace(b'"version": 1', b'"version": 2'),
        lambda line: b"[" * 100_000,
    ],
    ids=["cut", "zeros", "bytes", "escape", "nan", "date", "later", "deep"],
)
def test_a_line_that_cannot_be_read_costs_that_game_alone_is_named_and_stays(damage, file):
    first, *others = write_history(file, WEEK).read_bytes().splitlines()
    file.write_bytes(b"\n".join([damage(first), *others]))
    result = guesstree("history", "--json", "--forget", WEEK[1]["id"])
    assert [game["id"] for game in json_of(result)["games"]] == [game["id"] for game in WEEK[2:]]
    assert f"{file}: left out line 1" in result.stderr
    assert file.read_bytes().startswith(damage(first) + b"\n")


def test_writers_at_once_all_keep_their_games(tmp_path):
    games = list(daily_games(600))
    parts = [write_history(tmp_path / f"{n}.jsonl", games[n::3]) for n in range(3)]
    with (
        started(GUESSTREE, "history", "--import", parts[0]) as first,
        started(GUESSTREE, "history", "--import", parts[1]) as second,
        started(GUESSTREE, "history", "--import", parts[2]) as third,
    ):
        assert [ended(writer).returncode for writer in (first, second, third)] == [0, 0, 0]
    assert ids() == [game["id"] for game in games]


def test_a_kill_in_the_middle_of_a_write_loses_no_game_and_blocks_no_later_writer(file, tmp_path):
    write_history(file, WEEK)
    stalling = (
        "import pathlib, time; from guesstree.cli import main\n"
        "def half(path, content): path.open('wb', 0).write(content[:200]); time.sleep(60)\n"
        "pathlib.Path.write_bytes = half; main()"
    )
    with started(sys.executable, "-c", stalling, "history", "--forget", WEEK[0]["id"]) as writer:
        wait_for(lambda: any(path.stat().st_size == 200 for path in file.parent.iterdir()))
        writer.send_signal(signal.SIGKILL)
    assert ids("--forget", WEEK[4]["id"]) == [game["id"] for game in WEEK[:4]]


def test_the_table_and_the_plot_have_every_game_and_no_formula(file, tmp_path):
    assert "no game to plot" in error_of(guesstree("history", "--plot", tmp_path / "no.svg"), 1)
    write_history(file, [*WEEK, kept_game(["-1+4=3"], "-1+4=3", "2026-03-01", puzzle="6 symbols")])
    result = guesstree("history", "--csv", "--plot", tmp_path / "games.svg")
    rows = list(csv.DictReader(io.StringIO(result.stdout)))
    assert [row["answer"] for row in rows] == [*(game["answer"] for game in WEEK), "'-1+4=3"]
    assert rows[0]["guesses"] == "crane moist abide"
    for title in ("5 letters (4 games)", "Practice: 5 letters (1 game)", "6 symbols (1 game)"):
        assert title in (tmp_path / "games.svg").read_text()
