"""One box takes whatever is pasted."""

import pytest

from guesstree.errors import BadInput
from guesstree.reading.pasted import read_pasted
from guesstree.rules.alphabet import PLAIN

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
    ],
    ids=range(7),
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
