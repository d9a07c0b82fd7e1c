import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesstree.errors import BadInput
from guesstree.play.grids import is_hard_mode
from guesstree.play.played import Played
from guesstree.play.share import clues_from_share, share_grid
from support import advisor_of, error_of, guesstree, json_of

ADVISOR = advisor_of()
GUESSES = ["slate", "speed", "abide"]
CLUES = ADVISOR.game.clues("slate:bbybg speed:bbyby abide:ggggg")
ROWS = "⬛⬛🟨⬛🟩\n⬛⬛🟨⬛🟨\n🟩🟩🟩🟩🟩"
TEXT = f"Wordle 620 3/6\n\n{ROWS}\n"


def respelled(grey, yellow, green):
    return TEXT.translate({ord("⬛"): grey, ord("🟨"): yellow, ord("🟩"): green})


FORMS = {
    "dark": TEXT,
    "light": respelled("⬜", "🟨", "🟩"),
    "high contrast": respelled("⬛", "🟦", "🟧"),
    "Slack": respelled(":black_large_square:", ":large_yellow_square:", ":large_green_square:"),
    "Discord": respelled(":white_large_square: ", ":yellow_square: ", ":green_square: "),
    "chat, high contrast": respelled(":black_square:", ":large_blue_square:", ":orange_square:"),
    "variation selectors": respelled("⬛\ufe0f", "🟨", "🟩\u200b"),
    "smaller squares": respelled("◼\ufe0f", "🟨", "🟩"),
    "Sutom": respelled("🟦", "🟡", "🟥"),
    "Nerdle": respelled("⬛", "🟪", "🟩"),
    "fruit": respelled("🥚", "🍊", "🍏"),
    "blue for grey": respelled("🟦", "🟧", "🟩"),
    "hearts amid laughter": respelled("🖤", "💛", "💚") + "Bo: 😂😂😂😂😂",
    "no header": ROWS,
    "CRLF": TEXT.replace("\n", "\r\n"),
    "double spaced": TEXT.replace("\n", "\n\n"),
    "one line": TEXT.replace("\n", " "),
    "quoted": "> " + TEXT.replace("\n", "\n> "),
    "counts": "⬛⬛🟨⬛🟩 61\n⬛⬛🟨⬛🟨 (2 words left)\n🟩🟩🟩🟩🟩 1",
    "words first": "SLATE ⬛⬛🟨⬛🟩\nSPEED ⬛⬛🟨⬛🟨\nABIDE 🟩🟩🟩🟩🟩",
    "chat": f"[12/6, 08:15] Ann: so much 🟨 today\n{TEXT}Bo: wow 🟩🟩🟩🟩🟩\n🟩🟩",
    "a friend's game too": f"Wordle 620 2/6\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩\n{TEXT}",
    "pasted twice": TEXT + TEXT,
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_share_text_gives_the_same_clues(form):
    assert clues_from_share(ADVISOR, GUESSES, FORMS[form]) == CLUES


def test_orange_is_green_and_blue_is_yellow():
    assert clues_from_share(ADVISOR, ["crane"], "🟦⬛🟧⬛🟧", "place")[0].spelled == "ybgbg"


@pytest.mark.parametrize("number", ["1,010", "1.010", "1 010", "1\u202f010", "1’010"])
def test_a_lost_game_is_read_whatever_the_thousands_separator(number):
    text = f"Wordle {number} X/6*\n\n" + "⬛🟩🟩🟩🟩\n" * 6
    guesses = ["batch", "hatch", "latch", "match", "patch", "natch"]
    assert [clue.spelled for clue in clues_from_share(ADVISOR, guesses, text)] == ["bgggg"] * 6
    assert is_hard_mode(text)


@pytest.mark.parametrize(
    ("header", "hard"),
    [
        ("Wordle 620 5/6*", True),
        ("Wordle 620 5/6\\*", True),
        ("Wordle 620 5/6", False),
        ("Wordle 620 *5/6", True),
        ("*5/6* for Wordle 620", False),
        ("*Wordle 620 5/6*", False),
        ("**Wordle 620 5/6***", True),
        ("* Wordle 620 5/6*", True),
    ],
)
def test_the_star_is_hard_mode_unless_it_ends_bold_type(header, hard):
    assert is_hard_mode(f"{header}\n{ROWS}") == hard


@pytest.mark.parametrize(
    ("guesses", "text", "answer", "message"),
    [
        ("slate crony abide", TEXT, None, "row 2 .* CRONY against ABIDE is bbbbb"),
        ("slate speed abide", TEXT, "aside", "won by ABIDE, but the answer given is ASIDE"),
        ("slate speed", TEXT, None, "row 3 of the share text has no guess"),
        ("slate speed abide abide", TEXT, None, "no row 4, for ABIDE"),
        ("slate speed abide", TEXT.replace("⬛🟨\n", "⬛\n"), None, "row 2 .* 4 colours"),
        ("slate speed abide", TEXT.replace("⬛🟨\n", "⬛🟥\n"), None, "row 2 "),
        ("slate", "🟩🟩🟩🟩🟨", None, "row 1 .* impossible"),
        ("slate stale", "⬛⬛⬛⬛⬛\n🟩⬛⬛⬛⬛", None, "row 2 "),
        ("slate", "🥚🥚🍊🥚🍏", None, "can be read as .* Give the answer"),
        ("slate crony abide", respelled("🥚", "🍊", "🍏"), None, "no reading of 🥚 🍊 🍏"),
        ("slate speed abidx", TEXT.replace("⬛🟩", "🟩🟩"), None, "ABIDX is in none of the lists"),
        ("slate", "Wordle 620 3/6", None, "no rows of squares"),
        ("slate", "Ann ⬛⬛⬛⬛⬛\nBo 🟩⬛⬛⬛⬛", None, "2 grids"),
    ],
)
def test_a_disagreement_names_its_row(guesses, text, answer, message):
    with pytest.raises(BadInput, match=message):
        clues_from_share(ADVISOR, guesses.split(), text, answer)


@pytest.mark.parametrize("row", ["⬜⬜⬜🟩", "🟩⬜⬜⬜"])
def test_rows_from_the_right_are_read_in_the_direction_that_the_guesses_fit(row):
    hebrew, text = advisor_of(["שלום", "ספרם"]), f"{row}\n🟩🟩🟩🟩"
    assert clues_from_share(hebrew, ["ספרם", "שלום"], text)[0].spelled == "bbbg"


def test_our_own_grid_has_a_score_a_star_and_no_letters():
    hard = advisor_of(mode="hard", max_guesses=2)
    assert share_grid(ADVISOR.game, CLUES) == f"guesstree 3/6\n{ROWS}"
    assert share_grid(ADVISOR.game, CLUES[:1]) == "guesstree ?/6\n⬛⬛🟨⬛🟩"
    assert share_grid(hard.game, CLUES[:2], True) == "guesstree X/2*\n⬛⬛🟦⬛🟧\n⬛⬛🟦⬛🟦"


CHAT = st.text(st.characters(max_codepoint=0x2000), max_size=40)
GAMES = st.lists(st.sampled_from(ADVISOR.game.answers), min_size=1, max_size=7, unique=True)


@given(GAMES, st.booleans(), st.booleans(), CHAT, CHAT)
def test_any_game_comes_back_from_its_grid_amid_any_chat(words, won, high_contrast, before, after):
    answer, guesses = words[-1], words if won else words[:-1] or words
    clues = Played(guesses, answer).clues(ADVISOR)
    text = f"{before}\n{share_grid(ADVISOR.game, clues, high_contrast)}\n{after}"
    assert clues_from_share(ADVISOR, guesses, text, answer) == clues


PIECES = [
    "🟩",
    "🟨",
    "⬛",
    "🟩" * 5,
    "⬛" * 5,
    "\n",
    " ",
    ":",
    ":green_square:",
    ":whİte_square:",
    "a",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.integers(0, 3))
def test_any_text_gives_a_clue_for_each_guess_or_a_message(text, count):
    is_hard_mode(text)
    with suppress(BadInput):
        clues = clues_from_share(ADVISOR, GUESSES[:count], text)
        assert [clue.guess for clue in clues] == GUESSES[:count]


def test_a_share_text_is_read_from_a_windows_file_or_standard_input(tmp_path):
    (tmp_path / "share.txt").write_text(TEXT, encoding="utf-16", newline="\r\n")
    saved = json_of(guesstree("review", *GUESSES, "--share", tmp_path / "share.txt", "--json"))
    assert saved == json_of(guesstree("review", *GUESSES, "--share", "-", "--json", input=TEXT))
    assert [turn["pattern"] for turn in saved["turns"]] == ["bbybg", "bbyby", "ggggg"]


def test_a_starred_game_is_graded_in_hard_mode():
    text = "Wordle 620 2/6*\n⬛⬛🟨⬛🟩\n🟩🟩🟩🟩🟩"
    shared = guesstree("review", "slate", "abide", "--share", "-", "--json", input=text)
    typed = guesstree("review", "slate", "abide", "--answer", "abide", "--mode", "hard", "--json")
    assert json_of(shared) == json_of(typed)


def test_the_command_names_the_row_in_one_line():
    result = guesstree("review", "slate", "crony", "abide", "--share", "-", input=TEXT)
    assert re.search(r"row 2\b", error_of(result))
