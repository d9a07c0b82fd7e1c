"""A review's scores, its reasons and the solver's own game."""

import math

import pytest

from exhaustive import Exhaustive, random_game
from guesstree.engine import bounded
from guesstree.reviewing.review import review
from guesstree.rules.clues import clue_for
from support import advisor_of, build, guesstree, json_of, write_list

ATCH = ["batch", "catch", "hatch", "latch", "match"]


def reviewed(guesses, *flags):
    words = guesses.split()
    return json_of(guesstree("review", *words, "--answer", words[-1], *flags, "--json"))


@pytest.fixture
def atch(tmp_path):
    answers = write_list(tmp_path / "answers.txt", ATCH)
    return ["--answers", answers, "--guesses", write_list(tmp_path / "g.txt", ["climb", "fuzzy"])]


def test_skill_is_the_share_of_a_turn_that_a_guess_keeps_by_the_exhaustive_search():
    skills = set()
    for seed in range(40):
        game = random_game(seed, max_guesses=20, answers=6)
        if game.reserve:
            continue
        advisor, oracle = advisor_of(loaded=game), Exhaustive(game)
        position = advisor.position()
        for guess in game.guesses:
            other = next(answer for answer in game.answers if answer != guess)
            cost = (oracle.total(guess) - oracle.total()) / position.weight
            turn = review(advisor, [clue_for(guess, other)]).turns[0]
            assert math.isclose(turn.skill, 99 * max(0, 1 - cost), abs_tol=1.01), (seed, guess)
            assert (turn.skill == 99) == (turn.grade == "best")
            assert not turn.estimated
            skills.add(turn.skill)
    assert len(skills) > 20


def test_a_guess_that_risks_the_game_loses_skill_and_is_told_why(atch):
    turn = reviewed("batch match", *atch, "--max-guesses", 2)["turns"][0]
    assert (turn["skill"], turn["grade_text"]) == (0, "A costly guess")
    assert turn["reason"] == "CLIMB was best: it wins 100% of games from here, and BATCH 40%."


def test_walking_into_a_trap_that_no_proof_reaches_is_not_mistaken_for_skill(monkeypatch):
    # STEER has a whole bit more than the solver's move, but in hard mode it fixes the ending -ER.
    monkeypatch.setattr(bounded, "MOST_PROVED", 0)
    clues = [clue_for(guess, "joker") for guess in ("adieu", "steer", "joker")]
    turn = review(advisor_of("likely", mode="hard"), clues).turns[1]
    assert (turn.grade, turn.estimated) == ("ranked", True)
    assert turn.cost > 0.05


def test_a_turn_after_the_game_is_lost_costs_nothing_and_does_not_count(atch):
    game = reviewed("batch fuzzy match", *atch, "--max-guesses", 1)
    assert [(t["cost"], t["luck_guesses"]) for t in game["turns"][1:]] == [(0, 0), (0, 0)]
    assert game["turns"][1]["grade_text"] == "The game was already lost"
    assert "Best available on 1 of 1" in game["summary"]


def test_the_games_scores_leave_out_turns_that_had_no_choice(atch):
    game = reviewed("batch climb match", *atch)
    assert [turn["skill"] for turn in game["turns"]] == [40, 99, 99]
    assert game["skill"] == 70
    assert game["solver_game"] == ["climb", "match"]


def test_an_unfinished_game_has_no_solvers_game(atch):
    assert json_of(guesstree("review", "batch:bgggg", *atch, "--json"))["solver_game"] is None


def test_a_players_own_opener_is_labelled_and_graded_on_its_merits():
    guesstree("defaults", "--opener", "adieu")
    game = reviewed("adieu shalt prime shake shave")
    first, unsaved = game["turns"][0], reviewed("adieu shave", "--no-config")["turns"][0]
    assert first["grade_text"].startswith("Your opener: ")
    assert (first["grade"], first["skill"]) == ("ranked", unsaved["skill"])
    assert first["cost"] > 0.15
    assert game["solver_game"][0] == first["best"] != "adieu"


def test_a_guess_that_tells_nothing_is_wasted():
    assert reviewed("crane crane night")["turns"][1]["grade_text"] == "A wasted turn"


@pytest.mark.parametrize("guesses", ["soare crony chord", "trace sound skimp"])
@pytest.mark.parametrize("answers", ["answers", "likely"])
def test_another_move_always_comes_with_a_reason_that_no_table_belies(guesses, answers):
    turns = reviewed(guesses, "--answers", answers)["turns"]
    assert any(turn["reason"] for turn in turns)
    for turn in turns:
        assert (turn["best"].upper() in (turn["reason"] or "")) == (turn["best"] != turn["guess"])
        assert not turn["splits"] or turn["splits"][1]["bits"] > turn["splits"][0]["bits"]


def test_an_answer_that_the_list_lacks_is_explained():
    game = reviewed("crane moist rupee", "--answers", "answers")
    assert "lacks RUPEE. The list `likely` has it." in game["notes"][0]
    assert "not on the list" in game["turns"][-1]["luck_text"]
    assert game["turns"][-1]["skill"] == 99


def test_a_slip_of_the_thumb_is_pointed_out():
    assert "SLAET is not a word" in reviewed("slaet abide")["notes"][0]


def test_each_turn_is_handed_over_before_the_game_is_all_searched(monkeypatch):
    events, advisor = [], advisor_of(ATCH)
    best_play = advisor.best_play

    def watched(position, *others):
        events.append(len(position.clues))
        return best_play(position, *others)

    monkeypatch.setattr(advisor, "best_play", watched)
    review(advisor, "batch:bgggg catch:bgggg match:ggggg", graded=lambda t: events.append(t.guess))
    assert events == [0, 1, "batch", 2, "catch", "match"]


def test_the_opener_of_a_players_own_tree_is_not_taken_for_the_best(tmp_path):
    tree = tmp_path / "fuzzy.json"
    json_of(build("tree", "--strategy", "entropy", "--opener", "fuzzy", "--out", tree, "--json"))
    game = reviewed("fuzzy abide", "--tree", tree)
    assert game["par"] == pytest.approx(7272 / 2135)
    assert game["turns"][0]["cost"] > 0.4
