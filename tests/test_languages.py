"""Spanish, German, Russian and Turkish, from the lists to the service."""

import unicodedata
from pathlib import Path
from typing import NamedTuple

import httpx
import polars as pl
import pytest

from serving import serving
from support import build, guesstree, json_of, write_list


class Language(NamedTuple):
    words: str
    #: The same words in capitals, as someone who writes the language would type them.
    capitals: str
    #: What the first word shows when the second is the answer, worked out letter by letter.
    pattern: str
    #: A word whose capitals could be read wrongly in a file that holds nothing else.
    used: str


LANGUAGES = {
    "spanish": Language(
        "niños señor sueño dueño otoño árbol",
        "NIÑOS SEÑOR SUEÑO DUEÑO OTOÑO ÁRBOL",
        "bbggy",
        "otoño",
    ),
    "german": Language(
        "größe grüße süßer äpfel maßen küche",
        "GRÖßE GRÜẞE SÜßER ÄPFEL MAẞEN KÜCHE",
        "ggbgg",
        "maßen",
    ),
    "russian": Language(
        "слово сокол актёр актер район книга",
        "СЛОВО СОКОЛ АКТЁР АКТЕР РАЙОН КНИГА",
        "gyyby",
        "актёр",
    ),
    "turkish": Language(
        "sınır sinir kadın kitap ışıma çiçek",
        "SINIR SİNİR KADIN KİTAP IŞIMA ÇİÇEK",
        "gbgbg",
        "kadın",
    ),
}


class Built(NamedTuple):
    language: Language
    #: Each word in capitals, with every accent a code point of its own.
    typed: dict[str, str]
    answers: Path
    tree: Path

    @property
    def guess(self):
        return self.language.words.split()[0]

    @property
    def answer(self):
        return self.language.words.split()[1]

    @property
    def clue(self):
        return f"{self.typed[self.guess]}:{self.language.pattern}"


@pytest.fixture(scope="module", params=LANGUAGES)
def built(request, tmp_path_factory):
    """A tree built through a matrix, from a list that was saved in decomposed capitals."""
    language, folder = LANGUAGES[request.param], tmp_path_factory.mktemp(request.param)
    capitals = unicodedata.normalize("NFD", language.capitals).split()
    typed = dict(zip(language.words.split(), capitals, strict=True))
    answers = write_list(folder / "answers.txt", capitals)
    matrix, tree = folder / "matrix.parquet", folder / "own.json"
    json_of(build("matrix", "--answers", answers, "--out", matrix, "--json"))
    how = ("--matrix", matrix, "--strategy", "entropy", "--opener", capitals[0])
    json_of(build("tree", "--answers", answers, *how, "--out", tree, "--json"))
    return Built(language, typed, answers, tree)


def ask(command, *arguments, **options):
    return json_of(guesstree(command, *arguments, "--json", **options))


def test_the_matrix_and_the_tree_hold_each_word_in_its_one_spelling(built):
    matrix = pl.read_parquet(built.tree.with_name("matrix.parquet"))
    assert matrix["answer"].to_list() == sorted(built.typed)
    verdict = ask("verify", built.tree)
    assert (verdict["opener"], verdict["answers"]) == (built.guess, 6)


def test_a_clue_in_capitals_follows_the_tree_to_the_answer(built):
    advice = ask("next", built.clue, "--tree", built.tree)
    assert (advice["guess"], advice["source"]) == (built.answer, "tree")
    solved = ask("solve", built.typed[built.answer], "--tree", built.tree)
    assert solved["guesses"] == [built.guess, built.answer]
    assert solved["patterns"] == [built.language.pattern, "ggggg"]


def test_words_in_capitals_are_ranked_and_explained(built):
    ranking = ask("rank", built.clue, "--answers", built.answers)
    assert (ranking["remaining"], ranking["ranking"][0]["word"]) == (1, built.answer)
    splits = ask("explain", *built.language.capitals.split(), "--answers", built.answers)["splits"]
    assert [split["word"] for split in splits if split["possible"]] == list(built.typed)


def test_an_exclusion_in_capitals_is_read_in_the_games_alphabet(built, tmp_path):
    used = write_list(tmp_path / "used.txt", [built.typed[built.language.used]])
    advice = ask("next", "--tree", built.tree, "--exclude", used)
    assert set(advice["candidates"]) == set(built.typed) - {built.language.used}


def test_a_guess_list_in_capitals_is_read_in_the_answers_alphabet(built, tmp_path):
    guesses = write_list(tmp_path / "guesses.txt", [built.typed[built.language.used]])
    ranking = ask("rank", "--answers", built.answers, "--guesses", guesses)["ranking"]
    assert {split["word"] for split in ranking} == set(built.typed)


@pytest.mark.parametrize("form", ["text", "paths"])
def test_an_exported_tree_imports_again_in_capitals(built, tmp_path, form):
    exported = retyped = guesstree("export", built.tree, "--format", form).stdout
    for word, capitals in built.typed.items():
        retyped = retyped.replace(word, capitals)
    again = tmp_path / "again.json"
    ask("import", "-", "--answers", built.answers, "--out", again, input=retyped)
    assert guesstree("export", again, "--format", form).stdout == exported


def test_a_game_in_capitals_is_played_and_reviewed(built, tmp_path):
    guess, answer = built.typed[built.guess], built.typed[built.answer]
    others = write_list(tmp_path / "others.txt", sorted(set(built.typed) - {built.answer}))
    game = ("--answers", built.answers)
    played = ask("practice", *game, "--exclude", others, input=f"{guess}\n{answer}\n")
    reviewed = ask("review", guess, answer, "--answer", answer, *game)
    for review in (played, reviewed):
        turns = [(turn["guess"], turn["pattern"]) for turn in review["turns"]]
        assert turns == [(built.guess, built.language.pattern), (built.answer, "ggggg")]


@pytest.mark.long
def test_the_service_reads_capitals_in_the_trees_alphabet(built):
    guesses = [built.typed[built.guess], built.typed[built.answer]]
    with (
        serving("--tree", built.tree) as service,
        httpx.Client(base_url=f"{service.address}api/v1/", trust_env=False) as client,
    ):

        def get(route, **fields):
            return client.get(route, params={"tree": "own", **fields}).raise_for_status().json()

        assert get("next", clue=built.clue)["guess"] == built.answer
        assert get("branches", clue=built.clue)["guess"] == built.answer
        assert get("rank", clue=built.clue)["ranking"][0]["word"] == built.answer
        assert get("explain", word=guesses[0])["splits"][0]["word"] == built.guess
        review = get("review", guess=guesses, answer=guesses[1])
        assert review["turns"][0]["pattern"] == built.language.pattern
        practice = get("practice", token=get("practice")["token"], guess=guesses[0])
        assert practice["clues"][0].startswith(f"{built.guess}:")


def test_a_message_writes_the_dotted_i_with_its_dot_and_keeps_the_sharp_s(tmp_path):
    for words, shown in (("sınır sinir", "SİNİR"), ("größe grüße", "GRÜßE")):
        answers = write_list(tmp_path / "answers.txt", words.split())
        lines = write_list(tmp_path / "paths.txt", words.split()[:1])
        result = guesstree("import", lines, "--answers", answers, "--out", tmp_path / "tree.json")
        assert f"no line for {shown}" in result.stderr


def test_a_build_says_which_accents_it_read_as_letters_of_their_own(tmp_path):
    def notes(stage, *options):
        words = write_list(tmp_path / "palabras.txt", ["avión", "limón", "señor", "nacer"])
        result = build(stage, "--answers", words, "--out", tmp_path / stage, *options)
        assert result.returncode == 0
        return result.stderr

    for stage in ("matrix", "tree"):
        assert "ó and o were read as two letters, and likewise ñ." in notes(stage)
    assert "two letters. If" in notes("matrix", "--own-letters", "ñ")
    assert not notes("matrix", "--ignore-accents", "--own-letters", "ñ")
