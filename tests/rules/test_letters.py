"""Letters as each language counts them. Patterns here are worked out by hand."""

import json
import random

import pytest

import guesstree as api
from exhaustive import Exhaustive
from guesstree.cli import drawing
from guesstree.errors import BadInput
from guesstree.lists.reader import parse_list
from guesstree.rules.alphabet import new_alphabet
from support import ROOT, build, error_of, guesstree, json_of, write_list

#: A list, its options, a clue as typed, and the one word that fits it.
CASES = {
    "greek": ("ΝΟΜΟΣ ΣΩΜΑΤ ΧΑΡΤΙ", {}, "ΣΚΥΛΑ:ybbbb", "νομος"),
    "hebrew": ("שלום מלכה ספרד", {}, "מדבר:ybbb", "שלום"),
    "portuguese": ("avião pêssa nuvem", {"ignore_accents": True}, "SERAO:bbbgg", "avião"),
    "spanish": (
        "cañón canon",
        {"ignore_accents": True, "own_letters": "ñ"},
        "CAÑON:ggggg",
        "cañón",
    ),
    "dutch": ("blĳf ijzer prijs", {"own_letters": "ij"}, "IJVER:ybby", "prijs"),
    "tamil": ("அம்மா மரம் கடல்", {"tiles": "clusters"}, "பழம்:bbg", "மரம்"),
    "korean": ("사람 가방 하늘", {"tiles": "jamo"}, "나라ㅁ:bgggg", "사람"),
    "glottal": ("'apal qa’ol tupan", {"own_letters": "'"}, "taʼak:bggbb", "qa'ol"),
    "digits": ("10007 10009 10037", {}, "90001:ygggy", "10009"),
    "sums": ("4*5=20 9+8=17", {}, "8+9=17=ygyggg", "9+8=17"),
    "first letter": ("manger danger maison", {"first_letter": "M"}, "mentir:gygbbg", "manger"),
}


def flags(options):
    named = ((f"--{name.replace('_', '-')}", value) for name, value in options.items())
    return [part for pair in named for part in pair if part is not True]


@pytest.mark.parametrize("case", CASES)
def test_a_clue_finds_the_word_in_a_list_a_file_and_a_stored_tree(case, tmp_path):
    words, options, clue, answer = CASES[case]
    game = api.load_game(write_list(tmp_path / "list.txt", words.split()), **options)
    assert game == api.load_game(words.split(), **options)
    api.save_tree(api.build_tree(game), tmp_path / "tree.json")
    for source in (game, api.load_tree(tmp_path / "tree.json")):
        assert api.advise(source, [clue]).candidates == (answer,)


@pytest.mark.parametrize("case", ["spanish", "korean", "glottal", "sums", "first letter"])
def test_the_options_can_be_saved_and_a_tree_comes_back_from_its_export(case, tmp_path):
    words, options, clue, answer = CASES[case]
    game = ["--answers", write_list(tmp_path / "list.txt", words.split()), *flags(options)]
    json_of(guesstree("defaults", *game, "--json"))
    assert json_of(guesstree("next", clue, "--json"))["candidates"] == [answer]
    tree = api.build_tree(api.load_game(words.split(), **options))
    api.save_tree(tree, tmp_path / "tree.json")
    text = guesstree("export", tmp_path / "tree.json", "--format", "text").stdout
    json_of(guesstree("import", "-", *game, "--out", tmp_path / "again.json", "--json", input=text))
    assert api.load_tree(tmp_path / "again.json").moves == tree.moves


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_a_game_with_long_and_folded_letters_has_the_total_of_its_plain_twin(mode):
    spellings = {"a": ["a", "á"], "b": ["ch"], "c": ["σ"], "d": ["ñ"], "e": ["n"]}
    for seed in range(10):
        rng = random.Random(seed)
        plain = {"".join(rng.choices("abcde", k=3)) for _ in range(12)}
        spelled = [
            "".join(rng.choice(spellings[x]) for x in word).upper() for word in sorted(plain)
        ]
        game = api.load_game(spelled, mode=mode, ignore_accents=True, own_letters="ch,ñ")
        assert api.build_tree(game).total == Exhaustive(api.load_game(plain, mode=mode)).total()


def test_words_that_differ_in_accents_are_one_answer_with_both_weights():
    with pytest.warns(UserWarning, match="more than one spelling"):
        game = api.load_game({"avó": 3, "avô": 5, "sol": 2}, ["AVO", "céu"], ignore_accents=True)
    assert (game.answers, game.weights, game.guesses) == (
        ("avô", "sol"),
        (8, 2),
        ("avô", "céu", "sol"),
    )


def test_a_first_letter_holds_for_wider_lists_and_typed_words():
    game = api.load_game(first_letter="z")
    assert {word[0] for word in game.guesses} == {"z"}
    assert {word[0] for word in api.advise(game, "zebra:gbbbb").candidates} == {"z"}
    with pytest.raises(BadInput, match="does not start with Z"):
        api.advise(game, "slate:bbbbb")


@pytest.mark.parametrize(
    ("text", "words", "weights"),
    [
        ("10007\n10009\n", ("10007", "10009"), None),
        ("prime\n10007, 10009", ("10007", "10009"), None),
        ("equation\n48-32=16\n54-36=18", ("48-32=16", "54-36=18"), None),
        ("[10007, 10009]", ("10007", "10009"), None),
        ("prime,weight\n10007,3\n10009,12345", ("10007", "10009"), (3, 12345)),
        ('{"4*5=20": 2, "9+8=17": 1}', ("4*5=20", "9+8=17"), (2, 1)),
        ("FF00AA\n12ab34\nabcdef", ("12ab34", "abcdef", "ff00aa"), None),
    ],
)
def test_digits_and_symbols_need_no_option_in_any_layout(text, words, weights):
    assert parse_list(text, "my.txt")[:2] == (words, weights)


@pytest.mark.parametrize(
    ("words", "option"),
    [
        ("அம்மா மரம் கடல்", "--tiles clusters"),
        ("사람 ㅅㅏㄹㅏㅇ 하늘", "--tiles jamo"),
        ("qa'ol tupan", "--own-letters"),
        ("blijf kaas", "--own-letters ij"),
    ],
)
def test_a_refusal_names_the_option_that_reads_the_list(words, option):
    with pytest.raises(BadInput, match=option):
        parse_list("\n".join(words.split()), "my.txt")


@pytest.mark.parametrize(
    "options", [{"tiles": "runes"}, {"own_letters": ":"}, {"first_letter": "ab"}]
)
def test_what_is_no_letter_or_tile_is_refused(options):
    with pytest.raises(BadInput):
        new_alphabet(**options)


def test_a_tree_and_a_matrix_from_when_a_final_form_was_a_letter_apart_still_serve(tmp_path):
    samples = ROOT / "tests" / "samples"
    tree, lists = samples / "greek-tree-1.json", ["--answers", samples / "greek.txt"]
    assert "alphabet" not in json.loads(tree.read_text("utf-8"))
    assert json_of(guesstree("verify", tree, "--prove", "--json"))["proved"]
    assert json_of(guesstree("next", "ΣΩΜΑΤ:bbgbb", "--tree", tree, "--json"))["guess"] == "νομος"
    assert "no word fits" in error_of(guesstree("next", "ΣΩΜΑΤ:bbgbb", *lists), 1)
    how = ["--matrix", samples / "greek-matrix-1.parquet", "--out", tmp_path / "new.json"]
    assert "afresh" in build("tree", *lists, *how).stderr
    assert api.advise(api.load_tree(tmp_path / "new.json"), "ΣΩΜΑΤ:ybgbb").guess == "νομος"


def test_tiles_from_the_right_are_drawn_in_that_order_and_held_there(monkeypatch):
    monkeypatch.setattr(drawing, "in_colour", lambda: True)
    (clue,) = api.load_game(["שלום"]).clues("שלום:gggg")
    assert drawing.tiles(clue).split() == [f"{letter}\u200e" for letter in reversed("שלום")]
