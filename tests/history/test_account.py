"""A sum adds up as it is written, for one game and for many."""

import random
import re

import pytest

from guesstree.history.account import Finished, account_of


def test_a_loss_is_set_apart_from_the_wins():
    games = [
        Finished(True, 3, 3.5, 0.4, 0.9),
        Finished(False, 20, 3.5, 1.5, -15),
        Finished(True, 4, 3.5, 0.2, -0.3),
    ]
    assert account_of(games).text == (
        "A win took 3.50 guesses on average: par was 3.50, choices cost 0.30, and luck saved 0.30. "
        "A loss counts as 20: par was 3.50, choices cost 1.50, and luck cost 15.00. "
        "With 1 loss the average is 9.00, which is 5.50 more."
    )
    assert account_of([]).text == ""


@pytest.mark.parametrize("digits", [1, 2, 3])
def test_the_written_parts_add_up_to_the_guesses_even_where_some_turns_have_no_grade(digits):
    rng = random.Random(digits)

    def game(has_gap):
        guesses, par, cost = rng.choice([2, 3, 4, 5, 20]), rng.uniform(3, 4), rng.expovariate(5)
        return Finished(guesses < 20, guesses, par, cost, par + cost - guesses + has_gap)

    for _ in range(500):
        has_gap = rng.random() < 0.2
        games = [game(has_gap) for _ in range(rng.randint(1, 16))]
        text = account_of(games, digits).text
        assert ("no grade" in text) == has_gap
        sums = re.findall(r"A (win|loss) \D+([\d.]+).*?: (.*?\d)\.(?: |$)", text)
        assert len(sums) == len({each.solved for each in games})
        for side, total, parts in sums:
            figures = re.findall(r"(was|cost|saved) ([\d.]+)", parts)
            added = sum(float(figure) * (-1 if verb == "saved" else 1) for verb, figure in figures)
            assert added == pytest.approx(float(total))
            own = [each.guesses for each in games if each.solved == (side == "win")]
            assert added == pytest.approx(sum(own) / len(own), abs=0.501 / 10**digits)
