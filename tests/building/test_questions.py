"""Losses and fixed openings in trees, opener tables and live positions."""

import json
import math
import random
from dataclasses import replace

import polars as pl
import pytest

import guesstree as api
from exhaustive import Exhaustive, colours, random_game, split, trap_game
from guesstree.engine.score import DEAREST
from guesstree.trees.referee import verify
from guesstree.trees.replay import FaultyTree
from guesstree.trees.store import load_tree
from guesstree.trees.tree import Proof, Tree
from running import every, sliced_game
from small_trees import sealed
from support import advisor_of, build, error_of, game_of, guesstree, json_of, write_list

#: Each way to count a loss: the options, and its price beyond the limit.
WAYS = {"safest": DEAREST, "optimal": math.inf, "dear": 4, "cheap": 1}
each_way = pytest.mark.parametrize("way", WAYS)


def options_of(way, game):
    if way in ("safest", "optimal"):
        return {"strategy": way}
    return {"strategy": "optimal", "loss_cost": game.max_guesses + WAYS[way]}


def games(count):
    small = (random_game(seed, max_guesses=2 + seed % 3) for seed in range(count))
    return [*small, *map(trap_game, range(count // 3))]


def counted(tree, price):
    """From the games as they are played out: a lost one is the limit and the price."""
    limit, rows = tree.game.max_guesses, api.games(tree).select("answer", "guesses").rows()
    return sum(tree.game.weight[a] * (n if n <= limit else limit + price) for a, n in rows)


def published(reference, answers=2315, **options):
    return game_of(reference / f"answers-{answers}.txt", reference / "guesses-12972.txt", **options)


@each_way
def test_a_tree_is_as_good_as_any_with_its_opening(way):
    ended = 0
    for game in games(60):
        rng, plain = random.Random(game.digest), Exhaustive(game, price=WAYS[way])
        opening = rng.sample(game.guesses, rng.randint(0, min(3, game.max_guesses)))
        options = options_of(way, game) | {"opener": opening or None}
        if (least := plain.total(*opening)) == math.inf:
            with pytest.raises(api.NoResult, match="safest"):
                api.build_tree(game, **options)
            continue
        tree = api.build_tree(game, **options)
        assert (counted(tree, WAYS[way]), tree.proof) == (least, "opener" if opening else "full")
        paths = api.games(tree)["path"].to_list()
        kept = [path[: len(opening)] == opening[: len(path)] for path in paths]
        assert all(kept) or game.mode != "normal"
        ended += not all(kept)
    assert ended, "some mode should end an opening early"


@pytest.mark.long
@each_way
@pytest.mark.parametrize("fixed", [0, 1, 2])
def test_an_opener_table_has_the_exact_totals_and_the_referees_figures(way, fixed):
    for game in (game for game in games(24) if game.max_guesses > fixed):
        plain, after = Exhaustive(game, price=WAYS[way]), list(game.guesses[:fixed])
        words = plain.playable(game.commonest_first(game.answers), game.guesses)
        totals = {word: plain.total(*after, word) for word in words if word not in after}
        totals = {word: total for word, total in totals.items() if total < math.inf}
        options = options_of(way, game) | {"after": after or None}
        if not totals:
            continue
        table = api.openers(game, **options)
        assert dict(table.select("opener", "total").rows()) == {
            word: total % DEAREST for word, total in totals.items()
        }
        assert [totals[word] for word in table["opener"]] == sorted(totals.values())
        assert api.openers(game, top=2, **options).rows() == table.head(2).rows()
        row = table.row(-1, named=True)
        tree = api.build_tree(game, **options_of(way, game), opener=[*after, row["opener"]])
        taken = api.games(tree)["guesses"].to_list()
        assert row["distribution"] == [taken.count(n + 1) for n in range(max(taken))]
        assert (row["worst"], row["lost"]) == (max(taken), sum(n > game.max_guesses for n in taken))


@pytest.mark.parametrize("way", ["safest", "dear", "cheap"])
def test_any_position_has_a_best_move_and_each_guess_its_figures(way):
    for game in games(60):
        plain, first = Exhaustive(game, price=WAYS[way]), game.guesses[-1]
        groups = split(first, game.commonest_first(game.answers))
        shown = max(groups, key=lambda shown: len(groups[shown]))
        left, legal = tuple(groups[shown]), plain.still_legal(game.guesses, first, shown)
        turns, weight = game.max_guesses - 1, sum(map(game.weight.get, left))
        totals = {w: plain.after(w, left, legal, turns) for w in plain.playable(left, legal)}
        least, clue = min(totals.values()), f"{first}:{shown}"

        advisor = advisor_of(loaded=game, **options_of(way, game))
        advice, splits = advisor.advise(clue), advisor.rank(clue, len(totals)).splits
        assert (totals[advice.guess], advice.proved, splits[0].word) == (least, True, advice.guess)
        for each in (each for each in splits if turns > 1 or each.possible):
            assert each.total == totals[each.word] % DEAREST
            assert each.mean == pytest.approx(each.total / weight)
            assert each.cost == pytest.approx((each.total - least % DEAREST) / weight)
            if way == "safest":
                assert each.win_chance == pytest.approx(1 - totals[each.word] // DEAREST / weight)

        def wins(answer, advisor=advisor, clue=clue, turns=turns):
            clues = [clue]
            while guess := advisor.advise(clues).guess:
                clues.append(f"{guess}:{colours(guess, answer)}")
            return len(clues) - 1 <= turns

        won = sum(game.weight[answer] for answer in left if wins(answer)) / weight
        assert [advice.win_chance, splits[0].win_chance] == pytest.approx([won, won])


def test_recursive_minds_the_limit_once_it_has_a_loss_cost():
    gains = 0
    for game in games(45):
        cost = game.max_guesses + 4
        minding = counted(api.build_tree(game, "recursive", loss_cost=cost), 4)
        assert minding == Exhaustive(game, price=4).total()  # so few words are searched in full
        gains += minding < counted(api.build_tree(game, "recursive"), 4)
    assert gains


@pytest.mark.parametrize("seed", range(4))
def test_recursive_with_a_loss_cost_is_no_worse_than_entropy_on_a_larger_game(seed):
    game = random_game(seed, answers=120, probes=40, max_guesses=3)
    trees = api.build_tree(game, "recursive", loss_cost=9), api.build_tree(game, "entropy")
    assert counted(trees[0], 6) <= counted(trees[1], 6)


@pytest.mark.parametrize(("opener", "wins"), [("trace", 1388), ("salet", 1369)])
def test_the_most_wins_within_three_are_the_published_ones(reference, opener, wins):
    assert api.build_tree(published(reference, max_guesses=3), "safest", opener=opener).lost == (
        2315 - wins
    )


def test_where_no_game_need_be_lost_safest_is_optimal(reference):
    game = published(reference)
    safest, optimal = (api.build_tree(game, name, opener="salet") for name in ("safest", "optimal"))
    assert (safest.total, safest.moves) == (7920, optimal.moves)


def test_fixed_openings_have_their_published_totals(reference):
    game = published(reference, 2309)
    assert api.build_tree(game, "optimal", opener=["parse", "clint"]).total == 8302
    table = api.openers(game, only=["toils", "spilt"], after="crane")
    assert table.select("opener", "total").rows() == [("spilt", 8313), ("toils", 8350)]


def test_a_player_is_kept_to_the_opening_until_they_leave_it_or_the_mode_ends_it():
    def move(*arguments):
        return json_of(guesstree("next", *arguments, "--json"))["guess"]

    assert guesstree("defaults", "--opener", "CRANE, toils").returncode == 0
    assert [move(), move("crane:bbbbb"), move("crane:ggggb")] == ["crane", "toils", "toils"]
    assert move("crane:ggggb", "--mode", "hard") == "crank"
    assert move("slate:ggggb") != "toils"
    assert "(your opening)" in guesstree("next", "crane:bbbbb").stdout


def test_a_prepared_opening_is_looked_up_and_forced_on_nobody(tmp_path):
    game, (first, second) = sliced_game(tmp_path), every(20)[:2]
    opening, clue = ["--opener", f"{first},{second}"], f"{first}:{colours(first, every(20)[9])}"
    (tree,) = json_of(guesstree("prepare", *game, *opening, "--json"))["trees"]
    assert (tree["opening"], tree["proof"]) == ([first, second], "opener")
    advice = json_of(guesstree("next", clue, *game, *opening, "--json"))
    assert (advice["guess"], advice["source"], advice["proved"]) == (second, "tree", False)
    assert json_of(guesstree("next", clue, *game, "--json"))["source"] == "live"
    assert json_of(guesstree("verify", tree["name"], "--prove", "--json"))["proved"]
    compared = json_of(guesstree("compare", tree["name"], "--json"))["trees"]
    assert compared[0]["optimum"] is None


def edited(path, **changes):
    """As someone would who knows how the checksum is made."""
    path.write_text(json.dumps(sealed(json.loads(path.read_text()) | changes)))
    return path


def test_a_claim_is_reported_as_a_claim_and_a_false_one_fails_the_proof(tmp_path):
    out, game = tmp_path / "tree.json", sliced_game(tmp_path)
    write_list(tmp_path / "guesses.txt", [*every(40, "guesses"), "fuzzy"])
    assert "Proved optimal given" in build("tree", *game, "--opener", "fuzzy", "--out", out).stdout
    assert "Proved optimal given" in guesstree("verify", out, "--prove").stdout
    shown = guesstree("verify", edited(out, proof="full")).stdout
    assert "claims to be optimal" in shown
    assert "Proved" not in shown
    assert "does better" in error_of(guesstree("verify", out, "--prove"), 1)

    build("tree", *game, "--strategy", "score", "--out", out)
    assert not json_of(guesstree("verify", out, "--prove", "--json"))["proved"]
    assert "does better" in error_of(guesstree("verify", edited(out, proof="opener"), "--prove"), 1)


@pytest.mark.parametrize("how", [["--strategy", "safest"], ["--loss-cost", 5]])
def test_a_tree_that_loses_is_stored_proved_and_recorded_for_its_own_question(tmp_path, how):
    out, record = tmp_path / "tree.json", tmp_path / "proof.json"
    tree = ["tree", *sliced_game(tmp_path), "--max-guesses", 2, "--out", out, "--json"]
    verdict = json_of(build(*tree, *how, "--record", record))
    assert (verdict["proof"], verdict["complete"], verdict["lost"] > 0) == ("full", True, True)
    assert json_of(guesstree("verify", out, "--prove", "--json"))["proved"]
    assert json_of(build(*tree, *how, "--recorded", record))["proof"] == "full"
    assert json_of(build(*tree, "--loss-cost", 3, "--recorded", record))["proof"] == "opener"
    assert load_tree(out).tree.settings == {"loss_cost": 3}


def test_a_build_that_was_cut_short_says_so(tmp_path):
    tree = ["tree", *sliced_game(tmp_path), "--json", "--out", tmp_path / "tree.json"]
    assert not json_of(build(*tree, "--time-limit", 0))["complete"]
    assert json_of(build(*tree, "--time-limit", 0, "--strategy", "entropy"))["complete"]


def test_the_referee_holds_a_tree_to_the_reserve_and_to_its_opening():
    game = replace(api.load_game({"bat": 9, "cat": 1}), reserve=("cat",))
    moves = {"guess": "cat", "then": {"bgg": {"guess": "bat"}}}
    with pytest.raises(FaultyTree, match="CAT is too obscure to play"):
        verify(Tree(game, moves, "entropy"))
    with pytest.raises(FaultyTree, match="CAT is too obscure to play"):
        verify(Tree(game, moves, "custom", proof=Proof.FULL))
    assert verify(Tree(game, moves, "entropy", opener_given=True)).total == 19
    with pytest.raises(FaultyTree, match="the opening has HAT"):
        verify(Tree(game, moves, "entropy", opener_given=True, followers=("hat",)))


def test_the_table_of_words_that_follow_is_stored_with_its_opening(tmp_path):
    out, first = tmp_path / "openers.parquet", every(20)[0]
    result = build("openers", *sliced_game(tmp_path), "--after", first, "--top", 2, "--out", out)
    best = f"{first},{pl.read_parquet(out)['opener'][0]}"
    assert result.stdout.splitlines()[1].split()[:2] == ["1", best]
    assert pl.read_parquet_metadata(out)["after"] == first


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--loss-cost 6", "more than the limit of 6"),
        ("--loss-cost 9 --strategy entropy", "takes no loss cost"),
        ("--loss-cost 9 --strategy safest", "takes no loss cost"),
        ("--opener crane,crane", "different words"),
        ("--opener ,", "different words"),
        ("--opener crane,toils --max-guesses 1", "at most 1"),
        ("--opener crane,toil", "has 4 letters"),
        ("--opener slate,crony --tree entropy-5", "opens with SLATE"),
    ],
)
def test_a_senseless_question_is_refused(arguments, cause):
    assert cause in error_of(guesstree("next", *arguments.split()))


def test_a_saved_strategy_and_loss_cost_give_way_together():
    trap = ["next", "catch:bgggg", "--max-guesses", 3, "--mode", "hard", "--json"]
    assert json_of(guesstree("defaults", "--loss-cost", 9, "--json"))["defaults"]["loss_cost"] == 9
    advice = json_of(guesstree(*trap))
    assert (advice["strategy"], advice["proved"]) == ("search", True)
    assert 0 < advice["win_chance"] < 1
    assert sum(advice["chances"].values()) == pytest.approx(1)
    assert json_of(guesstree(*trap, "--strategy", "safest"))["strategy"] == "safest"
    assert "loss_cost" not in guesstree("defaults", "--strategy", "safest").stdout


def test_a_proved_tree_that_never_loses_serves_safest_too():
    advice = json_of(guesstree("next", "--answers", "answers", "--strategy", "safest", "--json"))
    assert (advice["source"], advice["proved"], advice["win_chance"]) == ("tree", True, 1)
