"""Whole puzzles by name, and the commands under the feedback of each."""

import json
import random

import pyarrow.parquet as pq
import pytest
from starlette.testclient import TestClient

import guesstree as api
from guesstree.cli import drawing
from guesstree.errors import BadInput, NoFit
from guesstree.play.defaults import save_defaults
from guesstree.play.options import Options
from guesstree.play.practice import Host, hint, known_letters
from guesstree.play.setup import set_up
from guesstree.reviewing.review import review
from guesstree.rules.knowledge import bounds
from guesstree.web.app import create_app
from guesstree.web.catalogue import Catalogue
from plain_feedback import SCORERS
from running import every
from support import advisor_of, build, error_of, game_of, guesstree, json_of, write_list


def rules_of(game):
    return game.feedback.name, len(game.answers), game.length, game.max_guesses, game.boards


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ({"puzzle": "wordle"}, ("colours", 2135, 5, 6, 1)),
        ({"puzzle": "dordle"}, ("colours", 2135, 5, 7, 2)),
        ({"puzzle": "quordle"}, ("colours", 2135, 5, 9, 4)),
        ({"puzzle": "octordle"}, ("colours", 2135, 5, 13, 8)),
        ({"puzzle": "nerdle"}, ("colours", 17723, 8, 6, 1)),
        ({"puzzle": "primel"}, ("colours", 8363, 5, 6, 1)),
        ({"puzzle": "Mastermind"}, ("counts", 6**4, 4, 10, 1)),
        ({"puzzle": "bulls-and-cows"}, ("counts", 10 * 9 * 8 * 7, 4, 10, 1)),
        ({"puzzle": "word500"}, ("counts", 2135, 5, 8, 1)),
        ({"puzzle": "peaks"}, ("peaks", 2135, 5, 6, 1)),
        ({"puzzle": "mastermind", "symbols": 4, "length": 5}, ("counts", 4**5, 5, 10, 1)),
        ({"puzzle": "mastermind", "answers": "distinct-codes"}, ("counts", 360, 4, 10, 1)),
        ({"puzzle": "mastermind", "answers": ["ab", "cd"]}, ("counts", 2, 2, 10, 1)),
        ({"puzzle": "mastermind", "feedback": "peaks", "max_guesses": 3}, ("peaks", 1296, 4, 3, 1)),
        ({"puzzle": "quordle", "boards": 2, "length": 6}, ("colours", 2890, 6, 7, 2)),
        ({"puzzle": "word500", "boards": 2}, ("counts", 2135, 5, 9, 2)),
    ],
    ids=str,
)
def test_a_puzzle_sets_the_options_that_nothing_else_gives(options, rules):
    assert rules_of(api.load_game(**options)) == rules


def test_absurdle_keeps_its_adversary_in_python():
    game = api.load_game(["batch", "catch", "latch"], puzzle="absurdle")
    assert api.review(game, "batch catch latch")["pattern"].to_list() == ["bgggg", "bgggg", "ggggg"]
    with pytest.raises(BadInput, match="the adversary has none"):
        api.build_tree(game)


@pytest.mark.parametrize(
    ("saved", "asked", "rules"),
    [
        ({"puzzle": "mastermind", "symbols": 4, "length": 4}, {}, ("counts", 256, 4, 10, 1)),
        ({"puzzle": "mastermind", "symbols": 5}, {"length": 3}, ("counts", 125, 3, 10, 1)),
        (
            {"puzzle": "mastermind", "symbols": 5},
            {"answers": "answers"},
            ("counts", 2135, 5, 10, 1),
        ),
        ({"puzzle": "mastermind", "length": 4}, {"puzzle": "wordle"}, ("colours", 2135, 5, 6, 1)),
        ({"answers": "primes", "length": 5}, {"puzzle": "peaks"}, ("peaks", 2135, 5, 6, 1)),
        ({"boards": 4, "length": 5}, {"puzzle": "word500"}, ("counts", 2135, 5, 8, 1)),
        ({"mode": "hard", "opener": "crane"}, {"puzzle": "mastermind"}, ("counts", 1296, 4, 10, 1)),
        ({"mode": "hard", "length": 5}, {"feedback": "counts"}, ("counts", 2135, 5, 6, 1)),
        ({"feedback": "peaks", "length": 5}, {"length": 6}, ("peaks", 2890, 6, 6, 1)),
    ],
    ids=str,
)
def test_saved_defaults_give_way_to_the_puzzle_that_is_named(saved, asked, rules):
    save_defaults(saved)
    assert rules_of(set_up(Options(**asked, config=True)).game) == rules


def test_a_saved_puzzle_replaces_the_one_before_and_is_kept_from_older_releases(home):
    guesstree("defaults", "--boards", "4")
    assert json.loads((home / "defaults.json").read_text())["version"] == 1
    saved = json_of(guesstree("defaults", "--puzzle", "Mastermind", "--json"))["defaults"]
    assert saved == {"puzzle": "mastermind", "length": 4}
    assert json.loads((home / "defaults.json").read_text())["version"] == 2
    assert json_of(guesstree("next", "1122:22", "--json"))["remaining"] == 4
    assert json_of(guesstree("defaults", "--unset", "puzzle", "--json"))["defaults"] == {}


@pytest.mark.parametrize(
    ("options", "clue", "message"),
    [
        ({"puzzle": "word500", "mode": "hard"}, "", "counts do not tell which.*strict"),
        ({"puzzle": "peaks", "mode": "hard"}, "", "peaks do not tell which.*strict"),
        ({"puzzle": "chess"}, "", "unknown puzzle.*mastermind"),
        ({"feedback": "sounds"}, "", "unknown feedback.*peaks"),
        ({"symbols": 6}, "", "only the built-in codes"),
        ({"answers": "codes", "symbols": 11}, "", "Give 2 to 10"),
        ({"answers": "codes", "length": 8}, "", "1,679,616 codes"),
        ({"answers": "distinct-codes", "symbols": 3}, "", "make 0 distinct-codes"),
        ({"puzzle": "mastermind", "tree": "optimal-5"}, "", "Leave out `puzzle` or `tree`"),
        ({"puzzle": "mastermind"}, "0011:10", "Use 123456 only"),
        ({"puzzle": "mastermind"}, "1122:31", "nowhere else to go"),
        ({"puzzle": "mastermind"}, "1122", "has no counts. Write a clue as 1234:11"),
        ({"puzzle": "peaks"}, "slate:bygbb", "'b' in 'bygbb' is not a mark"),
    ],
    ids=str,
)
def test_what_cannot_apply_is_refused(options, clue, message):
    with pytest.raises(BadInput, match=message):
        advisor_of(**options).advise(clue)


@pytest.mark.parametrize("mode", ["normal", "strict"])
@pytest.mark.parametrize("rule", ["counts", "peaks"])
def test_the_advice_finds_each_answer_and_a_review_of_it_adds_up(rule, mode):
    words, plain = every(40), SCORERS[rule]
    advisor = advisor_of(words, every(200, "guesses"), feedback=rule, mode=mode, max_guesses=8)
    for answer in random.Random(rule).sample(words, 4):
        played, left = advisor.solve(answer), words
        for guess, pattern, size in zip(
            played.guesses, played.patterns, played.remaining, strict=True
        ):
            assert mode == "normal" or guess in left or guess not in words
            left = [word for word in left if plain(guess, word) == pattern]
            assert answer in left and len(left) == size
        graded = review(advisor, played.clues)
        assert graded.par + graded.cost - graded.luck_guesses == pytest.approx(len(played.clues))


def test_a_mastermind_player_reads_of_codes_and_counts():
    options = ["--puzzle", "mastermind", "--symbols", "4"]
    outputs = [
        guesstree("play", *options, input="what\n1122 10\nlist\n1344 0 2\n4413:40\n"),
        guesstree("review", "1122", "1111", "4413", "--answer", "4413", "--details", *options),
        guesstree("rank", "1122:10", *options),
        guesstree("next", "1122:10", "1122:20", *options),
    ]
    for output in outputs:
        text = output.stdout + output.stderr
        assert "code" in text and not {"word", "words", "colours", "letters"} & set(text.split())
    assert "1 3 4 4  02\n" in outputs[0].stdout and "1 1 2 2  10\n" in outputs[0].stdout


def test_when_no_code_fits_the_clues_that_may_be_wrong_are_named():
    with pytest.raises(NoFit) as caught:
        advisor_of(puzzle="mastermind").advise("1111:00 2222:00 3333:00 4444:00 5555:00 6666:30")
    assert "Without 1111:00, 4 codes fit" in str(caught.value)


def test_practice_tells_only_what_the_rule_shows():
    counts, peaks = (
        advisor_of(["abide"], ["crony", "baker"], feedback=f) for f in list(SCORERS)[1:]
    )
    clues = Host(counts, 1).play((), ["crony", "baker"])
    assert [clue.spelled for clue in clues] == ["00", "03"]
    assert known_letters(clues) == dict.fromkeys("crony", "b")
    assert hint(counts, clues).letter == "i"
    assert review(counts, clues).share.splitlines()[-2:] == ["⚫⚫⚫⚫⚫", "🟡🟡🟡⚫⚫"]
    clues = Host(peaks, 1).play((), ["crony", "baker"])
    assert [clue.spelled for clue in clues] == ["eeeee", "eleee"]
    assert known_letters(clues) == {}
    typed = {"input": "1122\nhint\nquit\n"}
    shown = guesstree("practice", "--puzzle", "mastermind", "--seed", "3", **typed).stdout
    assert "1 1 2 2  10\nNot tried    3 4 5 6\n" in shown and "Try a code with" in shown
    assert bounds(clues, 5, "abcdefghijklmnopqrstuvwxyz") == ["a", "b–q", "a–j", "a–d", "a–q"]


def test_a_drawn_row_can_be_read_without_its_colours(monkeypatch):
    monkeypatch.setattr(drawing, "in_colour", lambda: True)
    rows = [game_of(puzzle=name).clue_for("slate", "stole") for name in ("word500", "peaks")]
    assert [drawing._STYLE.sub("", drawing.tiles(row)).split() for row in rows] == [
        [*"SLATE", "2●", "2○"],
        ["S", "L▲", "A▲", "T▼", "E"],
    ]


def test_the_service_plays_a_puzzle_by_name_within_its_quota():
    client = TestClient(create_app(Catalogue({}, b"secret")), base_url="http://localhost")

    def ask(route, **fields):
        return client.get(f"/api/v1/{route}", params=fields).json()

    assert ask("next", puzzle="mastermind", clue="1122:04")["guess"] == "2211"
    assert ask("practice", puzzle="word500", seed=1)["max_guesses"] == 8
    assert ask("next", answers="codes", length=6, symbols=7)["option"] == "symbols"
    offered = {puzzle["name"]: puzzle for puzzle in ask("options")["puzzles"]}
    assert offered["mastermind"]["alphabet"] == list("123456")
    assert (offered["word500"]["feedback"], offered["word500"]["max_guesses"]) == ("counts", 8)


def test_the_history_keeps_each_rule_apart_and_reviews_its_games_again(home, tmp_path):
    own = ["--answers", write_list(tmp_path / "words.txt", ["abide", "crony", "guild"])]
    kept = {
        puzzle: json_of(guesstree("review", clue, "--puzzle", puzzle, *own, "--keep", "--json"))
        for puzzle, clue in [("peaks", "guild:ggggg"), ("wordle", "guild:ggggg")]
    }
    lines = map(json.loads, (home / "history.jsonl").read_text().splitlines())
    assert sorted((line["version"], line.get("game", line).get("feedback")) for line in lines) == [
        *[(1, None)] * 2,
        *[(2, "peaks")] * 2,
    ]
    again = json_of(guesstree("review", "--game", kept["peaks"]["id"], "--json"))
    assert (again["feedback"], again["puzzle"]) == ("peaks", "5 letters, by peaks")
    assert set_up(Options(puzzle="peaks", used="history")).used == {"guild"}
    assert not set_up(Options(puzzle="word500", used="history")).used


def test_a_log_of_codes_is_valued_though_its_numbers_have_lost_their_zeros(tmp_path):
    games = [
        {"guesses": [12, 345, 38], "answer": 38},
        {"guesses": ["012 10", "038 30"]},
        {"guesses": ["12", "038"], "answer": "038"},
    ]
    log, out = write_list(tmp_path / "log.jsonl", map(json.dumps, games)), tmp_path / "t.parquet"
    options = ["--puzzle", "bulls-and-cows", "--length", "3"]
    guesstree("review", "--games", log, "--out", out, *options)
    turns = pq.read_table(out)
    assert turns["pattern"].to_pylist() == ["10", "01", "30", "10", "30", None, "30"]
    assert turns.schema.metadata[b"feedback"] == b"counts"
    (sums,) = json_of(guesstree("history", "--import", log, "--json", *options))["puzzles"]
    assert (sums["puzzle"], sums["won"]) == ("3 of 10 symbols, by counts", 3)


def test_the_oracle_values_every_code():
    oracle = api.Oracle(api.load_game(puzzle="mastermind", symbols=2, length=2))
    # 11 wins at once, tells 22, and leaves 12 and 21 together. Each other code does as well.
    assert oracle.values()["value"].to_list() == [(1 + 2 + 2 + 3) / 4] * 4
    assert oracle.cost("11:10", "22") == pytest.approx(1)


def test_no_file_of_one_rule_serves_another(tmp_path):
    game = ["--answers", write_list(tmp_path / "words.txt", every(100))]
    matrix, record, counts, peaks = (tmp_path / name for name in ("m", "r", "c.json", "p.json"))
    by_counts, by_peaks = ([*game, "--feedback", rule] for rule in ("counts", "peaks"))
    build("matrix", *by_counts, "--out", matrix)
    build("tree", *by_counts, "--matrix", matrix, "--record", record, "--out", counts)
    stored = json.loads(counts.read_text())
    assert (stored["version"], stored["feedback"], stored["proof"]) == (4, "counts", "full")
    assert "holds counts" in error_of(build("tree", *game, "--matrix", matrix, "--out", peaks))
    assert (
        json_of(build("tree", *by_peaks, "--recorded", record, "--out", peaks, "--json"))["proof"]
        == "opener"
    )
    assert "share no move" in error_of(guesstree("diff", counts, peaks))
    assert api.compare([counts]).height == 1
    with pytest.warns(UserWarning, match="2 different games"):
        api.compare([counts, peaks])
    assert len({game_of(every(100), feedback=rule).digest for rule in SCORERS}) == 3


def test_par_on_two_boards_by_counts_is_near_what_the_solver_takes():
    advisor, chance = advisor_of(puzzle="mastermind", boards=2), random.Random(1)
    games = [advisor.solve(",".join(chance.sample(advisor.game.answers, 2))) for _ in range(24)]
    mean = sum(len(game.clues) for game in games) / len(games)
    assert review(advisor, games[0].clues).par == pytest.approx(mean, abs=0.3)
