"""Find out whether a game's guesses have the symmetry that `kernels.symmetry` makes use of."""

from functools import lru_cache
from itertools import islice, permutations

import numpy as np
from numpy.typing import NDArray

from guesstree.engine.pool import Pool
from guesstree.rules.feedback.matrix import Letters
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode

#: The kernels keep a number for every string of the symbols.
_MOST_CODES = 1 << 20
#: These orders move only the last six places. More would take longer to try than they save.
_MOST_ORDERS = 720


def symbols_and_orders(game: Game, letters: Letters) -> tuple[Letters, NDArray[np.uint8]]:
    """Return the `letters` of some words and the orders of places, or none of either."""
    if not has_symmetry(game):
        return np.zeros((0, game.length), np.uint8), np.zeros((0, game.length), np.uint8)
    orders = list(islice(permutations(range(game.length)), _MOST_ORDERS))
    # An unlisted word may have a letter of its own. It is never asked for its twins.
    return np.minimum(letters, len(game.letters) - 1), np.array(orders, np.uint8)


@lru_cache(maxsize=8)
def has_symmetry(game: Game) -> bool:
    """Whether any guess, with its places in another order or its letters renamed, is one too.

    In normal mode the answers and their weights do not count, since each position is checked for
    itself. In strict mode that check must also hold for the legal guesses, so they must be just
    the candidates, and there may be no heavy words to be searched alone.
    """
    rule, letters = game.feedback, sorted(game.letters)
    is_alike = rule.letters_are_alike and rule.places_are_alike and not rule.reveals_traits
    plays_candidates = game.answers == game.guesses and not game.weights
    is_plain = (game.mode == Mode.NORMAL or plays_candidates) and not game.reserve
    if not (is_alike and is_plain and len(letters) ** game.length <= _MOST_CODES):
        return False
    # Every order comes of swapping the first two and moving the first to the end, again and again.
    words = {tuple(game.alphabet.letters(word)) for word in game.guesses}
    renamings = [dict(zip(letters, moved, strict=True)) for moved in _two_moves(tuple(letters))]
    return all(
        words.issuperset(_two_moves(word))
        and words.issuperset(tuple(map(name.get, word)) for name in renamings)
        for word in words
    )


def keeps_symmetry(pool: Pool) -> bool:
    """Whether a position of a game that has symmetry has all the guesses that its mode allows."""
    allowed = pool.game.guesses if pool.game.mode == Mode.NORMAL else pool.candidates
    return len(pool.legal) == len(allowed)


def _two_moves(items: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [(*items[1::-1], *items[2:]), (*items[1:], items[0])]
