"""The history: what is kept, how it is counted, and that nothing of it is lost."""

import csv
import io
import json
import re
import signal
import sys

import pytest

from guesstree import load_game
from guesstree.history.chart import chart
from guesstree.history.lines import lines_in
from guesstree.history.sums import sums_of
from histories import daily_games, kept_game, write_history
from running import ended, started, wait_for
from serving import write_tree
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
    shown = " ".join(guesstree("history").stdout.split())
    for text in (
        "A win took 3.00 guesses on average: par was 3.50, choices cost 0.27, and luck saved 0.77.",
        "A loss counts as 20: par was 3.50, choices cost 18.70, and luck saved 2.20.",
        "With 1 loss the average is 7.25, which is 4.25 more.",
        "2026-01 2 1 3.00 +0.40 -0.90",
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


def test_a_game_has_the_same_tenths_in_the_history_as_in_its_review(file):
    review = json_of(
        guesstree("review", "stare", "cider", "cheer", "--answer=cheer", "--keep", "--json")
    )
    choices, verb, luck = re.search(
        r"cost ([\d.]+), and luck (\w+) ([\d.]+)\.", review["sum_text"]
    ).groups()
    row = guesstree("history").stdout.splitlines()[-1]
    assert row.split()[-2:] == [f"+{choices}", f"{'-' if verb == 'saved' else '+'}{luck}"]
    # Rounded one by one, 3.54 + 0.34 - 0.88 would be 3.5 + 0.3 - 0.9, which is not 3.
    write_history(file, [WEEK[0] | {"par": 3.54, "cost": 0.34, "luck_guesses": 0.88}])
    assert history()["games"][0]["rounded"] == {"cost": 0.4, "luck_guesses": 0.9}


def test_an_unfinished_game_is_not_kept(umpy, file):
    refused = guesstree("review", "bumpy", "--answer", "jumpy", *umpy, "--keep")
    assert "only a finished game" in error_of(refused)
    guesstree("play", *umpy, input="bumpy bgggg\n")
    assert "Given up after 1." in guesstree("practice", "--seed", 1, input="fuzzy\n/quit\n").stdout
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
    assert tmp_path.name not in (tmp_path / "moved.jsonl").read_text()
    for path in (*files, umpy[1]):
        path.unlink()
    monkeypatch.setenv("GUESSTREE_HOME", str(tmp_path / "elsewhere"))
    guesstree("defaults", "--mode", "strict", "--opener", "crane")
    guesstree("history", "--import", tmp_path / "moved.jsonl")
    assert json_of(guesstree("review", "--game", kept.pop("id"), "--json")) == kept


def test_a_game_on_a_tree_moves_with_that_tree_and_without_its_path(tmp_path, monkeypatch):
    tree = write_tree(
        tmp_path / "mine.json", "fuzzy,bumpy", "fuzzy,bumpy,dumpy", "fuzzy,bumpy,dumpy,jumpy"
    )
    kept = json_of(guesstree("review", "jumpy:ggggg", "--tree", tree, "--keep", "--json"))
    assert kept["solver_game"] == ["fuzzy", "bumpy", "dumpy", "jumpy"]
    moved, game_id = tmp_path / "moved.jsonl", kept.pop("id")
    assert json_of(guesstree("review", "--game", game_id, "--json")) == kept
    guesstree("history", "--export", moved)
    assert tmp_path.name not in moved.read_text()
    tree.unlink()
    monkeypatch.setenv("GUESSTREE_HOME", str(tmp_path / "elsewhere"))
    guesstree("history", "--import", moved)
    assert json_of(guesstree("review", "--game", game_id, "--json")) == kept


def test_no_path_stays_in_an_export_whichever_line_it_came_with(file, tmp_path):
    paths = {"answers": "/home/ann/all.json#daily", "guesses": r"C:\Users\ann\more.txt"}
    paths |= {"accepted": "../ann/typed.txt", "tree": "/home/ann/mine.json", "used": "8/2=4"}
    write_history(file, [WEEK[0] | {"options": paths}])
    target = write_history(tmp_path / "old.jsonl", [WEEK[1] | {"options": paths}])
    guesstree("history", "--export", target)
    names = ["all.json#daily", "more.txt", "typed.txt", "mine.json", "8/2=4"]
    lines = map(json.loads, target.read_text().splitlines())
    assert [list(line["options"].values()) for line in lines] == [names, names]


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


def test_a_forgotten_game_leaves_no_word_behind_and_a_wrong_id_changes_nothing(file, umpy):
    kept = json_of(guesstree("review", "bumpy:ggggg", *umpy, "--keep", "--json"))["id"]
    assert "no game 'x'" in error_of(guesstree("history", "--forget", kept, "--forget", "x"))
    assert ids() == [kept]
    assert ids("--forget", kept) == []
    assert "umpy" not in file.read_text()


@pytest.mark.parametrize("own", [[], WEEK[3:], [WEEK[0] | {"cost": "x"}], None], ids=range(4))
def test_an_export_keeps_all_that_only_its_target_has(own, file, tmp_path):
    if own is not None:
        write_history(file, own)
    odd = [WEEK[3] | {"version": 3}, {"format": "guesstree-history"}]
    mended = kept_game("crane", "crane", "2026-03-01", id=WEEK[4]["id"])
    backup = write_history(tmp_path / "backup.jsonl", [*WEEK[:4], *odd, mended])
    before = [*backup.read_bytes().splitlines(), b"cut \xff off"]
    backup.write_bytes(b"\n".join(before))
    assert "3 unreadable lines that it had" in guesstree("history", "--export", backup).stdout
    new = [json.dumps(WEEK[4]).encode()] if own == WEEK[3:] else []
    assert sorted(backup.read_bytes().splitlines()) == sorted(before + new)


def test_an_export_adds_to_a_backup_that_was_saved_as_utf_16(file, tmp_path):
    write_history(file, WEEK[2:])
    backup = tmp_path / "backup.jsonl"
    backup.write_text("\r\n".join(map(json.dumps, WEEK[:3])), "utf-16")
    assert "beside the 2 other games" in guesstree("history", "--export", backup).stdout
    assert ids("--import", backup) == [game["id"] for game in WEEK]


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("--import more.jsonl --export more.jsonl", "would replace"),
        ("--import more.jsonl --export home/history.jsonl", "would replace"),
        ("--import more.jsonl --plot link.svg", "would replace"),
        ("--export both.svg --plot both.svg", "would replace"),
        ("--import more.jsonl --import words.txt --export backup.jsonl", "not a history"),
        ("--forget one --export words.txt", "not a history"),
        ("--forget one --export home", "cannot write"),
        ("--import more.jsonl --export /dev/full --plot new.svg", "cannot write"),
        ("--import more.jsonl --export backup.jsonl --plot words.txt/new.svg", "cannot write"),
        ("--forget one --export backup.jsonl --plot new.svg", "no game to plot"),
    ],
)
def test_a_command_that_fails_has_changed_no_file(options, told, file, tmp_path):
    write_history(file, [WEEK[0] | {"id": "one"}])
    write_history(tmp_path / "more.jsonl", WEEK[1:3])
    write_history(tmp_path / "backup.jsonl", WEEK[3:])
    write_list(tmp_path / "words.txt", UMPY)
    (tmp_path / "link.svg").symlink_to(file)

    def files():
        paths = (path for path in tmp_path.rglob("*") if path.is_file())
        return {path: path.read_bytes() for path in paths if path.suffix != ".lock"}

    before, result = files(), guesstree("history", *options.split(), cwd=tmp_path)
    assert told in error_of(result, 1 if told == "no game to plot" else 2)
    assert files() == before


def test_no_export_or_import_replaces_or_spoils_the_history(file, tmp_path):
    before = write_history(file, WEEK).read_bytes()
    assert "would replace" in error_of(guesstree("history", "--export", file))
    words = write_list(tmp_path / "words.txt", UMPY)
    assert "not a history file" in error_of(guesstree("history", "--import", words))
    later = write_history(tmp_path / "later.jsonl", [WEEK[0] | {"version": 3}])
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
        lambda line: line.replace(b'"version": 1', b'"version": 3'),
        lambda line: b"[" * 100_000,
        lambda line: line.replace(b'"cost": 0.4', b'"cost": 1e308'),
    ],
    ids=["cut", "zeros", "bytes", "escape", "nan", "date", "later", "deep", "absurd"],
)
def test_a_line_that_cannot_be_read_costs_that_game_alone_is_named_and_stays(damage, file):
    first, *others = write_history(file, WEEK).read_bytes().splitlines()
    file.write_bytes(b"\n".join([damage(first), *others]))
    result = guesstree("history", "--json", "--forget", WEEK[1]["id"])
    assert [game["id"] for game in json_of(result)["games"]] == [game["id"] for game in WEEK[2:]]
    assert f"{file}: left out line 1" in result.stderr
    assert file.read_bytes().startswith(damage(first) + b"\n")


def test_any_odd_value_in_any_field_is_damage_or_else_adds_up_to_sound_figures():
    figures = {"par", "cost", "luck_guesses", "kept_at", "solver_guesses", "max_guesses"}
    absurd = [1e308, -1e308, 10**400, "3", True, [], {}]
    sound = WEEK[1] | {"digest": "0", "lists": None}

    def content(line):
        return lines_in(json.dumps(line).encode())[1].content

    assert content(sound)
    for value in [*absurd, 1e6]:
        assert not content(sound | {"turns": [sound["turns"][0] | {"cost": value}] * 6}), value
        assert not content(sound | {"cost": value}), value
    for value in [*absurd, None, -1, 0, 2**63, "\ud800", ""]:
        lines = {name: sound | {name: value} for name in sound}
        lines["loss_cost"] = sound | {"options": {"loss_cost": value}}
        for name, line in lines.items():
            if game := content(line):
                assert not (name in figures and any(value is own for own in absurd)), (name, value)
                sums = sums_of([game, game])
                assert (
                    len(json.dumps(sums.as_json(), allow_nan=False, ensure_ascii=False).encode())
                    < 10_000
                )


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


def test_the_plot_marks_a_loss_without_its_figures_and_shows_a_rare_game_with_its_count():
    usual = [kept_game("crane moist abide", "abide", id=str(n), costs=[0.2]) for n in range(2000)]
    games = [lines_in(json.dumps(game).encode())[1].content for game in [WEEK[1], *usual]]
    bars, _ = chart(sums_of(games)).axes
    heights = [bar.get_height() for bar in bars.containers[0]]
    assert heights[-1] > heights[0] / 100
    assert [label.get_text() for label in bars.texts[:2]] == ["2,000", "1"]
    _, course = chart(sums_of(games[:4])).axes
    assert -1 < min(course.get_ylim()) < max(course.get_ylim()) < 1
    assert "1 lost" in course.get_legend_handles_labels()[1]
