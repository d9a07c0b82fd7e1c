"""In a game of codes, neither the order of the places nor the names of the symbols matter."""

from collections import Counter
from functools import lru_cache

from guesstree.rules.game import Game
from guesstree.rules.modes import Mode

#: The search keeps a number for every string of the symbols.
_MOST_CODES = 1 << 20


def has_symmetry(game: Game) -> bool:
    """Whether any guess, with its places in another order or its letters renamed, is one too.

    In normal mode the answers and their weights do not count, since the search checks each position
    for itself. In strict mode that check must also hold for the legal guesses, so they must be just
    the candidates. Wordle's colours have cuts that serve them better.
    """
    rule = game.feedback
    is_alike = rule.letters_are_alike and rule.places_are_alike and not rule.reveals_traits
    is_plain = (game.mode == Mode.NORMAL or _has_even_answers(game)) and not game.reserve
    is_small = len(game.letters) ** game.length <= _MOST_CODES
    return is_alike and is_plain and is_small and _has_every_image(game)


def open_alike(game: Game, one: str, other: str) -> bool:
    """Whether two openers are plainly as good as each other, as 1123 and 6545 are in Mastermind."""
    if one == other or not (_has_even_answers(game) and {one, other} <= game.guess_set):
        return one == other
    repeats = [sorted(Counter(game.alphabet.letters(word)).values()) for word in (one, other)]
    return repeats[0] == repeats[1] and has_symmetry(game)


def _has_even_answers(game: Game) -> bool:
    """Whether every guess is an answer, and as likely as any other."""
    return len(game.answers) == len(game.guesses) and not game.weights


@lru_cache(maxsize=8)
def _has_every_image(game: Game) -> bool:
    letters = tuple(sorted(game.letters))
    words = {tuple(game.alphabet.letters(word)) for word in game.guesses}
    renamings = [dict(zip(letters, moved, strict=True)) for moved in _two_moves(letters)]
    return all(
        words.issuperset(_two_moves(word))
        and words.issuperset(tuple(map(name.get, word)) for name in renamings)
        for word in words
    )


def _two_moves(items: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Swap the first two, or move the first to the end. Every order comes of repeating these."""
    return [(*items[1::-1], *items[2:]), (*items[1:], items[0])]
