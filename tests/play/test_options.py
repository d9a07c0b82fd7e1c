"""Each option is declared once, and an error names it in the words of whoever asked."""

import inspect

import pytest
from starlette.testclient import TestClient

import guesstree as api
from guesstree.play.options import DECLARED, Group, names_in
from guesstree.rules.alphabet import READING
from guesstree.web.app import create_app
from guesstree.web.catalogue import Catalogue
from support import error_of, guesstree, json_of, write_list

TRAP = ["night:bgggg", "--mode", "hard", "--strategy", "optimal"]


@pytest.fixture(scope="module")
def service():
    client = TestClient(create_app(Catalogue({}, b"secret")), base_url="http://localhost")
    return lambda route="next", **fields: client.get(f"/api/v1/{route}", params=fields).json()


def test_the_options_for_letters_are_those_that_an_alphabet_takes():
    assert set(names_in(Group.LETTERS)) == set(READING)


def test_each_option_reaches_every_place_that_it_is_declared_for(service):
    parameters = service("openapi.json")["paths"]["/api/v1/next"]["get"]["parameters"]
    served, loaded = {each["name"] for each in parameters}, inspect.signature(api.load_game)
    practice, defaults = (
        guesstree(name, "--help").stdout.split() for name in ("practice", "defaults")
    )
    for name, declared in DECLARED.items():
        flag = f"--{name.replace('_', '-')}"
        assert (flag in practice, flag in defaults) == (True, declared.saved), name
        assert (name in served) == declared.served, name
        assert name in loaded.parameters or declared.group not in (Group.GAME, Group.LETTERS)


def test_words_are_excluded_alike_by_a_command_the_service_and_python(service, tmp_path):
    file, left = write_list(tmp_path / "a.txt", ["light", "might"]), {"eight", "fight", "right"}
    clue = "night:bgggg"
    by_command = json_of(guesstree("next", clue, "--exclude", file, "--json"))["candidates"]
    assert set(by_command) & {*left, "light", "might"} == left
    assert service(clue=clue, exclude="light,might")["candidates"] == by_command
    assert (
        list(api.advise(api.load_game("likely", exclude=["light", "might"]), clue).candidates)
        == by_command
    )


def test_the_service_takes_a_loss_cost(service):
    # In hard mode the seven words must be tried in turn, so two of them are lost whatever it costs.
    reply = service(clue="night:bgggg", mode="hard", answers="answers", loss_cost=30)
    assert reply["win_chance"] == pytest.approx(5 / 7)
    assert reply["value"] == pytest.approx((1 + 2 + 3 + 4 + 5 + 2 * 29) / 7)
    refusal = service(loss_cost=3)
    assert (refusal["kind"], refusal["option"]) == ("bad_input", "loss_cost")


def test_each_front_end_spells_the_way_out_as_its_users_would_type_it(service):
    assert "Use --strategy safest for" in error_of(guesstree("next", *TRAP), 1)
    with pytest.raises(api.NoResult, match="Use `strategy='safest'` for") as caught:
        api.advise(api.load_game(mode="hard"), "night:bgggg", strategy="optimal")
    assert caught.value.kind == "no_tree"
    assert "Leave out `boards` or `adversary`." in service(boards=2, adversary=True)["error"]


@pytest.mark.parametrize(
    ("clues", "kind", "suspect"),
    [
        (["crane:bbbbb", "moist:bbbbb", "dumpy:ggggg"], "no_fit", "moist:bbbbb"),
        (["crane:bbbbb/bbbbb", "moist:bbbbb/bbbbb", "dumpy:bbbbb/ggggg"], "no_fit", None),
        (["crane:bbbbb", "speed:bbbyb"], "bad_input", "speed:bbbyb"),
        (["crane:bbbbb", "moist:bbbb"], "bad_input", "moist:bbbb"),
        (["crane:bbbbb/bbbb"], "bad_input", "crane:bbbbb/bbbb"),
    ],
)
def test_an_error_carries_its_kind_and_the_clue_at_fault(service, clues, kind, suspect):
    refusal = service(clue=clues)
    assert refusal["kind"] == kind
    assert refusal["clue"] == suspect if suspect else refusal["clue"] in clues


def test_braces_in_a_users_text_are_not_taken_for_an_option():
    assert "'{mode}' is not a word" in error_of(guesstree("explain", "{mode}"))
