import json
import math
import shutil
from collections import Counter
from functools import cache

import pytest

from guesstree.engine import openings
from guesstree.engine.measures import measure
from guesstree.engine.pool import Pool
from guesstree.errors import BadInput, NoResult
from guesstree.files import ARTIFACTS
from guesstree.reading.played import Played
from guesstree.reviewing.review import review
from guesstree.rules.clues import clue_for
from guesstree.rules.feedback import COLOURS
from guesstree.rules.moves import new_moves
from guesstree.trees.store import save_tree
from guesstree.trees.tree import Proof, Tree
from support import advisor_of, build, error_of, guesstree, json_of, write_list

ATCH = ["batch", "catch", "hatch", "latch", "match"]


@cache
def english(**options):
    return advisor_of(**options)


def small(tmp_path, answers, guesses=(), **options):
    answers_file = write_list(tmp_path / "answers.txt", answers)
    guesses_file = write_list(tmp_path / "guesses.txt", [*answers, *guesses])
    return advisor_of(answers_file, guesses_file, **options)


def turns_of(advisor, guesses, answer, **options):
    clues = Played([guesses], answer).clues(advisor)
    return review(advisor, clues, answer=answer, **options).as_json()["turns"]


def plain_merit(guess, candidates):
    sizes = Counter(COLOURS.score(guess, word) for word in candidates).values()
    bits = -sum(size / len(candidates) * math.log2(size / len(candidates)) for size in sizes)
    return round(bits + 0.15 * (guess in candidates), 9)


@pytest.mark.parametrize("answer", ["emoji", "guano", "balsa"])
@pytest.mark.parametrize("answers", ["answers", "likely"])
def test_a_review_tells_where_a_list_that_lacks_the_answer_was_widened(answers, answer):
    advisor = english(answers=answers)
    turns = review(advisor, advisor.solve(answer).clues).turns
    assert any(turn.widened_to for turn in turns) == (answers == "answers")


@pytest.mark.parametrize("guess", ["moist", "fuzzy", "firma", "sheet", "cleft"])
def test_better_than_agrees_with_a_plain_count_of_worse_words(guess):
    advisor = english(strategy="entropy")
    candidates = [
        w
        for w in advisor.game.answers
        if COLOURS.score("crane", w) == COLOURS.score("crane", "check")
    ]
    merits = [plain_merit(word, candidates) for word in advisor.game.guesses]
    own = plain_merit(guess, candidates)
    turn = turns_of(advisor, f"crane {guess}", "check")[1]
    assert turn["better_than"] == 100 * sum(merit < own for merit in merits) // len(merits)
    assert turn["remaining_before"] == len(candidates)


def test_an_unlisted_guess_that_beats_every_word_is_not_better_than_100_percent(tmp_path):
    (turn,) = turns_of(small(tmp_path, ATCH), "climb", "hatch")
    assert (turn["grade"], turn["better_than"], turn["cost"]) == ("best", 99, 0)
    assert "even better" in turn["reason"]
    assert "ucky" not in turn["luck_text"]


def test_batch_and_catch_get_the_same_grade(tmp_path):
    advisor = small(tmp_path, ["batch", "catch"], ["climb", "fuzzy"])
    (batch,), (catch,) = turns_of(advisor, "batch", "catch"), turns_of(advisor, "catch", "batch")
    assert (batch["grade"], batch["better_than"]) == ("best", 50)
    assert (catch["grade"], catch["better_than"]) == ("best", 50)


def test_a_turn_is_wasted_even_when_no_bonus_sets_the_answer_apart(tmp_path):
    turns = turns_of(small(tmp_path, ATCH, ["fuzzy"], bonus=0), "climb fuzzy batch", "batch")
    assert [turn["grade_text"] for turn in turns[1:]] == ["A wasted turn", "Best available"]


def test_passing_over_the_last_listed_word_is_no_waste_if_it_was_not_the_answer(tmp_path):
    advisor = small(tmp_path, ATCH, ["fuzzy"])
    assert turns_of(advisor, "climb patch", "patch")[1]["grade"] == "best"
    assert turns_of(advisor, "climb fuzzy patch", "patch")[1]["grade"] == "ranked"
    assert turns_of(advisor, "climb fuzzy", "patch")[1]["grade"] == "ranked"


def test_both_splits_are_given_where_the_best_guess_has_more_bits(tmp_path):
    advisor = small(tmp_path, ATCH, ["climb"])
    (turn,) = turns_of(advisor, "batch", "match")
    assert turn["why_text"] == "Why CLIMB is better"
    assert [split["sizes"] for split in turn["splits"]] == [[4, 1], [1, 1, 1, 1, 1]]
    assert turns_of(advisor, "climb", "match")[0]["splits"] == []


@pytest.mark.parametrize(
    ("guess", "answer", "text"),
    [
        # BATCH is worth 2.6: it wins one time in five, and else CLIMB and the answer follow.
        ("batch", "batch", "Very lucky: these colours saved 1.6 guesses."),
        ("batch", "match", "Unlucky: these colours cost 0.4 guesses."),
        ("climb", "match", "No luck either way."),
    ],
)
def test_luck_is_told_in_guesses(tmp_path, guess, answer, text):
    (turn,) = turns_of(small(tmp_path, ATCH, ["climb"]), guess, answer)
    assert turn["luck_text"] == text


def test_missing_the_likely_word_is_unlucky(tmp_path):
    (turn,) = turns_of(small(tmp_path, {"batch": 9, "catch": 1}), "batch", "catch")
    assert turn["luck_text"] == "Very unlucky: these colours cost 0.9 guesses."


def test_a_gamble_that_won_is_lucky_and_not_best(tmp_path):
    graded = review(small(tmp_path, ATCH, ["climb"]), "batch:ggggg")
    assert (graded.turns[0].grade, graded.turns[0].grade_text) == ("ranked", "A gamble that won")
    assert graded.summary == "Solved in 1. Best available on 0 of 1."
    assert graded.sum_text == "You took 1. Par was 2.0, your choices cost 0.6, and luck saved 1.6."
    assert graded.share == "guesstree 1/6\nPar 2.0, choices cost 0.6, luck saved 1.6\n🟩🟩🟩🟩🟩"


def test_a_game_goes_on_being_reviewed_after_no_listed_word_fits(tmp_path):
    turns = turns_of(small(tmp_path, ATCH), "batch fuzzy admin", "admin")
    assert [(t["best"], t["grade"], t["remaining_after"]) for t in turns[1:]] == [
        (None, "ranked", 0),
        (None, "best", 1),
    ]


def test_clues_that_leave_no_word_get_a_note_naming_the_suspect(tmp_path):
    (note,) = review(small(tmp_path, ATCH, ["fuzzy"]), "fuzzy:bbbby batch:bgggg").notes
    assert "Without fuzzy:bbbby, 4 words fit" in note


def test_clues_must_agree_with_the_answer():
    with pytest.raises(NoResult, match="slate:bbbbb"):
        review(english(), "slate:bbbbb abide:ggggg")
    with pytest.raises(BadInput, match="gives slate:bbybg"):
        review(english(), "slate:bbbbb", answer="abide")


def test_a_guess_that_the_mode_forbids_is_graded_with_a_note():
    (note,) = review(english(mode="hard"), "slate:bbybg crony:bbbbb").notes
    assert "hard mode forbids CRONY: letter 5 must be E" in note


def test_a_slur_is_never_the_solvers_move():
    advisor = english()
    for slur in sorted(advisor.setup.hidden)[::8]:
        near_miss = slur[:-1] + "q"
        assert slur not in json.dumps(turns_of(advisor, f"{near_miss} fuzzy", slur))


@pytest.mark.parametrize(
    ("guesses", "outcome"),
    [("batch", "unfinished"), ("batch catch", "lost"), ("batch match", "solved")],
)
def test_a_game_is_solved_lost_or_unfinished(tmp_path, guesses, outcome):
    advisor = small(tmp_path, ATCH, max_guesses=2)
    assert review(advisor, Played([guesses], "match").clues(advisor)).outcome == outcome


def test_exact_cost_is_the_mean_guesses_lost_against_perfect_play(tmp_path):
    # CLIMB then the answer takes 2 guesses. BATCH takes 1 one time in five, and otherwise 3.
    turns = turns_of(small(tmp_path, ATCH, ["climb"]), "batch climb match", "match", exact=True)
    assert [turn["cost"] for turn in turns] == pytest.approx([0.6, 0, 0])


def test_exact_costs_come_from_proven_trees_without_a_search(tmp_path, home, monkeypatch):
    advisor = small(tmp_path, ATCH, ["climb"], config=True)

    def climb(words):
        return new_moves("climb", [(clue_for("climb", word), new_moves(word)) for word in words])

    batch = new_moves("batch", [(clue_for("batch", "match"), climb(ATCH[1:]))])
    for moves, proof in ((climb(ATCH), Proof.FULL), (batch, Proof.OPENER)):
        tree = Tree(advisor.game, moves, "optimal", {"loss_cost": 20}, proof)
        save_tree(tree, home / "trees" / f"{tree.opener}.json")
    monkeypatch.delattr("guesstree.engine.exact.Prover")
    turns = turns_of(advisor, "batch climb match", "match", exact=True)
    assert [turn["cost"] for turn in turns] == pytest.approx([0.6, 0, 0])


def test_a_guess_that_risks_the_game_costs_the_games_that_it_loses(tmp_path):
    # BATCH wins in one or in two, one time in five each, and else loses, which counts as 16.
    advisor = small(tmp_path, ATCH, ["climb"], max_guesses=2)
    assert turns_of(
        advisor,
        "batch",
        "match",
    )[0]["cost"] == pytest.approx((1 + 2 + 3 * 16) / 5 - 2)


def test_guesses_with_an_answer_and_clues_give_the_same_review():
    by_answer = json_of(guesstree("review", "FIRMA", "abide", "--answer", "abide", "--json"))
    assert by_answer == json_of(guesstree("review", "firma", "bybby", "abide:ggggg", "--json"))
    assert by_answer["turns"][0].keys() >= {
        *("guess", "pattern", "best", "grade", "better_than", "luck"),
        *("remaining_before", "remaining_after"),
    }


def test_guesses_alone_are_refused_with_the_three_ways_to_give_colours():
    assert "--answer WORD or --share FILE" in error_of(guesstree("review", "crane", "moist"))


def test_a_turkish_review_keeps_the_two_is_apart(tmp_path):
    words = write_list(tmp_path / "tr.txt", ["kırık", "kilit", "sinir", "sınır"])
    shown = guesstree("review", "KIRIK", "SİNİR", "--answer", "sinir", "--answers", words).stdout
    assert "K I R I K  bbybb" in shown
    assert "S İ N İ R  ggggg" in shown


@pytest.mark.parametrize("length", [5, 6])
def test_the_stored_openings_are_those_of_the_lists(tmp_path, length):
    assert build("openings", "--out", tmp_path, "--length", length).returncode == 0
    for name in (f"answers-{length}.json", f"likely-{length}.json"):
        assert (tmp_path / name).read_bytes() == (ARTIFACTS / "openings" / name).read_bytes()


def test_a_stored_opening_serves_any_mode_and_words_in_reserve_or_in_no_list():
    pool = Pool.of(english(answers="likely", mode="hard").position()).knowing(["firma"])
    words = pool.lexicon.find(["slate", "aalii", "firma"])
    assert openings.opening_bits(pool, words) == pytest.approx(measure(pool, words, ["bits"])[0])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"bits":[', '"bits":[1'),
        ('"lists":"', '"lists":"0'),
        ('"version":1', '"version":2'),
        ("]}", ""),
    ],
)
def test_a_damaged_or_stale_opening_is_passed_over(tmp_path, monkeypatch, request, old, new):
    path = shutil.copytree(openings.FOLDER, tmp_path / "openings") / "answers-5.json"
    path.write_text(path.read_text().replace(old, new))
    monkeypatch.setattr(openings, "FOLDER", path.parent)
    openings._stored.cache_clear()
    request.addfinalizer(openings._stored.cache_clear)
    pool = Pool.of(english().position())
    assert openings.opening_bits(pool, pool.playable) is None


def test_beside_an_answer_a_word_that_looks_like_colours_is_a_guess():
    clues = Played(["me", "by"], "by").clues(advisor_of(["by", "my", "be", "me", "ox"]))
    assert list(map(str, clues)) == ["me:bb", "by:gg"]
