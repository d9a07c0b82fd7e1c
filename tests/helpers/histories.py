"""Histories that are made up, line by line as docs/formats.md describes them."""

import datetime
import json
import random

from exhaustive import colours

WORDS = ["crane", "moist", "abide", "brown", "plumb", "ghost", "fuzzy", "chord", "night", "lemon"]


def kept_game(guesses, answer, date="2026-01-01", costs=(), **fields):
    guesses = guesses.split() if isinstance(guesses, str) else guesses
    costs = [*costs, *[0.0] * len(guesses)][: len(guesses)]
    solved = guesses[-1] == answer
    return {
        "format": "guesstree-history",
        "version": 1,
        "id": f"{date}-{'-'.join(guesses)}",
        "date": date,
        "kept_at": 0,
        "practice": False,
        "puzzle": "5 letters",
        "guesses": guesses,
        "answer": answer,
        "solved": solved,
        "par": 3.5,
        "cost": sum(costs),
        "luck_guesses": 3.5 + sum(costs) - (len(guesses) if solved else 20),
        "turns": [
            {"pattern": colours(guess, answer), "best": "trace", "cost": cost}
            for guess, cost in zip(guesses, costs, strict=True)
        ],
        "solver_guesses": 3,
        "max_guesses": 6,
        "options": {"answers": "likely", "length": 5},
    } | fields


def daily_games(count, seed=0, **fields):
    """A game a day, up to the end of 2026. One in eight or so is practice."""
    rng, last = random.Random(seed), datetime.date(2026, 12, 31)
    for days_ago in reversed(range(count)):
        answer, *others = rng.sample(WORDS, 7)
        taken = rng.choices([2, 3, 4, 5, 6, 7], [2, 8, 12, 7, 3, 1])[0]
        guesses = [*others[: taken - 1], answer][:6]
        yield kept_game(
            guesses,
            answer,
            (last - datetime.timedelta(days_ago)).isoformat(),
            [rng.expovariate(8) for _ in guesses],
            id=f"{rng.getrandbits(40):010x}",
            practice=rng.random() < 0.125,
            solver_guesses=rng.choice([2, 3, 3, 3, 4, 4, 4, 5]),
            **fields,
        )


def write_history(path, games):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(game) + "\n" for game in games), encoding="utf-8")
    return path
