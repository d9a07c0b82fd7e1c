"""Plain searches for several boards and for the adversary, which try every guess everywhere."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import permutations
from math import prod
from typing import NamedTuple

from exhaustive import allowed, colours, random_game, trap_game
from guesstree.rules.modes import Mode
from support import advisor_of


class Figures(NamedTuple):
    value: Fraction
    lost: Fraction
    #: Until every word is found, in time or not.
    guesses: Fraction


class EveryWorld:
    """A world is a word for each board, or None for one that is solved, and its weight."""

    def __init__(self, game, price):
        self.game, self.price = game, price
        self.best = cache(self.best)

    def worlds(self, rows):
        played = [row.guess for row in rows]
        return tuple(
            (
                tuple(None if word in played else word for word in hidden),
                prod(map(self.game.weight.get, hidden)),
            )
            for hidden in permutations(self.game.answers, self.game.boards)
            if all(
                not clue or colours(row.guess, word) == clue.spelled
                for row in rows
                for clue, word in zip(row.shown, hidden, strict=True)
            )
        )

    def best(self, worlds, turns):
        if not any(worlds[0][0]):
            return Figures(0, 0, 0) if turns >= 0 else Figures(self.price, 1, 0)
        useful = (g for g in self.game.guesses if self.groups(g, worlds) != [worlds])
        return min(self.after([guess], worlds, turns) for guess in useful)

    def after(self, opening, worlds, turns):
        if not opening or not any(worlds[0][0]):
            return self.best(worlds, turns)
        figures, whole = [int(turns > 0), 0, 1], sum(weight for _, weight in worlds)
        for group in self.groups(opening[0], worlds):
            chance = Fraction(sum(weight for _, weight in group), whole)
            later = self.after(opening[1:], group, max(turns - 1, -1))
            figures = [own + chance * more for own, more in zip(figures, later, strict=True)]
        return Figures(*figures)

    def groups(self, guess, worlds):
        groups = {}
        for hidden, weight in worlds:
            shown = tuple(word and colours(guess, word) for word in hidden)
            left = tuple(None if word == guess else word for word in hidden)
            groups.setdefault(shown, []).append((left, weight))
        return list(map(tuple, groups.values()))


def small_boards(seed):
    """An advisor for two or three boards with few guesses to spare, and the plain search for it."""
    rng = random.Random(seed)
    game = trap_game(seed) if seed % 2 else random_game(seed, rng.randint(4, 7), 4)
    weights = game.weights and tuple(min(weight, 999) for weight in game.weights)
    game = replace(game, mode=Mode.NORMAL, reserve=(), weights=weights)
    game = game.without(frozenset(game.answers[6:]))
    boards = min(rng.choice([2, 2, 3]), len(game.answers))
    limit, price = boards + rng.randint(1, 2), rng.choice([None, None, 1, 3])
    advisor = advisor_of(
        loaded=game, boards=boards, max_guesses=limit, loss_cost=price and limit + price
    )
    return advisor, EveryWorld(advisor.game, price or 14)


def kept(guess, words):
    """The adversary's colours, and the words that they keep."""
    sizes = Counter(colours(guess, word) for word in words)
    order = str.maketrans("byg", "012")
    shown = min(sizes, key=lambda p: (-sizes[p], p.count("g"), p.count("y"), p.translate(order)))
    return shown, tuple(word for word in words if colours(guess, word) == shown)


def against_adversary(game, guess, words, legal):
    """The words left and the legal guesses after the adversary's reply."""
    shown, left = kept(guess, words)
    return left, tuple(
        word for word in legal if game.mode == "normal" or allowed(word, guess, shown, game.mode)
    )


def shortest_win(game, words, legal):
    level, turns = {(words, legal)}, 1
    while all(len(words) > 1 for words, _ in level):
        level = {against_adversary(game, guess, *both) for both in level for guess in both[1]}
        turns += 1
    return turns
