"""One box takes whatever is pasted."""

import pytest
from starlette.testclient import TestClient

from guesstree.errors import BadInput
from guesstree.reading.pasted import read_pasted
from guesstree.rules.alphabet import PLAIN
from guesstree.web.app import create_app
from guesstree.web.catalogue import Catalogue

SHARE = "Wordle 1,010 3/6\n\n⬛⬛⬛⬛⬛\n🟩🟨🟩⬛⬛\n🟩🟩🟩🟩🟩"
GUESSES = ["slate", "crony", "chord"]


@pytest.mark.parametrize(
    "text",
    [
        f"{SHARE}\nslate crony chord",
        f"{SHARE}slate, crony, chord.",
        f"slate crony chord {SHARE}",
        f"1. slate\n2. crony\n3. chord\n\n{SHARE}",
        f"Alice, 09:12\n{SHARE}\nhttps://example.org/games/wordle\nMine were slate; crony; chord!",
        "Wordle 1,010 3/6\n⬛⬛⬛⬛⬛ slate\n🟩🟨🟩⬛⬛ crony\n🟩🟩🟩🟩🟩 chord\nGreat start",
        SHARE.replace("🟩", ":large_green_square:") + "\n(slate crony chord)",
        f"{SHARE}\nslate - crony – chord",
        f"{SHARE}\nslate-crony-chord",
        f"{SHARE}\nslate -> crony → chord",
        f"{SHARE}\nslate, then crony and chord",
        f"{SHARE}\nthat one was tough\nslate crony chord",
        f"{SHARE}\nslate\ncrony\nchord\nthree again, not bad",
        f"{SHARE}\nslate crony chord\nBob: those words never occur first",
        f"{SHARE}\nslate crony chord\nBob: three again today",
    ],
    ids=range(15),
)
def test_the_guesses_are_found_wherever_they_stand_beside_a_share_text(text):
    played = read_pasted(text, PLAIN)
    assert (list(played.guesses), played.answer, played.share) == (GUESSES, None, text)


@pytest.mark.parametrize(
    ("text", "typed", "answer"),
    [
        ("slate crony chord", GUESSES, "chord"),
        ("slate\ncrony\nThe answer was CHORD.", GUESSES[:2], "CHORD"),
        ("slate crony answers: a, b and c", GUESSES[:2], "a,b,c"),
        ("slate:bbbbb, crony = gygbb", ["slate:bbbbb", "crony:gygbb"], None),
        ("slate bbbbb\ncrony gygbb", ["slate", "bbbbb", "crony", "gygbb"], None),
        ("answer:bbbbbb\nanswer: public", ["answer:bbbbbb"], "public"),
        ("slate - crony and chord", GUESSES, "chord"),
        ("when then", ["when", "then"], "then"),
        ("slate gyppy", ["slate", "gyppy"], "gyppy"),
        ("48-32=16 54-36=18", ["48-32=16", "54-36=18"], "54-36=18"),
    ],
)
def test_without_squares_the_last_guess_is_the_answer_unless_the_text_says_more(
    text, typed, answer
):
    assert read_pasted(text, PLAIN) == (typed, answer, None)


@pytest.mark.parametrize("text", [SHARE, f"Alice\n{SHARE}", "Daily Quordle 9\n4️⃣5️⃣\n6️⃣7️⃣"])
def test_a_share_text_alone_asks_for_the_guesses(text):
    with pytest.raises(BadInput, match="Type your guesses") as refusal:
        read_pasted(text, PLAIN)
    assert refusal.value.option == "guess"


@pytest.fixture(scope="module")
def read():
    with TestClient(create_app(Catalogue({})), base_url="http://127.0.0.1") as client:
        yield lambda text, **fields: client.post(
            "/api/v1/read", json=fields | {"text": text}
        ).json()


@pytest.mark.parametrize(
    ("typed", "slip"),
    [
        ("slat crony chord", "SLAT has 4 letters"),
        ("slate cronyy chord", "CRONYY has 6 letters"),
        ("slate crony cho", "CHO has 3 letters"),
        ("slate cxrny chord", "CXRNY is in none of the lists"),
        ("slate chord", "row 3 of the share text has no guess"),
    ],
)
def test_a_slip_below_a_grid_is_named_with_the_words_that_were_read(read, typed, slip):
    *others, last = typed.upper().split()
    error = read(f"{SHARE}\nnot my best day\n{typed}")["error"]
    assert slip in error
    assert f"read were {', '.join(others)} and {last}." in error


def test_a_row_that_disagrees_names_its_board(read):
    grids = "⬛⬛⬛⬛⬛ 🟨⬛⬛⬛⬛\n🟩🟩🟩🟩🟩 ⬛⬛⬛⬛⬛\n⬛⬛⬛⬛⬛ 🟩🟩🟩🟩🟩"
    assert read(f"{grids}\nslate chord jumpy")["error"].startswith("on board 2, row 1")


@pytest.mark.parametrize(("star", "mode"), [("", "normal"), ("*", "hard")])
def test_a_score_with_no_limit_is_that_of_a_game_against_the_adversary(read, star, mode):
    duel = read(SHARE.replace("Wordle 1,010 3/6", f"Absurdle 3/∞{star}") + "\nslate crony chord")
    assert (duel["adversary"], duel["mode"]) == (True, mode)
    chat = f"Absurdle 2/∞\n🟨🟨⬛⬛⬛\n🟩🟩🟩🟩🟩\n{SHARE}\nslate crony chord"
    assert not read(chat, adversary=True)["adversary"]
    assert read("slate:bbbbb crony:gygbb", adversary=True)["adversary"]


def test_a_name_in_a_chat_is_not_taken_for_a_win_at_the_first_guess(read):
    chat = f"Alice:\nWordle 1,010 1/6\n🟩🟩🟩🟩🟩\nLucky, eh?\n{SHARE}\nslate corny chord"
    assert "row 2" in read(chat)["error"]
    assert read("Wordle 1,010 1/6\n🟩🟩🟩🟩🟩\nchord")["clue"] == ["chord:ggggg"]
