"""A trap is more words that differ in one place alone than there are turns to try them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from guesstree.rules.alphabet import BLANK
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode
from guesstree.rules.position import Position

#: A trap matters once the answer is in it one time in so many.
_ODDS = 10
#: Among more candidates than these, no trap is so likely.
_MOST_CANDIDATES = 1000


class Trap(NamedTuple):
    #: The letters that the words share, such as `_ight`.
    shape: str
    words: list[str]


def trap_warning(position: Position) -> str | None:
    if (trap := trap_in(position)) is None:
        return None
    shape = position.game.alphabet.capitals(trap.shape)
    danger = "trying them in turn may lose"
    if position.game.mode != Mode.NORMAL and len(trap.words) < len(position.candidates):
        danger = f"once those letters show, {position.game.mode} mode makes you try them in turn"
    facts = f"{len(trap.words)} words fit {shape}, with {position.turns_left} guesses left"
    return f"A trap: {facts}, and {danger}."


def trap_in(position: Position) -> Trap | None:
    """Return the likeliest trap that matters, while there is a turn to spare for escaping it."""
    game, turns = position.game, position.turns_left
    if not 1 < turns < len(position.candidates) <= _MOST_CANDIDATES:
        return None
    likely = (word for word in position.candidates if not game.is_obscure(word))

    def weight(trap: Trap) -> int:
        return sum(map(game.weight.__getitem__, trap.words))

    trap = max(_families(likely, game, turns), key=weight, default=None)
    return trap if trap and weight(trap) * _ODDS >= position.weight else None


def traps_of(game: Game) -> dict[str, Trap]:
    """Return the largest trap of each answer that is in one, if two guesses find its shape."""
    traps = _families(game.answers, game, max(2, game.max_guesses - 2))
    return {word: trap for trap in sorted(traps, key=lambda t: len(t.words)) for word in trap.words}


def _families(words: Iterable[str], game: Game, turns: int) -> list[Trap]:
    """Return the sets of more words than `turns` that differ in one place alone."""
    if not game.feedback.reveals_traits:  # then one guess may halve such a set
        return []
    families = defaultdict(list)
    for word in words:
        letters = game.alphabet.letters(word)
        for place in range(game.length):
            families["".join([*letters[:place], BLANK, *letters[place + 1 :]])].append(word)
    return [Trap(shape, words) for shape, words in families.items() if len(words) > turns]
