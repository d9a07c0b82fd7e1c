"""With one guess left only a candidate can win, and the likeliest wins most often."""

import json

import pytest

from exhaustive import SCORERS, random_game
from guesstree.building.whole import build_tree
from guesstree.engine.strategies import STRATEGIES
from guesstree.play.practice import hint
from guesstree.reviewing.review import review
from guesstree.rules.clues import clue_for
from guesstree.trees.referee import examine
from guesstree.trees.shelf import load_named, shelf
from guesstree.trees.store import _checksum
from small_trees import ANSWERS, probing, saved
from support import advisor_of, guesstree, json_of, write_list

ATCH = "fuzzy:bbbbb vivid:bbbbb queen:bbbbb error:bbbbb watch:bgggg"


def assert_last_guesses_are_likeliest(game, paths):
    """`paths` has each answer's guesses. Returns how many last guesses had a choice."""
    last, fitting, score = game.max_guesses - 1, {}, SCORERS[game.feedback.name]
    for answer, path in paths.items():
        if len(path) > last:
            seen = tuple((guess, score(guess, answer)) for guess in path[:last])
            fitting.setdefault((seen, path[last]), {})[answer] = game.weight[answer]
    for (seen, guess), weights in fitting.items():
        assert weights.get(guess) == max(weights.values()), (game, seen, guess)
    return sum(len(weights) > 2 for weights in fitting.values())


@pytest.mark.long
@pytest.mark.parametrize("name", [name for name in STRATEGIES if name != "optimal"])
def test_every_tree_ends_on_the_likeliest_candidate_for_every_answer(name):
    games = [random_game(seed, max_guesses=1 + seed % 3) for seed in range(60)]
    games += [random_game(seed, answers=70, max_guesses=2) for seed in range(4)]
    trees = (build_tree(game, STRATEGIES[name]) for game in games)
    assert sum(assert_last_guesses_are_likeliest(t.game, examine(t)[1]) for t in trees) > 30


@pytest.mark.parametrize("name", STRATEGIES)
def test_every_live_game_ends_on_the_likeliest_candidate(name):
    choices = 0
    for seed in range(25):
        game = random_game(seed, max_guesses=2)
        advisor = advisor_of(loaded=game, strategy=name)
        for answer in game.answers:
            position = advisor.position([clue_for(game.guesses[0], answer)])
            left = {word: game.weight[word] for word in position.candidates}
            if not position.solved:
                moves = advisor.advise(position).guess, advisor.rank(position, 1).splits[0].word
                assert [left.get(move) for move in moves] == [max(left.values())] * 2
                choices += len(left) > 2
    assert choices > 30


@pytest.mark.long
@pytest.mark.parametrize("name", [tree.name for tree in shelf(saved_trees=False)])
def test_every_shipped_tree_ends_on_the_likeliest_candidate(name):
    (tree,) = load_named([name]).values()
    assert_last_guesses_are_likeliest(tree.game, examine(tree)[1])


def test_a_review_ranks_a_last_guess_that_cannot_win_below_every_one_that_can():
    for seed in range(40):
        game = random_game(seed, max_guesses=1)
        advisor, missed = advisor_of(loaded=game), set(game.guesses) - set(game.answers)
        position = advisor.position()
        likeliest = max(game.weight.values()) / position.weight

        def graded(word, advisor=advisor, position=position):
            other = next(answer for answer in position.candidates if answer != word)
            return review(advisor, [clue_for(word, other)]).turns[0]

        for turn in map(graded, missed):
            assert (turn.cost, turn.better_than) == (pytest.approx(14 * likeliest), 0)
        for turn in map(graded, set(game.answers) - set(game.reserve)):
            assert turn.better_than > 0 or not missed
            own = game.weight[turn.guess] / position.weight
            assert turn.cost == pytest.approx(14 * (likeliest - own), abs=1e-7)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (ATCH, "batch catch hatch latch match patch"),
        (
            "--answers likely crane:bbbby sleet:ybbgb dumbo:bbbbb wispy:bgybb fives:bgggg",
            "gives hives jives",
        ),
        (
            "--answers likely --mode hard adieu:bbbgb tower:bgbgg mover:bgbgg roper:bgbgg "
            "foyer:bgbgg",
            "sober",  # of weight 1000, where JOKER has 950
        ),
    ],
)
def test_the_sixth_guess_can_win(arguments, words):
    assert json_of(guesstree("next", *arguments.split(), "--json"))["guess"] in words.split()


def test_the_last_hint_and_the_last_suggestions_can_win():
    advisor = advisor_of()
    assert hint(advisor, ATCH, level=2).hint.endswith("ATCH.")
    assert all(split.possible for split in advisor.suggest(advisor.position(ATCH)).splits)


def test_empty_could_not_win():
    game = ["stare", "snake", "kiddo", "scale", "ought", "empty", "--answer", "shame"]
    last = json_of(guesstree("review", *game, "--json"))["turns"][-1]
    assert (last["grade"], last["better_than"]) == ("wasted", 0)


def test_a_stored_tree_that_probes_on_the_last_turn_is_not_followed_there(tmp_path):
    tree = saved(probing(max_guesses=1), tmp_path / "tree.json")
    assert json_of(guesstree("next", "--tree", tree, "--json"))["guess"] in ANSWERS


@pytest.mark.parametrize("first_release", [False, True])
def test_the_lookup_prefers_the_tree_that_loses_less(tmp_path, home, first_release):
    answers = write_list(tmp_path / "a", {"bat": 50, "cat": 20, "hat": 5, "mat": 1})
    game = ["--answers", answers, "--guesses", write_list(tmp_path / "g", ["chm"])]
    game += ["--max-guesses", 2, "--json"]
    safe, quick = (json_of(guesstree("prepare", *game, "--opener", w)) for w in ("chm", "bat"))
    assert quick["trees"][0]["mean"] < safe["trees"][0]["mean"]
    for path in (home / "trees").iterdir() if first_release else ():
        fields = json.loads(path.read_text())
        checksum, share = fields.pop("checksum"), fields.pop("lost_share")
        older = path.read_text().replace(f',"lost_share":{share}', "")
        path.write_text(older.replace(checksum, _checksum(fields)))
    assert json_of(guesstree("next", *game))["guess"] == "chm"
