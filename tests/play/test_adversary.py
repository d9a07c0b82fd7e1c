"""The adversary, against its published games and a search of every sequence of guesses."""

from collections import Counter

import pytest

from exhaustive import allowed, colours, random_game
from guesstree.play.practice import Adversary
from support import advisor_of, error_of, guesstree, json_of, write_list


def kept(guess, words):
    sizes = Counter(colours(guess, word) for word in words)
    order = str.maketrans("byg", "012")
    shown = min(sizes, key=lambda p: (-sizes[p], p.count("g"), p.count("y"), p.translate(order)))
    return shown, tuple(word for word in words if colours(guess, word) == shown)


def shortest(game):
    level, turns = {(game.answers, game.guesses)}, 1
    while all(len(words) > 1 for words, _ in level):
        replies = ((g, *kept(g, words), legal) for words, legal in level for g in legal)
        level = {
            (left, tuple(w for w in legal if game.mode == "normal" or allowed(w, g, p, game.mode)))
            for g, p, left, legal in replies
        }
        turns += 1
    return turns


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


def test_a_shortest_win_is_as_short_as_any_in_every_mode():
    for seed in range(80):
        game = random_game(seed, answers=[None, 30][seed % 2], probes=6)
        win = advisor_of(loaded=game, adversary=True).solve()
        assert (len(win.guesses), win.proved) == (shortest(game), True), seed


def test_the_commands_play_and_grade_against_it(tmp_path):
    answers = write_list(tmp_path / "answers.txt", ["batch", "catch", "latch", "match"])
    game = ["--adversary", "--answers", answers, "--guesses", write_list(tmp_path / "g", ["climb"])]
    assert json_of(guesstree("solve", *game, "--json"))["guesses"][0] == "climb"
    assert len(json_of(guesstree("solve", *game, "--opener", "batch", "--json"))["guesses"]) == 3
    assert "hides no word" in error_of(guesstree("solve", "batch", *game))
    typed = "batch\n" * 5 + "catch\nlatch\nmatch\n"  # and no limit of six
    review = json_of(guesstree("practice", *game, "--json", input=typed))
    assert (review["outcome"], review["answer"]) == ("solved", "match")
    assert [turn["grade"] for turn in review["turns"]][-3:] == ["wasted", "best", "best"]
    assert "luck" not in guesstree("practice", *game, input=typed).stdout
