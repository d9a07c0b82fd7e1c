"""Several boards, against a search that lists every way to hide the words and tries every guess."""

import random
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import permutations
from math import prod

import pytest

from exhaustive import colours, random_game, trap_game
from guesstree.play.advisors import advisor_for
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.rules.modes import Mode


def plain_search(game):
    """The weight lost and then the guesses, by weight. A solved board's word is None."""

    @cache
    def best(worlds, turns):
        if not any(worlds[0][0]):
            return (turns < 0) * sum(weight for _, weight in worlds), 0
        return min(filter(None, (after(guess, worlds, turns) for guess in game.guesses)))

    def after(guess, worlds, turns):
        groups = {}
        for hidden, weight in worlds:
            shown = tuple(word and colours(guess, word) for word in hidden)
            left = tuple(None if word == guess else word for word in hidden)
            groups.setdefault(shown, []).append((left, weight))
        if list(groups.values()) == [list(worlds)]:
            return None
        parts = [best(tuple(group), max(turns - 1, -1)) for group in groups.values()]
        return sum(p[0] for p in parts), sum(p[1] for p in parts) + sum(w for _, w in worlds)

    return best, after


def worlds_after(game, rows):
    every = permutations(game.answers, game.boards)
    return tuple(
        (tuple(None if w in played else w for w in hidden), prod(map(game.weight.get, hidden)))
        for played in [[row.guess for row in rows]]
        for hidden in every
        if all(
            not clue or colours(row.guess, word) == clue.spelled
            for row in rows
            for clue, word in zip(row.shown, hidden, strict=True)
        )
    )


@pytest.mark.parametrize("batch", range(4))
def test_an_endgame_has_the_least_risk_and_then_the_fewest_guesses(batch):
    proved = risky = 0
    for seed in range(batch * 30, batch * 30 + 30):
        rng = random.Random(seed)
        game = trap_game(seed) if seed % 2 else random_game(seed, rng.randint(4, 7), 4)
        weights = game.weights and tuple(min(weight, 999) for weight in game.weights)
        game = replace(game, mode=Mode.NORMAL, reserve=(), weights=weights).without(
            frozenset(game.answers[7:])
        )
        boards = min(rng.choice([2, 2, 3]), len(game.answers))
        options = Options(loaded=game, boards=boards, max_guesses=boards + rng.randint(1, 2))
        advisor = advisor_for(set_up(options))
        game, position = advisor.game, advisor.position()
        hidden, (best, after) = rng.sample(game.answers, boards), plain_search(advisor.game)
        while (advice := advisor.advise(position)).guess:
            worlds = worlds_after(game, position.clues)
            (lost, guesses), weight = best(worlds, position.turns_left), sum(w for _, w in worlds)
            lost_by_advice, by_advice = after(advice.guess, worlds, position.turns_left)
            assert advice.proved
            for share, expected in (
                (1 - Fraction(lost, weight), advice.win_chance),
                (1 - Fraction(lost_by_advice, weight), advice.win_chance),
                (Fraction(guesses, weight), advice.expected),
                (Fraction(by_advice, weight), advice.expected),
            ):
                assert share == pytest.approx(expected, abs=1e-8), seed
            proved, risky = proved + 1, risky + (0 < lost < weight)
            guess = rng.choice([advice.guess, advice.guess, rng.choice(game.guesses)])
            position = advisor.after(position, advisor.clue_for(guess, hidden, position.clues))
    assert proved > 60
    assert risky > 3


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
