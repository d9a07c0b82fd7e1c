"""Equations and primes: the lists by their rules, and the published totals."""

import re
import shlex
from fractions import Fraction
from itertools import product

import pytest

import guesstree as api
from guesstree.files import ARTIFACTS
from guesstree.rules.clues import clue_for
from guesstree_pipeline.numbers import equations, write_numbers
from support import error_of, guesstree, json_of


@pytest.mark.long
def test_the_shipped_lists_are_what_the_rules_give_and_of_the_published_sizes(tmp_path):
    sizes = write_numbers(tmp_path)
    assert [sizes[name] for name in ("equations-6", "equations-8", "primes-5")] == [
        206,
        17723,
        8363,
    ]
    for path in tmp_path.iterdir():
        assert path.read_bytes() == (ARTIFACTS / "lists" / path.name).read_bytes()


def test_the_equations_are_those_that_python_finds_true_among_all_strings():
    lefts = ("".join(signs) for size in (3, 4) for signs in product("0123456789+-*/", repeat=size))
    found = []
    for left in filter(re.compile(r"[1-9]\d*([-+*/][1-9]\d*)+").fullmatch, lefts):
        value = eval(re.sub(r"\d+", r"F(\g<0>)", left), {"F": Fraction})
        found += [f"{left}={value}"] * (value >= 0 and value.denominator == 1)
    assert equations(6) == sorted(equation for equation in found if len(equation) == 6)


@pytest.mark.parametrize(("length", "opener", "total"), [(6, None, 544), (8, "48-32=16", 53607)])
def test_the_search_reaches_the_known_totals(length, opener, total):
    assert (
        api.build_tree(api.load_game("equations", length=length), "optimal", opener=opener).total
        == total
    )


def test_an_equation_is_looked_up_played_practised_and_reviewed():
    game = ["--answers", "equations", "--json"]
    advice = json_of(guesstree("next", "4*7=28:ggbgbb", *game))
    assert (advice["source"], advice["candidates"]) == ("tree", ["4*4=16", "4*9=36"])
    assert json_of(guesstree("next", "48-32=16:pppbbpbb", *game))["remaining"] > 0
    played = guesstree("play", "--length", 6, *game, input="ggbgbb\n4*9=36 gggggg\n")
    assert json_of(played)["guesses"] == ["4*7=28", "4*9=36"]
    assert "review '4*7=28:ggbgbb'" in played.stderr
    practised = json_of(guesstree("practice", "--seed", 1, *game, input="1+1=2\n54-36=18\n"))
    assert [turn["grade"] for turn in practised["turns"]] == ["best"]


def test_a_prime_whose_digits_could_be_colours_is_a_guess_beside_an_answer():
    review = guesstree(
        "review", 25693, 10211, 10007, "--answer", 10007, "--answers", "primes", "--json"
    )
    assert [turn["pattern"] for turn in json_of(review)["turns"]] == ["bbbbb", "ggbbb", "ggggg"]


@pytest.mark.parametrize(
    ("clue", "fits"), [("54-36=18:bbbbpgpb", "62+29=91"), ("25693:ggbbb", "25111")]
)
def test_an_equation_or_a_prime_needs_no_list_to_be_named(clue, fits):
    shown = guesstree("play", clue, input="list\n")
    assert fits in shown.stdout, shown.stderr


def test_an_equation_on_a_list_of_words_is_pointed_to_its_own():
    refused = guesstree("next", "48-32=16:bygbbbgy", "--answers", "likely")
    assert "--answers equations" in error_of(refused)


@pytest.mark.long
def test_the_review_command_runs_for_a_guess_that_starts_with_a_minus():
    typed = "".join(f"{clue_for(guess, '35+27=62')}\n" for guess in ("-5+15=10", "35+27=62"))
    command = guesstree("play", "--answers", "equations", input=typed).stdout.split("game:\n")[1]
    assert "Solved in 2" in guesstree(*shlex.split(command.replace("\\\n", ""))[1:]).stdout
