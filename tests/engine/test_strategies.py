from functools import cache

import pytest

from guesstree.engine.engine import Engine, planner_for
from guesstree.engine.pool import Pool
from guesstree.engine.strategies import STRATEGIES, strategy_named
from guesstree.errors import BadInput
from guesstree.rules.clues import clue_for
from guesstree.rules.game import new_game
from guesstree.rules.position import Position
from guesstree.rules.words import WordList
from guesstree.trees.replay import replay
from plain_ranking import ONE_TURN, colours, is_legal, made_up_game, measures, sort_key


@cache
def measured(game, clues):
    """The plain measures of each legal guess, and the number of candidates."""
    weight = {
        word: weight
        for word, weight in game.weight.items()
        if all(colours(guess, word) == shown for guess, shown in clues)
    }
    legal = [guess for guess in game.guesses if is_legal(guess, clues, game.mode)]
    return {guess: measures(guess, weight) for guess in legal}, len(weight)


def plain_ranking(game, strategy, clues=(), bonus=0.15):
    found, remaining = measured(game, clues)
    weight = game.weight if game.weights else {}
    if len(clues) + 1 == game.max_guesses:
        return sorted(found, key=lambda w: (not found[w]["possible"], -weight.get(w, 0), w))
    return sorted(
        found, key=lambda w: (sort_key(strategy, found[w], remaining, bonus), -weight.get(w, 0), w)
    )


@pytest.mark.parametrize("strategy", ONE_TURN)
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("answers", [1, 2, 3, 9, 25, 57, 100, 101])
def test_each_strategy_ranks_guesses_by_its_measure_and_tie_breaks(strategy, answers, weighted):
    game = made_up_game(answers, weighted=weighted)
    expected = plain_ranking(game, strategy)
    for top in (1, 5, 1000):
        ranking = Engine(STRATEGIES[strategy]).study(Position.of(game)).rank(top)[0]
        assert [split.word for split in ranking] == expected[:top]


def test_letters_gives_way_to_entropy_at_five_hundred_words():
    above, at = (Position.of(made_up_game(answers, length=4)) for answers in (501, 500))
    ranking = Engine(STRATEGIES["letters"]).study(above).rank(20)[0]
    assert [split.word for split in ranking] == plain_ranking(above.game, "letters")[:20]
    assert (
        Engine(STRATEGIES["letters"]).study(at).rank(20)[0]
        == Engine(STRATEGIES["entropy"]).study(at).rank(20)[0]
    )


@pytest.mark.parametrize("strategy", ONE_TURN)
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_a_position_gets_the_same_move_from_a_tree_live_and_by_hand(strategy, mode, weighted):
    game = made_up_game(60, weighted=weighted, mode=mode, length=4)
    start = Position.of(game)
    planner = planner_for(STRATEGIES[strategy], Pool.of(start))
    for answer, path in replay(planner.moves(planner.root), start).items():
        position = start
        for guess in path:
            clues = tuple((clue.guess, clue.spelled) for clue in position.clues)
            assert guess == Engine(STRATEGIES[strategy]).analyse(position).guess
            assert guess == plain_ranking(game, strategy, clues)[0]
            position = position.after(clue_for(guess, answer))


@pytest.mark.parametrize(("bonus", "move"), [(0, "jibed"), (0.15, "jibed"), (1, "bumpy")])
def test_a_large_enough_bonus_prefers_a_word_that_could_win(bonus, move):
    game = new_game(WordList(("bumpy", "dumpy", "jumpy"), (2, 1, 1)), ["jibed"])
    assert Engine(strategy_named("entropy", bonus)).analyse(Position.of(game)).guess == move


def test_an_unknown_strategy_is_told_the_choices():
    with pytest.raises(BadInput) as refusal:
        strategy_named("luck")
    assert all(name in str(refusal.value) for name in [*ONE_TURN, "optimal", "recursive"])


@pytest.mark.parametrize("bonus", [-1, float("nan"), float("inf")])
def test_a_bonus_must_be_a_number_of_bits(bonus):
    with pytest.raises(BadInput, match="out of range"):
        strategy_named("entropy", bonus)
