"""Letters as each language counts them. Patterns here are worked out by hand."""

import json
import random

import pytest

import guesstree as api
from exhaustive import Exhaustive
from guesstree.cli import drawing
from guesstree.errors import BadInput, as_flag
from guesstree.rules.alphabet import new_alphabet
from support import ROOT, build, error_of, guesstree, json_of, parse, write_list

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
    "short i": ("тайна таити майка заика ёршик", {"ignore_accents": True}, "майка:bgbgg", "заика"),
    "yo": ("ёршик заика", {"ignore_accents": True}, "ЕРШИК:ggggg", "ёршик"),
    "yi": ("їжаки іжиця", {"ignore_accents": True}, "ІЖАКИ:bgggg", "їжаки"),
    "hyphen": ("yo-yo tulip no-go", {"own_letters": "-"}, "go-to:yggbg", "no-go"),
    "sign": ("アイウエオ カキクケ♀", {"own_letters": "♀"}, "♀アアアア:ybbbb", "カキクケ♀"),
    "ligature": ("CŒUR fleur sœur", {"count_as": "œ=oe"}, "coure:ggyyy", "cœur"),
    "typed ligature": ("coeur fleur", {"count_as": "Œ=OE"}, "SŒUR:bgggg", "coeur"),
    "one for another": ("ёршик майка", {"count_as": "ё=е,й=и"}, "МАИКА:ggggg", "майка"),
    "basic jamo": ("찌개 과일", {"tiles": "basic-jamo"}, "ㅈㅈㅣㄱㅏㅣ:gggggg", "찌개"),
    "conjunct": ("हिन्दी पानी", {"tiles": "clusters"}, "बिन्दी:bg", "हिन्दी"),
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


@pytest.mark.parametrize(
    "case", ["spanish", "korean", "glottal", "sums", "first letter", "hyphen", "ligature"]
)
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
    assert parse(text)[:2] == (words, weights)


@pytest.mark.parametrize(
    ("words", "option"),
    [
        ("அம்மா மரம் கடல்", "--tiles clusters"),
        ("사람 ㅅㅏㄹㅏㅇ 하늘", "--tiles jamo"),
        ("qa'ol tupan", "--own-letters"),
        ("blijf kaas", "--own-letters ij"),
        ("カキクケ♀ アイウエオ", "--own-letters '♀'"),
        ("cœur fleur", "--count-as œ=oe"),
    ],
)
def test_a_refusal_names_the_option_that_reads_the_list(words, option):
    with pytest.raises(BadInput) as refusal:
        parse("\n".join(words.split()))
    assert option in refusal.value.worded(as_flag)


@pytest.mark.parametrize(
    "options",
    [{"tiles": "runes"}, {"own_letters": ":"}, {"first_letter": "ab"}]
    + [{"count_as": pairs} for pairs in ("œ", "œ=", "oe=œ", "œ=o:", "a=b,b=c", "œ=oe,œ=ae")],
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


def test_a_tree_from_when_short_i_was_an_accented_i_keeps_that_reading(tmp_path):
    stored = api.load_tree(ROOT / "tests" / "samples" / "russian-tree-2.json")
    api.save_tree(stored, tmp_path / "again.json")
    for tree in (stored, api.load_tree(tmp_path / "again.json")):
        assert api.advise(tree, "майка:bgggg").candidates == ("заика",)
        assert api.advise(tree, "маика:ggggg").solved
    assert api.load_game(stored.game.answers, ignore_accents=True) != stored.game


def test_a_tree_from_when_a_cluster_ended_at_its_virama_keeps_that_reading():
    tree = api.load_tree(ROOT / "tests" / "samples" / "hindi-tree-2.json")
    assert api.advise(tree, "बिन्दी:bgg").candidates == ("हिन्दी",)


def test_the_stored_tree_with_basic_jamo_opens():
    tree = api.load_tree(ROOT / "tests" / "samples" / "tree-3.json")
    assert api.advise(tree, "ㅈㅈㅣㄱㅏㅣ:gggggg").candidates == ("찌개",)


def test_basic_jamo_are_the_24_of_the_korean_alphabet():
    syllables = "".join(map(chr, range(ord("가"), ord("힣") + 1)))
    letters = new_alphabet("basic-jamo").letters
    assert set(letters(syllables)) == set("ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎㅏㅑㅓㅕㅗㅛㅜㅠㅡㅣ")
    assert letters("왜닭") == "ㅇㅗㅏㅣㄷㅏㄹㄱ"


@pytest.mark.parametrize(
    ("options", "gone"), [({"own_letters": "ch"}, "ch"), ({"count_as": {"x": "ks"}}, "x")]
)
@pytest.mark.parametrize("answers", ["answers", "likely"])
def test_built_in_words_that_no_longer_have_the_length_are_left_out(answers, options, gone):
    game, plain = api.load_game(answers, **options), api.load_game(answers)
    assert game.guesses == tuple(word for word in plain.guesses if gone not in word)
    widened = api.advise(game, "slate:bbbbb wormy:bbbbb pudgy:bbbbb", strategy="entropy")
    assert not any(gone in word for word in widened.candidates)


def test_too_many_clusters_are_refused_with_the_way_out():
    syllables = [chr(c) + chr(v) for c in range(0x915, 0x929) for v in range(0x93E, 0x94D)]
    with pytest.raises(BadInput, match=r"300 different letters.* leave out `tiles='clusters'`"):
        parse("\n".join(s * 2 for s in syllables), alphabet=new_alphabet("clusters"))


def test_tiles_from_the_right_are_drawn_in_that_order_and_held_there(monkeypatch):
    monkeypatch.setattr(drawing, "in_colour", lambda: True)
    (clue,) = api.load_game(["שלום"]).clues("שלום:gggg")
    assert drawing.tiles(clue).split() == [f"{letter}\u200e" for letter in reversed("שלום")]
