"""A review says little, and what it says agrees with its figures."""

import os
import re

import pytest

from exhaustive import colours
from guesstree.reading.played import Played
from guesstree.reviewing.review import review
from support import advisor_of, guesstree, json_of

ATCH = ["batch", "catch", "hatch", "latch", "match"]
VERDICTS = r"(?i)best available|better than \d+%|wasted turn|a \w+ guess|gamble|already lost"


def turns_of(advisor, guesses, answer):
    return review(advisor, Played([guesses], answer).clues(advisor), answer=answer).turns


@pytest.mark.parametrize(
    "game",
    [
        "raise power mower lower tower cover fuzzy --answer joker --opener raise",
        "trace lions guano --answer guano",
    ],
)
def test_a_turn_has_one_verdict_its_cost_and_the_best_word_in_two_lines_at_most(game):
    job, narrow = ["review", *game.split(), "--answers", "answers"], os.environ | {"COLUMNS": "80"}
    brief, details = (guesstree(*job, *more, env=narrow).stdout for more in ([], ["--details"]))
    fields = json_of(guesstree(*job, "--json"))
    assert fields == json_of(guesstree(*job, "--json", "--details"))
    _, *shown = re.split(r"^(?=(?:[A-Z] ){5})", brief.partition("\n\n")[0], flags=re.MULTILINE)
    for text, turn in zip(shown, fields["turns"], strict=True):
        assert len(text.splitlines()) <= 2
        assert len(re.findall(VERDICTS, text)) == 1
        is_costly = turn["grade"] != "best"
        assert ("It cost" in text) == is_costly
        assert not is_costly or f"{turn['best'].upper()} was best." in text
        assert ("uck" in text) <= (abs(turn["luck_guesses"]) >= 0.25)
        for said in filter(None, map(turn.get, ("grade_text", "reason", "facts_text"))):
            assert said in " ".join(details.split())


@pytest.mark.parametrize(("answer", "ending"), [("catch", "won"), ("match", "missed")])
def test_a_last_guess_is_told_as_a_chance(answer, ending):
    *_, last = turns_of(advisor_of(ATCH, max_guesses=2), "batch catch", answer)
    assert last.brief_text == f"You had a 1 in 4 chance, and {ending}."


def test_a_reason_counts_the_groups_of_the_likely_words():
    advisor, told = advisor_of("likely"), 0
    for guess in ("glory", "floor", "whorl", "fuzzy"):
        *_, turn = turns_of(advisor, f"trace sound {guess}", "vigor")
        likely = advisor.position("trace:bybbb sound:bybbb").likely
        if said := re.search(r"likely words into (\d+) groups, not (\d+)", turn.reason):
            groups = [len({colours(g, word) for word in likely}) for g in (turn.best, guess)]
            assert list(map(int, said.groups())) == groups
            told += 1
    assert told


def test_a_reason_does_not_multiply_groups_by_the_boards():
    (turn,) = turns_of(
        advisor_of(ATCH, ["climb", "fuzzy", "blurb"], boards=2), "blurb", "hatch,match"
    )
    assert "groups, not" not in turn.reason


def test_a_clue_that_the_adversary_would_not_give_is_still_reviewed():
    graded = review(advisor_of(ATCH, adversary=True), "batch:bgggg hatch:gbbbb")
    assert [turn.luck_guesses for turn in graded.turns] == [0, None]
