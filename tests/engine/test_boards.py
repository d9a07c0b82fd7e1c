"""Several boards, against a search that lists every way to hide the words and tries every guess."""

import random
from dataclasses import replace

import numpy as np
import pytest

from exhaustive import colours
from exhaustive_puzzles import small_boards
from guesstree.engine.shuffle import permutation
from guesstree.play.advisors import advisor_for
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from support import advisor_of


def figures_of(advice):
    return pytest.approx((advice.value, 1 - advice.win_chance, advice.expected), abs=1e-8)


@pytest.mark.parametrize("batch", range(3))
def test_an_endgames_move_has_the_least_value_and_the_figures_that_it_states(batch):
    proved = risky = 0
    for seed in range(batch * 30, batch * 30 + 30):
        rng, (advisor, plain) = random.Random(seed), small_boards(seed)
        game, position = advisor.game, advisor.position()
        hidden = rng.sample(game.answers, game.boards)
        while (advice := advisor.advise(position)).guess:
            worlds, turns = plain.worlds(position.clues), position.turns_left
            assert advice.proved
            assert plain.best(worlds, turns) == figures_of(advice), seed
            assert plain.after([advice.guess], worlds, turns) == figures_of(advice), seed
            proved, risky = proved + 1, risky + (0 < advice.win_chance < 1)
            guess = rng.choice([advice.guess, advice.guess, rng.choice(game.guesses)])
            position = advisor.after(position, advisor.clue_for(guess, hidden, position.clues))
    assert proved > 60
    assert risky > 3


def test_the_figures_of_a_fixed_opening_are_those_of_playing_all_of_it():
    for seed in range(30):
        advisor, plain = small_boards(seed)
        opening = random.Random(seed).sample(advisor.game.guesses, 3)
        advice = advisor_for(replace(advisor.setup, opening=tuple(opening))).advise()
        assert plain.after(opening, plain.worlds(()), advisor.game.max_guesses) == figures_of(
            advice
        )


def test_a_boards_chances_are_those_of_all_the_ways_to_hide_the_words():
    for seed in range(30):
        advisor, plain = small_boards(seed)
        worlds = plain.worlds(())
        whole = sum(weight for _, weight in worlds)
        for word, chance in advisor.advise().boards[0].likely.items():
            own = sum(weight for hidden, weight in worlds if hidden[0] == word)
            assert chance == pytest.approx(own / whole)


def test_no_sure_miss_is_played_to_guard_a_very_unlikely_word_unless_a_loss_is_dear():
    words = {"hippy": 500, "zippy": 500, "yippy": 3, "geode": 500, "exode": 3}
    rules = {"boards": 2, "max_guesses": 4}
    clue = "plumb:ybbbb/bbbbb"
    assert advisor_of(words, ["hertz"], **rules).advise(clue).guess in words
    guarded = advisor_of(words, ["hertz"], loss_cost=10**6, **rules).advise(clue)
    assert (guarded.guess, guarded.win_chance) == ("hertz", 1)


@pytest.mark.parametrize(
    ("boards", "options"),
    [(4, {}), (32, {}), (2, {"answers": "likely"}), (3, {"strategy": "groups"})],
)
def test_a_known_word_is_played_at_once_and_every_word_is_found_in_time(boards, options):
    advisor = advisor_for(set_up(Options(boards=boards, **options)))
    hidden = random.Random(boards).sample(set_up(Options()).game.answers, boards)
    played, left = advisor.solve(",".join(hidden)), [advisor.game.answers] * boards
    assert played.solved
    assert set(hidden) <= set(played.guesses)
    for turn, guess in enumerate(played.guesses):
        known = {words[0] for words in left if len(words) == 1} - set(played.guesses[:turn])
        assert guess in known or not known
        left = [
            [word for word in words if colours(guess, word) == colours(guess, answer)]
            for words, answer in zip(left, hidden, strict=True)
        ]


def test_with_no_guess_to_spare_the_move_could_solve_a_board_however_many_words_are_left():
    for limit, could_solve in ((3, True), (7, False)):
        advisor = advisor_for(set_up(Options(boards=2, max_guesses=limit)))
        advice = advisor.advise("slate:bbybg/bybbb")
        assert (advice.guess in advice.candidates) == could_solve


@pytest.mark.parametrize(("count", "seed"), [(1, 0), (2, 3), (256, 0), (1000, 7)])
def test_the_shuffle_is_numpys(count, seed):
    assert permutation(count, seed) == np.random.RandomState(seed).permutation(count).tolist()
