"""A review's costs and luck, against plain searches over whole lists, and their sum."""

import math
import random
import re
from dataclasses import replace

import pytest

from exhaustive import Exhaustive, colours, random_game, small_games, split
from exhaustive_puzzles import against_adversary, shortest_win, small_boards
from guesstree.engine import beam
from guesstree.engine.limit import NO_LIMIT
from guesstree.engine.pool import Pool
from guesstree.play.practice import Adversary
from guesstree.reading.played import Played
from guesstree.reviewing.review import review
from guesstree.rules.position import Position
from support import advisor_of, game_of


def reviewed(advisor, guesses, answer, **options):
    return review(advisor, Played(guesses, answer).clues(advisor), answer=answer, **options)


def assert_adds_up(graded):
    """The figures add up exactly, and so do those of the sentence."""
    taken = len(graded.turns) if graded.solved else graded.loss_cost
    costs, luck = (math.fsum(getattr(t, x) for t in graded.turns) for x in ("cost", "luck_guesses"))
    assert taken == pytest.approx(graded.par + costs - luck, abs=1e-6)
    assert min(turn.cost for turn in graded.turns) >= 0
    said = re.findall(r"(as|took|was|cost|saved) (\d+(?:\.\d)?)", graded.sum_text)
    total, *parts = (-float(figure) if verb == "saved" else float(figure) for verb, figure in said)
    assert total == taken == pytest.approx(sum(parts))


def a_players_game(game, oracle, answer, rng):
    """Yield each guess, with the exhaustive values of the position and of that guess."""
    words, legal = tuple(game.commonest_first(game.answers)), frozenset(game.guesses)
    for turns in range(game.max_guesses, 0, -1):
        guess = rng.choice(sorted(oracle.playable(words, legal)))
        totals = oracle.least(words, legal, turns), oracle.after(guess, words, legal, turns)
        weight = sum(map(game.weight.get, words))
        yield guess, *(total / weight for total in totals)
        if guess == answer:
            return
        shown = colours(guess, answer)
        words, legal = tuple(split(guess, words)[shown]), oracle.still_legal(legal, guess, shown)


@pytest.mark.parametrize(("price", "exact"), [(14, False), (14, True), (2, False)])
def test_on_one_board_cost_and_luck_are_those_of_the_exhaustive_search(price, exact):
    lost = 0
    for seed, game in enumerate(small_games(60)):
        rng, oracle = random.Random(seed), Exhaustive(game, price=price)
        advisor = advisor_of(loaded=game, loss_cost=None if price == 14 else game.max_guesses + 2)
        answer = rng.choice(game.answers)
        guesses, values, own = zip(*a_players_game(game, oracle, answer, rng), strict=True)
        graded = reviewed(advisor, guesses, answer, exact=exact)
        later = [*values[1:], 0 if guesses[-1] == answer else price]
        for turn, before, played, after in zip(graded.turns, values, own, later, strict=True):
            expected = played - before, played - 1 - after
            assert (turn.cost, turn.luck_guesses) == pytest.approx(expected, abs=1e-7), seed
            assert not turn.estimated
        assert graded.par == pytest.approx(values[0])
        assert_adds_up(graded)
        lost += not graded.solved
    assert 10 < lost < 55


@pytest.mark.long
def test_on_two_and_three_boards_cost_and_luck_are_those_of_the_exhaustive_search():
    outcomes = set()
    for seed in range(40):
        rng, (advisor, plain) = random.Random(seed), small_boards(seed)
        game = advisor.game
        hidden, guesses = rng.sample(game.answers, game.boards), []
        while len(guesses) < game.max_guesses and not set(hidden) <= set(guesses):
            unsolved = [word for word in hidden if word not in guesses]
            guesses.append(rng.choice(rng.choice([unsolved, game.guesses])))
        graded = reviewed(advisor, guesses, ",".join(hidden))
        rows = [turn.clue for turn in graded.turns]
        at = [(plain.worlds(rows[:n]), game.max_guesses - n) for n in range(len(rows) + 1)]
        for turn, before, after in zip(graded.turns, at, at[1:], strict=False):
            own = plain.after([turn.guess], *before).value
            expected = own - plain.best(*before).value, own - 1 - plain.best(*after).value
            assert (turn.cost, turn.luck_guesses) == pytest.approx(expected, abs=1e-7), seed
            assert not turn.estimated
        assert_adds_up(graded)
        outcomes.add((game.boards, graded.outcome))
    assert len(outcomes) == 4


@pytest.mark.long
def test_against_the_adversary_a_cost_is_how_much_longer_the_shortest_win_gets():
    costs = set()
    for seed in range(40):
        rng, game = random.Random(seed), replace(random_game(seed, probes=6), reserve=())
        advisor, now = advisor_of(loaded=game, adversary=True), (game.answers, game.guesses)
        guesses, lengths = [], [shortest_win(game, *now)]
        while lengths[-1]:
            guesses.append(rng.choice(rng.choice(now)))
            won, now = now[0] == (guesses[-1],), against_adversary(game, guesses[-1], *now)
            lengths.append(0 if won else shortest_win(game, *now))
        graded = review(advisor, Adversary(advisor, 0).play((), guesses))
        for turn, before, after in zip(graded.turns, lengths, lengths[1:], strict=False):
            assert (turn.cost, turn.luck_guesses) == (1 + after - before, 0), seed
            costs.add(turn.cost)
        assert_adds_up(graded)
    assert costs >= {0, 1}


def test_luck_averages_zero_over_the_answers():
    for seed, game in enumerate(small_games(30)):
        advisor, oracle = advisor_of(loaded=game), Exhaustive(game)
        playable = oracle.playable(game.commonest_first(game.answers), game.guesses)
        guess, whole = random.Random(seed).choice(playable), sum(game.weight.values())
        luck = {a: reviewed(advisor, [guess], a).turns[0].luck_guesses for a in game.answers}
        assert sum(game.weight[a] / whole * luck[a] for a in luck) == pytest.approx(0, abs=1e-7)


def test_luck_averages_zero_over_the_ways_to_hide_several_words():
    for seed in range(8):
        advisor, plain = small_boards(seed)
        guess, worlds = random.Random(seed).choice(advisor.game.guesses), plain.worlds(())
        luck = (
            weight * reviewed(advisor, [guess], ",".join(hidden)).turns[0].luck_guesses
            for hidden, weight in worlds
        )
        assert sum(luck) / sum(weight for _, weight in worlds) == pytest.approx(0, abs=1e-7)


@pytest.mark.long
@pytest.mark.parametrize(
    ("guesses", "answer", "options"),
    [
        ("raise power mower lower tower cover", "joker", {}),
        ("raise power mower lower tower cover fuzzy joker", "joker", {}),
        ("stare stare slaet shave", "shave", {"mode": "hard", "used": ["shake", "shape"]}),
        (
            "crane moist mound spice fuzzy mamma batch vigor",
            "spice,mound,batch,vigor",
            {"boards": 4},
        ),
    ],
)
def test_the_sum_holds_with_estimates_too_and_no_grade_disagrees_with_its_cost(
    guesses, answer, options
):
    graded = reviewed(advisor_of("likely", **options), guesses.split(), answer)
    assert graded.turns[0].estimated
    assert_adds_up(graded)
    by_cost = sorted(graded.turns, key=lambda turn: turn.cost)
    assert sorted((turn.skill for turn in by_cost), reverse=True) == [t.skill for t in by_cost]
    grades = [["best", "ranked", "wasted"].index(turn.grade) for turn in by_cost]
    assert grades == sorted(grades)
    for turn in graded.turns:
        assert (turn.luck - 50) * turn.luck_guesses >= 0
        assert ("saved" in turn.luck_text) == (turn.luck_guesses >= 0.005)


@pytest.mark.parametrize(
    ("opener", "mode", "published"), [("raise", "normal", 8014), ("stare", "hard", 8208)]
)
def test_the_estimate_of_an_opener_is_within_a_fiftieth_of_its_published_value(
    opener, mode, published, reference
):
    game = game_of(reference / "answers-2315.txt", reference / "guesses-12972.txt", mode=mode)
    pool = Pool.of(Position.of(game))
    estimate = beam.estimate(pool, pool.lexicon.place[opener], 14, NO_LIMIT.scaled(2))
    assert estimate.value == pytest.approx(published / 2315, abs=0.02)


def test_a_review_is_the_same_before_and_after_its_answer_joins_the_past_answers():
    words = advisor_of().game.answers[::20]
    for past in ([], words[:30]):
        before, after = (advisor_of(words, used=[*past, *more]) for more in ([], [words[50]]))
        game = [words[7], words[60], words[50]], words[50]
        assert reviewed(before, *game).as_json() == reviewed(after, *game).as_json()
