import hashlib

import pytest
from starlette.testclient import TestClient

from guesstree.errors import BadInput
from guesstree.play.practice import Host, hint, known_letters
from guesstree.rules.clues import parse_clues
from guesstree.rules.equations import reorderings
from guesstree.web.app import create_app
from guesstree.web.catalogue import Catalogue
from support import advisor_of, guesstree, json_of, write_list
from terminal import at_terminal, reply_to, status_of


@pytest.fixture
def abide(tmp_path):
    """Options under which the hidden word is ABIDE, and any English guess is allowed."""
    return ["--answers", write_list(tmp_path / "one.txt", ["abide"]), "--guesses", "guesses"]


def hidden_word(advisor, seed):
    return Host(advisor, seed).answers()[0]


def check_guess(advisor, clues, typed):
    return Host(advisor, 1).play(clues, [typed])[-1].guess


def test_a_seed_picks_its_word_by_sha256_so_on_any_python(tmp_path):
    words = ["batch", "catch", "hatch", "latch", "match"]
    advisor = advisor_of(write_list(tmp_path / "words.txt", words))
    for seed in (0, 1, -7, 10**30):
        draw = int(hashlib.sha256(f"practice {seed}".encode()).hexdigest(), 16)
        assert hidden_word(advisor, seed) == words[draw % 5]


def test_the_hidden_word_is_never_obscure_or_excluded(tmp_path):
    common = advisor_of().game.answers
    used = write_list(tmp_path / "used.txt", common)
    advisor = advisor_of(answers="likely", exclude=used)
    drawn = {hidden_word(advisor, seed) for seed in range(100)}
    assert len(drawn) > 50
    assert drawn.isdisjoint(common)
    assert not any(word.endswith("ks") or word in advisor.game.reserve for word in drawn)


@pytest.mark.parametrize(
    ("mode", "clues", "word", "reason"),
    [
        ("normal", "", "firma", "FIRMA is not in the word list"),
        ("normal", "", "cat", "3 letters"),
        ("normal", "abide:ggggg", "slate", "the game is over"),
        ("hard", "cecum:gbybb", "candy", "must contain C 2 times"),
        ("strict", "tarse:bgbby", "cable", "does not fit tarse:bgbby"),
    ],
)
def test_a_refused_word_gets_its_reason(mode, clues, word, reason):
    with pytest.raises(BadInput, match=reason):
        check_guess(advisor_of(mode=mode), parse_clues([clues]), word)


def test_any_accepted_word_may_be_typed():
    assert check_guess(advisor_of(), (), " AALII ") == "aalii"


def test_in_hard_mode_a_yellow_may_stay_where_it_was():
    assert check_guess(advisor_of(mode="hard"), parse_clues(["tarse:bgbby"]), "cable") == "cable"


def test_a_letter_is_known_by_the_best_colour_that_it_has_shown():
    assert known_letters(parse_clues(["slate:bbybg speed:bbyby"])) == {
        **dict.fromkeys("sltp", "b"),
        **{"a": "y", "d": "y", "e": "g"},
    }


def test_a_hint_gives_a_letter_and_then_the_move(tmp_path):
    advisor = advisor_of(write_list(tmp_path / "words.txt", ["batch", "match"]))
    first, second = (hint(advisor, "batch:bgggg", level).as_json() for level in (1, 2))
    assert first == {"hint": "1 word fits. Try a word with M.", "letter": "m", "count": 1}
    assert second == first | {"hint": "1 word fits. The solver would play MATCH."}


def test_a_game_at_a_terminal_ends_with_its_review_and_grid(abide):
    terminal = at_terminal("practice", *abide, "--mode", "hard")
    board = reply_to(terminal, "slate")
    assert "In place     _ _ _ _ E" in board
    assert "Ruled out    L S T" in board
    assert "not in the word list" in reply_to(terminal, "qqqqq")
    assert "letter 5 must be E" in reply_to(terminal, "crony")
    assert "Try a word with B" in reply_to(terminal, "/hint")
    ending = reply_to(terminal, "ABIDE")
    assert "A wasted turn" in ending
    score, result, *grid = ending.strip().splitlines()[-4:]
    assert (score, result[:3], grid) == ("guesstree 2/6*", "Par", ["⬛⬛🟨⬛🟩", "🟩🟩🟩🟩🟩"])
    assert status_of(terminal) == 0


def test_ctrl_d_gives_up_and_shows_the_answer(abide):
    terminal = at_terminal("practice", *abide)
    terminal.sendeof()
    assert status_of(terminal) == 0
    assert "The answer was ABIDE." in terminal.before


def test_ctrl_c_stops_at_once(abide):
    terminal = at_terminal("practice", *abide)
    terminal.sendintr()
    assert status_of(terminal) == 130


def test_a_game_through_a_pipe_is_lost_at_the_limit(abide):
    result = guesstree("practice", *abide, "--max-guesses", 2, input="slate\ncrony\nabide\n")
    assert result.returncode == 0
    assert "Lost after 2." in result.stdout
    assert "guesstree X/2" in result.stdout


def test_a_seed_gives_the_same_six_letter_word_again():
    word = hidden_word(advisor_of("likely", length=6), 7)
    assert "Solved in 1." in guesstree("practice", "--seed", 7, "--length", 6, input=word).stdout


def test_in_a_four_letter_game_hint_is_a_guess(tmp_path):
    words = write_list(tmp_path / "words.txt", ["hint"])
    assert "Solved in 1." in guesstree("practice", "--answers", words, input="hint\n").stdout


@pytest.mark.parametrize(
    ("typed", "patterns"), [("speed\n/hint\nabide\n", ["bbyby", "ggggg"]), ("/quit\n", [])]
)
def test_with_json_standard_output_has_the_review_alone(abide, typed, patterns):
    game = json_of(guesstree("practice", *abide, "--seed", 7, "--json", input=typed))
    assert [turn["pattern"] for turn in game["turns"]] == patterns
    assert (game["answer"], game["seed"], game["solved"]) == ("abide", 7, bool(patterns))


def reordered_game():
    """Return a seed for the built-in equations, and another order of the one that it hides."""
    advisor = advisor_of("equations")
    orders = ((seed, reorderings(hidden_word(advisor, seed))) for seed in range(100))
    return next((seed, others[0]) for seed, (_, *others) in orders if others)


def test_a_reordered_equation_wins_at_the_terminal():
    seed, guess = reordered_game()
    game = ["--answers", "equations", "--seed", seed, "--json"]
    result = json_of(guesstree("practice", *game, input=f"48-32=16\n{guess}\n"))
    assert (result["outcome"], result["turns"][-1]["guess"]) == ("solved", guess)


def test_a_reordered_equation_wins_in_the_service():
    seed, guess = reordered_game()
    client = TestClient(create_app(Catalogue({})), base_url="http://localhost")
    fields = {"answers": "equations", "seed": seed, "guess": guess}
    state = client.get("/api/v1/practice", params=fields).json()
    assert (state["solved"], state["clues"]) == (True, [f"{guess}:gggggggg"])
