import re
import shlex

import pytest

from guesstree.errors import NoResult
from guesstree.play.session import Session
from guesstree.rules.clues import clue_for
from support import advisor_of, guesstree, json_of, write_list
from terminal import at_terminal, reply_to, status_of

ATCH = ["batch", "catch", "hatch", "latch", "match"]


@pytest.fixture
def atch(tmp_path):
    """Options for a game where CLIMB tells the five answers apart."""
    answers = write_list(tmp_path / "answers.txt", ATCH)
    return ["--answers", answers, "--guesses", write_list(tmp_path / "g.txt", ["climb", "patch"])]


def played(*arguments, lines=()):
    result = guesstree("play", *arguments, input="".join(f"{line}\n" for line in lines))
    assert result.returncode == 0, result.stderr
    return result


def moves_in(shown):
    return re.findall(r"Guess \d+: play (\w+)", shown)


def test_a_game_at_a_terminal_survives_mistakes_and_undoing(atch):
    terminal = at_terminal("play", *atch)
    assert moves_in(terminal.before) == ["CLIMB"]
    assert "4 colours for 5 letters" in reply_to(terminal, "ybbb")
    assert "impossible" in reply_to(terminal, "slate ggggy")
    assert "no word fits" in reply_to(terminal, "ggbbb")
    assert "nothing to undo" in reply_to(terminal, "undo")
    assert "4 words left" in reply_to(terminal, "batch bgggg")
    assert set(re.findall(r"\w+", reply_to(terminal, "list"))) >= set(ATCH[1:])
    assert "5 words left" in reply_to(terminal, "undo")
    assert moves_in(reply_to(terminal, "ybbyb")) == ["MATCH"]
    assert "Solved in 2" in reply_to(terminal, "ggggg")
    assert status_of(terminal) == 0


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_ctrl_c_and_ctrl_d_end_it_cleanly(atch, key, status):
    terminal = at_terminal("play", *atch)
    terminal.sendcontrol(key)
    assert status_of(terminal) == status


def test_high_contrast_tiles_have_other_colours(atch):
    def backgrounds(*flags):
        terminal = at_terminal("play", *atch, *flags, "batch:bgggg", colour=True)
        found = set(re.findall(r"48;5;\d+", terminal.before))
        terminal.close()
        return found

    assert len(backgrounds() ^ backgrounds("--high-contrast")) == 2


def test_a_turn_fits_sixty_columns():
    terminal = at_terminal("play", "--length", 6, columns=60)
    shown = terminal.before + reply_to(terminal, "qwerty bbbbbb")
    terminal.close()
    assert max(map(len, re.sub(r"\x1b\[[?\d;]*\w", "", shown).splitlines())) <= 60


@pytest.mark.long
@pytest.mark.parametrize("flags", [[], ["--mode", "hard"], ["--strategy", "entropy"]], ids=str)
def test_a_long_game_fits_eighty_columns_with_a_line_for_each_choice(flags):
    guesses = ["adieu", "sight", "fight", "might", "tight", "night"]
    lines = [line for guess in guesses for line in ("list", str(clue_for(guess, "night")))]
    shown = played(*flags, lines=lines).stdout
    assert max(map(len, shown.splitlines())) <= 80
    choices = [line for line in shown.splitlines() if "Narrows it" in line or "Possible a" in line]
    assert len(choices) > 20
    assert all(re.match("[A-Z]{5} ", line) for line in choices)
    command = shown[shown.rindex("guesstree review") :].replace("\\\n", "")
    assert json_of(guesstree(*shlex.split(command)[1:], "--json"))["solved"]


@pytest.mark.parametrize(
    "game", ["adieu:bbbgb --mode hard", "stare:bbbyy --mode hard", "fuzzy:bbbbb", "raise:ybbby"]
)
def test_the_alternatives_are_sorted_by_the_column_that_is_shown(game):
    table = played(*game.split()).stdout.partition("guesses")[2]
    _, *others = map(float, re.findall(r"^[A-Z]{5} +~?([\d.]+) ", table, re.MULTILINE))
    assert len(others) > 2
    assert others == sorted(others)


def test_colours_may_be_typed_in_any_form_through_a_pipe(atch):
    forms = ["YBBYB", "1 0 0 1 0", "y b b y b", "🟨⬛⬛🟨⬛", "climb:y..y.", "CLIMB = y--y-"]
    result = played(*atch, lines=[line for form in forms for line in (form, "", "undo")])
    assert moves_in(result.stdout).count("MATCH") == len(forms)
    assert result.stderr == ""
    assert "\x1b" not in result.stdout


def test_a_word_that_is_also_a_command_is_a_clue_when_it_has_colours():
    assert "S T R I K E  bbbbbb" in played("--length", 6, lines=["strike bbbbbb"]).stdout


def test_a_word_in_no_list_is_taken_and_pointed_out():
    assert "F I R M A  bybby\nFIRMA is in none of the lists." in played("firma:bybby").stdout


def test_a_struck_word_is_neither_suggested_nor_left(atch):
    shown = played(*atch, lines=["ybbbb", "undo", "strike", "strike hatch"]).stdout
    last = shown.split("Struck out: climb, hatch.")[1].lower()
    assert "4 words left" in last
    assert "climb" not in last
    assert "hatch" not in last


def test_striking_the_last_answer_widens_and_striking_every_word_is_refused(atch):
    session = Session(advisor := advisor_of(*atch[1::2]), advisor.game.clues("climb:ybbbb"))
    session.strike("hatch")
    assert session.now.position.candidates == ("patch",)
    with pytest.raises(NoResult, match="only refused words fit"):
        session.strike("patch")
    session.undo()
    assert session.now.position.candidates == ("hatch",)


@pytest.mark.parametrize("answer", ["abide", "emoji", "guano", "balsa"])
def test_the_suggestions_are_the_moves_of_next(answer):
    advisor = advisor_of()
    session = Session(advisor)
    for guess in advisor.solve(answer).guesses:
        assert session.now.suggestions[0].word == guess
        session.play(clue_for(guess, answer))
    assert session.now.position.solved


def test_striking_a_candidate_on_a_tree_still_finds_the_answer():
    session = Session(advisor_of())
    session.play(clue_for(session.now.suggestions[0].word, "abide"))
    session.strike(next(word for word in session.now.position.candidates if word != "abide"))
    while not session.now.position.solved:
        session.play(clue_for(session.now.suggestions[0].word, "abide"))
    assert len(session.now.position.clues) <= 6


def test_widening_is_announced(atch):
    assert "widened to the guess list" in played(*atch, lines=["hatch bgggg", "ybbbb"]).stdout


@pytest.mark.parametrize("command", ["next", "rank", "explain crane", "play", "solve billy"])
def test_every_players_command_starts_on_likely(command):
    shown = guesstree(*command.split(), input="").stdout
    assert shown == guesstree(*command.split(), "--answers", "likely", input="").stdout
    assert "likely words" in shown
    assert "obscure" in shown


def test_a_solved_game_ends_with_the_command_that_reviews_it():
    assert played("slate:bbybg", "abide:ggggg").stdout.endswith(
        "guesstree review slate:bbybg abide:ggggg --answers likely\n"
    )


def test_with_json_the_game_is_played_on_standard_error(atch):
    result = played(*atch, "--json", lines=["climb ybbyb"])
    assert moves_in(result.stderr) == ["CLIMB", "MATCH"]
    assert json_of(result) == {
        "guesses": ["climb"],
        "patterns": ["ybbyb"],
        "guess": "match",
        "remaining": 1,
        "widened": False,
        "solved": False,
    }


def test_the_review_on_offer_ignores_saved_defaults_if_the_game_did(atch):
    shown = played(*atch, "--no-config", lines=["match ggggg"]).stdout
    assert shown.endswith(" --no-config\n")
