"""The day of a game, and when two games are one, in the terminal and in the page's route."""

import datetime
import json

import pytest

from guesstree.history.file import History
from guesstree.history.lines import lines_in
from histories import kept_game, write_history
from support import error_of, guesstree, json_of, write_list

MONDAY, TUESDAY, DAY_IN_MS = "2026-03-09", "2026-03-10", 86_400_000
LOSS = "crane moist fuzzy plumb chord lemon"


def game(guesses, date=MONDAY, answer=None, **fields):
    return kept_game(guesses, answer or guesses.split()[-1], date, **fields)


def assumed(guesses, date=MONDAY, **fields):
    return game(guesses, date, date_assumed=True, **fields)


def without_answer(line):
    return line | {"answer": None}


WON, MENDED, LOST = "crane hoist depth", "crane moist depth", game(LOSS, answer="night")
BOTH = "both stay"
#: What is kept first and second, and the date and the guesses of the one game that is left.
CASES = {
    "kept twice": (game(WON), game(WON), (MONDAY, WON)),
    "kept again the next day": (assumed(WON), assumed(WON, TUESDAY), (MONDAY, WON)),
    "dated, and kept again": (game(WON), assumed(WON, TUESDAY), (MONDAY, WON)),
    "kept again with its date": (assumed(WON, TUESDAY), game(WON), (MONDAY, WON)),
    "played alike on two days": (game(WON), game(WON, TUESDAY), BOTH),
    "played alike after it was kept": (assumed(WON), game(WON, TUESDAY), BOTH),
    "a word mended": (game(WON), game(MENDED), (MONDAY, MENDED)),
    "a word mended, with no date": (game(WON), assumed(MENDED, TUESDAY), (MONDAY, MENDED)),
    "an answer that came again": (game(WON), assumed(MENDED, TUESDAY, kept_at=DAY_IN_MS), BOTH),
    "the answer added": (without_answer(LOST), LOST, (MONDAY, LOSS)),
    "the answer left out": (LOST, without_answer(LOST), (MONDAY, LOSS)),
    "one opening, two answers": (game("crane moist light"), game("crane moist night"), BOTH),
    "one answer, two ways": (game(WON), game("slate plumb depth"), BOTH),
    "practice and a real game": (game(WON, practice=True), game(WON), BOTH),
}


def line_of(fields):
    return lines_in(json.dumps(fields).encode())[1]


@pytest.mark.parametrize(("first", "second", "left"), CASES.values(), ids=CASES)
def test_a_game_kept_again_replaces_itself_and_no_other(first, second, left):
    first, second = first | {"id": "first"}, second | {"id": "second"}
    history = History([line_of(first)])
    kept = history.keep(line_of(second), may_mend=True)
    if left == BOTH:
        assert {own.id for own in history.games} == {"first", "second"}
        assert kept.is_new
        return
    (only,) = history.games
    assert (only.id, only.date, " ".join(only.guesses)) == ("first", *left)
    assert only.answer == (first["answer"] or second["answer"])
    is_changed = any(getattr(only, name) != first[name] for name in ("date", "guesses", "answer"))
    told = f"replaces the game of {first['date']}: {' '.join(first['guesses']).upper()}"
    assert (told in kept.text) == is_changed


def test_a_game_that_was_played_here_or_imported_mends_no_other():
    history = History([line_of(game(WON))])
    history.keep(line_of(game(MENDED)))
    history.add([line_of(game("crane joist depth"))])
    assert len(history.games) == 3


@pytest.fixture
def keep(tmp_path):
    answers = write_list(tmp_path / "answers.txt", ["abide", "depth", "crane", "hoist", "moist"])

    def keep(*arguments, **more):
        return guesstree("review", *arguments, "--answers", answers, "--keep", **more)

    return keep


def kept_games():
    games = json_of(guesstree("history", "--json"))["games"]
    return [(own["date"], " ".join(own["guesses"])) for own in games]


def test_a_game_is_kept_under_its_day_and_a_mended_word_replaces_it_aloud(keep, home):
    keep("abide:ggggg")
    keep(*WON.split(), "--answer", "depth", "--date", MONDAY)
    told = keep(*MENDED.split(), "--answer", "depth").stderr
    assert f"replaces the game of {MONDAY}: CRANE HOIST DEPTH" in " ".join(told.split())
    assert kept_games() == [(MONDAY, MENDED), (datetime.date.today().isoformat(), "abide")]
    assert (home / "history.jsonl").read_text().count('"accepted"') == 1  # the lists that both have


@pytest.mark.parametrize(
    ("heading", "days"),
    [("Wordle 0", 0), ("Wordle 1,234", 1234), ("Wordle 1.234", 1234), ("Wordle 1\u202f234", 1234)],
)
def test_the_number_over_the_games_own_grid_gives_its_day(heading, days, keep):
    chat = f"Wordle 700 1/6\n\n🟩🟩🟩🟩🟩\n\n{heading} 2/6\n\n⬛⬛🟨⬛🟩\n🟩🟩🟩🟩🟩\n"
    keep("crane", "abide", "--share", "-", input=chat)
    day = datetime.date(2021, 6, 19) + datetime.timedelta(days)
    assert kept_games() == [(day.isoformat(), "crane abide")]


@pytest.mark.parametrize("heading", ["Wordle (ES) #620", "Wordle 9,999", "Lewdle 620"])
def test_the_number_of_another_puzzle_gives_no_day(heading, keep):
    keep("abide", "--share", "-", input=f"{heading} 1/6\n\n🟩🟩🟩🟩🟩\n")
    assert kept_games() == [(datetime.date.today().isoformat(), "abide")]


def test_a_date_is_mended_later_and_a_wrong_one_changes_nothing(keep, home):
    games = [game(WON, id="a"), game(WON, TUESDAY, id="b"), game("abide", "2026-03-11", id="c")]
    write_history(home / "history.jsonl", games)
    for given in ("c=10/03/2026", "c=2026-02-30", "c=2999-01-01", "x=2026-01-01", "2026-01-01"):
        error_of(guesstree("history", "--date", f"a={TUESDAY}", "--date", given))
    assert "not a date" in error_of(keep("abide:ggggg", "--date", "yesterday"))
    assert "Add --keep" in error_of(guesstree("review", "abide:ggggg", "--date", MONDAY))
    told = guesstree("history", "--date", "c=2026-03-01", "--date", f"a={TUESDAY}").stdout
    assert "the two are now one" in told
    assert kept_games() == [("2026-03-01", "abide"), (TUESDAY, WON)]
