import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.testclient import TestClient

from guesstree.errors import BadInput
from guesstree.play.advisors import advisor_for
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.reading.played import Played
from guesstree.reading.share import clues_from_share
from guesstree.reviewing.review import review
from guesstree.reviewing.share_grid import share_grid
from guesstree.rules.equations import reorderings
from guesstree.web.app import create_app
from guesstree.web.catalogue import Catalogue
from support import advisor_of, error_of, guesstree, json_of

ADVISOR = advisor_of("answers")
GUESSES = ["slate", "speed", "abide"]
CLUES = ADVISOR.game.clues("slate:bbybg speed:bbyby abide:ggggg")
ROWS = "⬛⬛🟨⬛🟩\n⬛⬛🟨⬛🟨\n🟩🟩🟩🟩🟩"
TEXT = f"Wordle 620 3/6\n\n{ROWS}\n"


def mode_of(text, guesses=GUESSES):
    return Played(guesses, share=text).options(Options("answers")).mode or "normal"


def read(guesses, text=None, answer=None, answers="answers", **options):
    """Return the game and the clues, as the command and the service find them."""
    played = Played(guesses.split(), answer, text)
    advisor = advisor_for(set_up(played.options(Options(answers, **options)), played.guesses))
    return advisor.game, " ".join(map(str, played.clues(advisor)))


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
    "our own, with its par": f"guesstree 3/6\nPar 3.5, choices +0.9, luck -0.6\n{ROWS}",
    "a message for each row": "Ann: " + ROWS.replace("\n", "\nAnn: "),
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
    assert mode_of(text, guesses) == "hard"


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
        ("[12/6, 08:15] Ann: Wordle 620 5/6*", True),
        ("guesstree 3/6*\nPar 3.5, choices +0.9, luck +0.6", True),
    ],
)
def test_the_star_is_hard_mode_unless_it_ends_bold_type(header, hard):
    assert mode_of(f"{header}\n{ROWS}") == ("hard" if hard else "normal")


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
    "3/6*",
    "1️⃣",
    "2️⃣",
    "🟥",
    "SLATE",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.integers(0, 3))
def test_any_text_gives_a_clue_for_each_guess_or_a_message(text, count):
    with suppress(BadInput):
        mode_of(text, GUESSES[:count])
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


@pytest.mark.parametrize(("heading", "mode"), [("Wordle 620 2/6\n", "normal"), ("", "hard")])
def test_a_score_with_no_star_overrules_a_saved_hard_mode(heading, mode):
    assert guesstree("defaults", "--mode", "hard").returncode == 0
    text = f"{heading}⬛⬛🟨⬛🟩\n🟩🟩🟩🟩🟩"
    job = "review", "slate", "abide", "--share", "-", "--answers", "answers", "--json"
    shared = json_of(guesstree(*job, input=text))
    assert (shared["mode"], "*" in shared["share"]) == (mode, mode == "hard")


def test_the_command_names_the_row_in_one_line():
    result = guesstree("review", "slate", "crony", "abide", "--share", "-", input=TEXT)
    assert re.search(r"row 2\b", error_of(result))


WON = "slate:bbybg speed:bbyby abide:ggggg"
FRIENDS = "Wordle 620 2/6{}\n\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩\n"
DORDLE = """Daily Dordle 0007 2&3/7
⬜⬜🟨⬜🟩 ⬜⬜🟩⬜🟩
🟩🟩🟩🟩🟩 🟨⬜⬜⬜🟩
⬛⬛⬛⬛⬛ 🟩🟩🟩🟩🟩
"""
ON_TWO = "slate:bbybg/bbgbg abide:ggggg/ybbbg crane:/ggggg"
QUORDLE = "Daily Quordle 7\n3️⃣2️⃣\n5️⃣4️⃣\n"
FIVE = "slate abide crane moist lunch"
#: The ways in which a chat may keep or lose the line breaks.
BREAKS = ["\n", "\r\n", "\n\n", "\n> ", " "]


def clues_for(guesses, answer):
    return read(guesses, answer=answer)[1]


def grids_for(guesses, answer):
    game, clues = read(guesses, answer=answer)
    text = share_grid(game, advisor_of("answers", boards=game.boards).clues(clues))
    return text[re.search("[⬛🟨🟩]", text).start() :]


@pytest.mark.parametrize("gap", BREAKS)
@pytest.mark.parametrize(
    ("text", "mode"),
    [
        (FRIENDS.format("*") + TEXT, "normal"),
        (TEXT + FRIENDS.format("*"), "normal"),
        (FRIENDS.format("") + TEXT.replace("3/6", "3/6*"), "hard"),
        (DORDLE + TEXT.replace("3/6", "3/6*"), "hard"),
    ],
)
def test_a_star_counts_only_for_the_grid_that_was_picked(text, mode, gap):
    game, clues = read("slate speed abide", text.replace("\n", gap))
    assert (game.mode, clues) == (mode, WON)


def test_a_grid_without_a_score_does_not_take_the_star_above_it():
    assert mode_of(FRIENDS.format("*") + ROWS) == "normal"


def test_the_same_grid_with_and_without_a_star_needs_the_mode():
    text = TEXT + TEXT.replace("3/6", "3/6*")
    with pytest.raises(BadInput, match=r"with and without a star.*mode"):
        read("slate speed abide", text)
    assert read("slate speed abide", text, mode="hard")[1] == WON


def test_a_won_grid_is_picked_before_a_lost_one_that_any_guesses_might_fit():
    game, clues = read("slate speed abide", "Wordle 620 X/3*\n" + "⬛⬛⬛⬛⬛\n" * 3 + TEXT)
    assert (game.mode, clues) == ("normal", WON)


@pytest.mark.parametrize("gap", BREAKS)
def test_a_chat_with_several_puzzles_gives_the_one_that_agrees_with_the_guesses(gap):
    chat = f"{TEXT}Bo: 😂\n{DORDLE}{QUORDLE}Ann: well done".replace("\n", gap)
    assert read("slate speed abide", chat)[1] == WON
    assert read("slate abide crane", chat)[1] == ON_TWO
    assert read(FIVE, chat)[1] == clues_for(FIVE, "crane,abide,lunch,moist")


def test_two_puzzles_that_both_agree_with_the_guesses_need_the_number_of_boards():
    chat = DORDLE + "Wordle 7 3/6\n⬛⬛🟩⬛🟩\n🟨⬛⬛⬛🟩\n🟩🟩🟩🟩🟩"
    with pytest.raises(BadInput, match=r"on 1 and 2 boards.*boards"):
        read("slate abide crane", chat)
    assert read("slate abide crane", chat, boards=2)[1] == ON_TWO


@pytest.mark.parametrize(
    "answer",
    ["abide,crane", "lunch,vowel", "crane,abide,lunch,moist", "abide,vowel,lunch,crane"],
)
def test_boards_on_one_line_are_read_whether_they_were_solved_or_not(answer):
    guesses = "slate abide crane" if answer == "abide,crane" else FIVE
    text = "Daily 7 " + " ".join(grids_for(guesses, answer).split())
    assert read(guesses, text)[1] == read(guesses, text, answer)[1] == clues_for(guesses, answer)


def test_an_odd_number_of_boards_on_one_line_is_read_once_the_number_is_given():
    text = " ".join(grids_for(FIVE, "crane,lunch,abide").split())
    assert read(FIVE, text, boards=3)[1] == clues_for(FIVE, "crane,lunch,abide")


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("answer", ["lunch,abide,crane,moist", "crane,abide,vowel,moist"])
def test_blocks_of_boards_are_told_apart_when_a_chat_spaces_all_lines_alike(answer, gap):
    text = re.sub("\n+", gap, grids_for(FIVE, answer))
    assert read(FIVE, text)[1] == clues_for(FIVE, answer)


def test_boards_with_labels_between_them_are_one_game():
    text = grids_for(FIVE, "lunch,abide,crane,moist").replace("\n\n", "\nBoards 3 and 4\n")
    assert read(FIVE, text)[1] == clues_for(FIVE, "lunch,abide,crane,moist")


def test_boards_one_below_another_are_read_once_their_number_is_given():
    text = "Left\n⬛⬛🟨⬛🟩\n🟩🟩🟩🟩🟩\nRight\n⬛⬛🟩⬛🟩\n🟨⬛⬛⬛🟩\n🟩🟩🟩🟩🟩"
    assert read("slate abide crane", text, boards=2)[1] == ON_TWO


THIRTEEN = f"{FIVE} vowel jumpy knack fuzzy might crony speed batch"


@pytest.mark.parametrize("gap", BREAKS)
@pytest.mark.parametrize(
    "turns",
    [
        "2️⃣🕐\n🔟3️⃣\n🕛8️⃣\n7️⃣🕚",
        ":two::clock1:\n:keycap_ten::three:\n:clock12: :eight:\n:seven::clock11:",
        "0️⃣2️⃣ 1️⃣3️⃣\n1️⃣0️⃣ 0️⃣3️⃣\n1️⃣2️⃣⬛0️⃣8️⃣\n0️⃣7️⃣⬛1️⃣1️⃣",
    ],
)
def test_a_turn_names_the_guess_that_was_the_answer_of_its_board(turns, gap):
    game, clues = read(THIRTEEN, f"Daily Octordle #7\n{turns}\nScore: 66".replace("\n", gap))
    assert game.boards == 8
    assert clues == clues_for(THIRTEEN, "abide,batch,might,crane,speed,knack,jumpy,crony")


def test_a_red_square_is_a_lost_board_whose_colours_come_from_the_answers():
    text, answer = QUORDLE.replace("5️⃣", "🟥"), "crane,abide,vowel,moist"
    assert read(FIVE, text, answer)[1] == clues_for(FIVE, answer)


@pytest.mark.parametrize(
    ("guesses", "text", "answer", "message"),
    [
        (FIVE, QUORDLE.replace("5️⃣", "🟥"), None, "board 3 was lost.*answer"),
        (FIVE, QUORDLE.replace("5️⃣", "🟥"), "vowel", "shows 4 boards.*answer"),
        (FIVE, QUORDLE.replace("5️⃣", "🟥"), "crane,abide,lunch,moist", "5 would solve board 3"),
        (FIVE, QUORDLE, "abide,crane,lunch,moist", "won by CRANE, but the answer given is ABIDE"),
        (FIVE, QUORDLE.replace("4️⃣", "2️⃣"), None, "ABIDE solves two boards"),
        ("slate abide crane", QUORDLE, None, "on turn 5, but the game has 3 guesses"),
        (f"{FIVE} vowel", QUORDLE, None, "on turn 5, but the game has 6 guesses"),
        ("slate abide", DORDLE.replace("\n", " "), None, "share text"),
    ],
)
def test_several_boards_that_disagree_with_the_game_are_refused(guesses, text, answer, message):
    with pytest.raises(BadInput, match=message):
        read(guesses, text, answer)


@pytest.mark.parametrize("gap", ["\n", " "])
def test_grids_under_the_turns_still_catch_guesses_in_the_wrong_order(gap):
    answer = "crane,abide,lunch,moist"
    text = f"{QUORDLE}quordle.com\n{grids_for(FIVE, answer)}".replace("\n", gap)
    assert read(FIVE, text)[1] == clues_for(FIVE, answer)
    with pytest.raises(BadInput, match="row 1 "):
        read("abide slate crane moist lunch", text)


def spelled_out(line):
    rows = zip(ROWS.split(), GUESSES, strict=True)
    lines = (line.format(row=row, word=word, WORD=word.upper()) for row, word in rows)
    return "Scoredle 7 3/6\n\n14,855\n" + "\n".join(lines) + "\n"


@pytest.mark.parametrize("gap", BREAKS)
@pytest.mark.parametrize(
    "line",
    [
        "{row} {WORD} (61)",
        "{row} ||{word}|| 61",
        "{row} >!{WORD}!<",
        "{WORD} {row}",
        "{word}: {row}",
    ],
)
def test_a_text_that_spells_the_guesses_out_needs_no_others(line, gap):
    chat = FRIENDS.format("*") + spelled_out(line)
    game, clues = read("", chat.replace("\n", gap))
    assert (game.mode, clues) == ("normal", WON)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT, "does not spell out the guesses"),
        (spelled_out("Alice: {row}"), "does not spell out the guesses"),
        (spelled_out("{row} 61 words"), "does not spell out the guesses"),
        (TEXT.strip() + " great", "does not spell out the guesses"),
        (spelled_out("{row} {WORD}") + "Scoredle 7 1/6\n🟩🟩🟩🟩🟩 ABIDE", "spells out 2 games"),
    ],
)
def test_without_guesses_the_text_must_spell_out_one_game(text, message):
    with pytest.raises(BadInput, match=message):
        read("", text)


def test_the_command_takes_its_guesses_from_the_text_or_asks_for_them():
    command = ["review", "--answers", "answers", "--json"]
    result = json_of(guesstree(*command, "--share", "-", input=spelled_out("{row} {WORD}")))
    assert [turn["guess"] for turn in result["turns"]] == GUESSES
    assert "does not spell out" in error_of(guesstree(*command, "--share", "-", input=TEXT))
    assert "no guess" in error_of(guesstree(*command))


def test_the_service_takes_its_guesses_from_the_text_or_asks_for_them():
    client = TestClient(create_app(Catalogue({})), base_url="http://localhost")
    found, refused = (
        client.get("/api/v1/review", params={"answers": "answers", "share": text})
        for text in (spelled_out("{row} {WORD}"), TEXT)
    )
    assert [turn["guess"] for turn in found.json()["turns"]] == GUESSES
    assert refused.status_code == 400
    assert "does not spell out" in refused.json()["error"]


def test_a_picture_of_a_game_is_not_read(tmp_path):
    (tmp_path / "game.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(40))
    result = guesstree("review", "abide", "--answers", "answers", "--share", tmp_path / "game.png")
    assert "is a picture, and not text" in error_of(result)


def test_with_an_answer_gyppy_is_a_guess_and_bbybg_is_still_colours():
    assert clues_for("crane gyppy abide", "abide") == "crane:bbybg gyppy:bbbbb abide:ggggg"
    assert clues_for("crane GYPPY", "abide") == "crane:bbybg gyppy:bbbbb"
    assert clues_for("crane bbybg", "abide") == "crane:bbybg"


@pytest.mark.parametrize(
    ("answer", "others"),
    [
        ("27+35=62", ["35+27=62"]),
        ("58*8=464", ["8*58=464"]),
        ("9-4+7=12", ["9+7-4=12", "7-4+9=12", "7+9-4=12"]),
        ("8+4*9=44", ["8+9*4=44", "4*9+8=44", "9*4+8=44"]),
        ("24/3/4=2", ["24/4/3=2"]),
        ("94-71=23", []),
        ("abide", []),
    ],
)
def test_terms_and_factors_may_change_places_but_keep_their_signs(answer, others):
    assert sorted(reorderings(answer)) == sorted([answer, *others])


@pytest.mark.parametrize(
    ("first", "row", "answer"),
    [
        ("48-32=16", "⬛⬛⬛🟩🟪🟩⬛🟪", "27+35=62"),  # this row fits only the original order
        ("10+80=90", "⬛⬛🟩⬛⬛🟩⬛⬛", "35+27=62"),
    ],
)
@pytest.mark.long
def test_a_reordered_answer_solves_the_game(first, row, answer):
    advisor, text = advisor_of("equations"), f"nerdlegame 7 2/6\n\n{row}\n{'🟩' * 8}"
    for hidden, share in [(None, text), ("27+35=62", text), ("27+35=62", None)]:
        clues = Played([first, "35+27=62"], hidden, share).clues(advisor)
        result = review(advisor, clues, answer=hidden)
        assert str(clues[-1]) == "35+27=62:gggggggg"
        assert (len(clues), result.outcome, result.answer) == (2, "solved", answer)


def test_equations_are_graded_on_their_own_list():
    graded = json_of(guesstree("review", "48-32=16", "35+27=62", "--answer", "27+35=62", "--json"))
    assert (graded["outcome"], graded["turns"][0]["remaining_before"]) == ("solved", 17_723)


def test_a_player_who_went_on_after_a_reordered_answer_had_not_won_by_it():
    _, clues = read("35+27=62 27+35=62", answer="27+35=62", answers="equations")
    assert clues == "35+27=62:yygyyggg 27+35=62:gggggggg"


def test_rows_that_fit_no_order_of_the_winning_equation_are_refused():
    with pytest.raises(BadInput, match="row 1 "):
        read("48-32=16 35+27=62", "⬛" * 8 + "\n" + "🟩" * 8, answers="equations")
