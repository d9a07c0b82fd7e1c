"""The adversary, against its published games and a search of every sequence of guesses."""

from dataclasses import replace

import pytest

from exhaustive import random_game
from exhaustive_puzzles import kept, shortest_win
from guesstree.engine import limit
from guesstree.play.practice import Adversary
from guesstree.reviewing.review import review
from support import advisor_of, error_of, game_of, guesstree, json_of, write_list


@pytest.fixture
def original(reference):
    return advisor_of(
        reference / "answers-2315.txt", reference / "guesses-12972.txt", adversary=True
    )


@pytest.mark.parametrize(
    ("guesses", "left"),
    [("agile snort dumpy chuck", [263, 14, 1]), ("arson plied beech fugue", [260, 17, 1])],
)
def test_the_published_wins_hold_row_by_row(original, guesses, left):
    clues = Adversary(original, 0).play((), guesses.split())
    assert [len(original.position(clues[:n]).candidates) for n in (1, 2, 3)] == left
    assert clues[3].wins


def test_our_own_win_takes_four_and_none_takes_three(original):
    win, words = original.solve(), original.game.answers
    assert (len(win.guesses), win.proved) == (4, True)
    for guess, pattern in zip(win.guesses, win.patterns, strict=True):
        shown, words = kept(guess, words)
        assert shown == pattern
    assert pattern == "ggggg"


@pytest.mark.long
def test_a_shortest_win_is_as_short_as_any_in_every_mode():
    for seed in range(80):
        game = replace(random_game(seed, 30 if seed % 2 else None, probes=6), reserve=())
        win = advisor_of(loaded=game, adversary=True).solve()
        assert (len(win.guesses), win.proved) == (
            shortest_win(game, game.answers, game.guesses),
            True,
        ), seed


def test_the_commands_play_and_grade_against_it(tmp_path):
    answers = write_list(tmp_path / "answers.txt", ["batch", "catch", "latch", "match"])
    game = ["--adversary", "--answers", answers, "--guesses", write_list(tmp_path / "g", ["climb"])]
    assert json_of(guesstree("solve", *game, "--json"))["guesses"][0] == "climb"
    assert len(json_of(guesstree("solve", *game, "--opener", "batch", "--json"))["guesses"]) == 3
    assert "hides no word" in error_of(guesstree("solve", "batch", *game))
    typed = "batch\n" * 5 + "catch\nlatch\nmatch\n"  # and no limit of six
    graded = json_of(guesstree("practice", *game, "--json", input=typed))
    assert (graded["outcome"], graded["answer"]) == ("solved", "match")
    assert [turn["grade"] for turn in graded["turns"]][-4:] == ["wasted", "ranked", "best", "best"]
    assert json_of(guesstree("review", *typed.split(), *game, "--json"))["turns"] == graded["turns"]
    assert "luck" not in guesstree("practice", *game, input=typed).stdout


def test_on_likely_it_keeps_no_obscure_word():
    advisor, whole = advisor_of("likely", adversary=True), game_of("likely")
    left = advisor.position().candidates
    assert {"rover", "crane"} <= set(left)
    assert set(left).isdisjoint({"voops", "howfs", "pozzy"})
    assert min(map(whole.weight.get, left)) * 50 >= max(whole.weights)


def test_whoever_follows_the_hints_wastes_nothing_even_where_the_search_runs_out(monkeypatch):
    monkeypatch.setattr(limit, "MOVE_WORK", 20_000_000)
    advisor = advisor_of(game_of().answers[::3], adversary=True)
    host, clues = Adversary(advisor, 0), ()
    assert not advisor.advise().proved
    while guess := advisor.advise(clues).guess:
        clues = host.play(clues, [guess])
    graded = review(advisor, clues)
    assert [(turn.cost, turn.luck_guesses) for turn in graded.turns] == [(0, 0)] * len(clues)
    assert graded.par == len(clues)


def test_a_guess_that_rules_out_most_words_is_no_waste_though_the_win_gets_longer():
    words = [f"{letter}atch" for letter in "bchlmp"]
    advisor = advisor_of(words, ["plumb", "clpmb"], adversary=True)
    turn = review(advisor, Adversary(advisor, 0).play((), ["plumb"])).turns[0]
    assert (turn.cost, turn.remaining_after, turn.grade) == (1, 2, "ranked")
