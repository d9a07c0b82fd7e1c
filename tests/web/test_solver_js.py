"""The site's module `solver.js`, held to the Python code."""

import json
import random
import re

import pytest

from browsing import watched_page
from exhaustive import colours, random_game
from guesstree.errors import NoResult
from guesstree.play.advisors import OneBoardAdvisor
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.play.widening import Widening
from guesstree.rules.alphabet import new_alphabet
from guesstree.web.site import packed_list
from hosting import hosting
from serving import write_tree
from support import ROOT, advisor_of, guesstree

pytestmark = pytest.mark.long

ASK = """async ([games]) => {
  const { Solver } = await import(new URL("static/solver.js", location));
  return games.map(([game, trees, positions]) => {
    const solver = new Solver(game);
    return positions.map((clues) => [solver.advise(clues, trees), solver.rank(clues, 3)]);
  });
}"""


@pytest.fixture
def page(browser, lighter_site):
    with hosting(lighter_site) as host, watched_page(browser, host.address) as page:
        yield page


def packed(advisor):
    game = advisor.game
    reading = dict(zip(game.alphabet._fields[:3], game.alphabet, strict=False))
    lists = list(map(packed_list, Widening(advisor.setup).games()))
    return {"mode": game.mode, "max_guesses": game.max_guesses, "reading": reading, "lists": lists}


def positions_of(advisor, rng, count, tree=None):
    """Along the tree if there is one, and else after any guesses. Some answers are only guesses."""
    game = advisor.game
    for _ in range(count):
        answer, clues = rng.choice(rng.choice([game.answers] * 4 + [game.guesses])), []
        for _ in range(rng.randint(1, game.max_guesses - 1)):
            guess = advisor.advise(clues).guess if tree else rng.choice(game.guesses)
            if guess != answer:
                clues.append(f"{guess}:{colours(guess, answer)}")
        yield clues


def assert_agree(page, games):
    """Each game is an advisor, its trees as the site has them, and some positions."""
    page.goto("options.json")
    sent = [[packed(advisor), trees, positions] for advisor, trees, positions in games]
    replies = json.loads(
        page.evaluate(
            f"async (text) => JSON.stringify(await ({ASK})(JSON.parse(text)))", json.dumps([sent])
        )
    )
    for (advisor, _, positions), own in zip(games, replies, strict=True):
        for clues, (advice, ranking) in zip(positions, own, strict=True):
            try:
                expected, splits = advisor.advise(clues).as_json(), advisor.rank(clues, 3).splits
            except NoResult:
                assert advice is None
                continue
            for name in (
                "guess",
                "source",
                "remaining",
                "widened",
                "win_chance",
                "chances",
                "likely",
            ):
                assert advice[name] == pytest.approx(expected[name]), (name, clues)
            for found, split in zip(ranking, splits, strict=True):
                for name, value in found.items():
                    assert value == pytest.approx(split.as_json()[name], abs=1e-8), (name, clues)


def test_the_module_ranks_as_python_does_in_thousands_of_generated_positions(page):
    rng, games = random.Random(0), []
    for seed in range(150):
        game = random_game(seed, answers=rng.choice([None, 40]), probes=12)
        games.append(OneBoardAdvisor(set_up(Options(loaded=game, strategy="entropy"))))
    for name, mode in (("answers", "normal"), ("likely", "hard"), ("likely", "strict")):
        games.append(
            OneBoardAdvisor(set_up(Options(name, mode=mode, strategy="entropy", bonus=0.15)))
        )
    assert_agree(page, [(each, [], list(positions_of(each, rng, 16))) for each in games])


def test_the_module_follows_a_tree_as_python_does(page):
    advisor = advisor_of(tree="likely-5-hard")
    tree = {"strategy": "search", "moves": advisor.setup.stored.tree.moves}
    assert_agree(page, [(advisor, [tree], list(positions_of(advisor, random.Random(1), 40, tree)))])


@pytest.mark.parametrize(
    ("word", "options"),
    [
        ("καλός", {"ignore_accents": True}),
        ("señoría", {"ignore_accents": True, "own_letters": "ñ"}),
        ("שָׁלוֹם", {"ignore_accents": True}),
        ("за́йкаёїў", {"ignore_accents": True}),
        ("cœurёä", {"count_as": "œ=oe,ё=е", "ignore_accents": True}),
        ("".join(chr(0xAC00 + 29 * step) for step in range(385)), {"tiles": "basic-jamo"}),
        ("blijf", {"own_letters": "ij"}),
        ("அம்மா", {"tiles": "clusters"}),
        ("".join(chr(0xAC00 + 29 * step) for step in range(385)), {"tiles": "jamo"}),
    ],
    ids=range(9),
)
def test_the_module_reads_letters_as_python_does(page, word, options):
    alphabet = new_alphabet(**options)
    reading = alphabet._asdict() | {"count_as": dict(alphabet.count_as)}
    page.goto("options.json")
    script = "async (it) => (await import(new URL('static/solver.js', location))).lettersOf(...it)"
    assert page.evaluate(script, json.loads(json.dumps([word, reading]))) == [
        *alphabet.letters(word)
    ]


def test_the_manuals_example_runs_with_and_without_built_in_lists(browser, lighter_site, tmp_path):
    manual = (ROOT / "docs" / "site.md").read_text("utf-8")
    example = re.search(r"(?s)### solver\.js.*?```js\n(.*?)```", manual)[1]
    tree = write_tree(tmp_path / "mine.json", "ёж", "ёж,як", "ёж,уж", options=("--mode", "hard"))
    (tmp_path / "empty").mkdir()
    own = ("--no-built-in", "--tree", tree, "--runtime", tmp_path / "empty")
    assert guesstree("site", "--out", tmp_path / "site", *own).returncode == 0
    after_trace = advisor_of("likely").advise("trace:bbbbb").guess
    for site, moves in ((lighter_site, ["trace", after_trace]), (tmp_path / "site", ["ёж", "як"])):
        (site / "example.js").write_text(f"{example}export default [guess, next.guess];", "utf-8")
        with hosting(site) as host, watched_page(browser, host.address) as page:
            page.goto("options.json")
            run = "async () => (await import(new URL('example.js', location))).default"
            assert page.evaluate(run) == moves
