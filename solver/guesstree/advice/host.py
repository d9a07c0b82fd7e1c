"""The host of a game to practise on. It keeps no state: a seed and the clues are the whole game."""

import hashlib
from bisect import bisect_right
from itertools import accumulate

from guesstree.advice.advisor import Advisor, Where
from guesstree.advice.misfits import words_fit
from guesstree.errors import BadInput, NoResult
from guesstree.rules.clues import Clues


def hidden_word(advisor: Advisor, seed: int) -> str:
    """The answer for a seed, drawn by weight: the same wherever the lists are the same."""
    game = advisor.game
    words = [w for w in game.answers if not (w in advisor.setup.hidden or game.is_obscure(w))]
    if not words:
        raise NoResult("only obscure words are left to practise on. Exclude fewer answers.")
    bounds = list(accumulate(game.weight[word] for word in words))
    draw = int.from_bytes(hashlib.sha256(f"practice {seed}".encode()).digest())
    return words[bisect_right(bounds, draw % bounds[-1])]


def check_guess(advisor: Advisor, played: Clues, text: str) -> str:
    """The typed word, if it may be played after these clues. BadInput gives the reason if not."""
    game = advisor.game
    if len(played) >= game.max_guesses or any(clue.wins for clue in played):
        raise BadInput("the game is over. Start another.")
    word = game.word(text)
    shown = game.alphabet.capitals(word)
    if word not in advisor.setup.accepted:
        raise BadInput(f"{shown} is not in the word list. Try another word.")
    if rule := game.why_illegal(word, played):
        raise BadInput(f"{game.mode} mode forbids {shown}: {rule}. Try another word.")
    return word


def known_letters(clues: Clues) -> dict[str, str]:
    """The best colour, `g`, `y` or `b`, that each letter played has shown, as on a keyboard."""
    tiles = sorted(tile for clue in clues for tile in clue.tiles)
    return {letter: "byg"[colour] for letter, colour in tiles}


def hint(advisor: Advisor, where: Where, level: int = 1) -> str:
    """Help from the clues alone. Level 1 names a letter of the solver's move, level 2 the move."""
    position = advisor.position(where)
    advice = advisor.advise(position)
    if advice.guess is None:
        raise BadInput("the game is over. Start another.")
    left = words_fit(advice.remaining)
    move = advisor.game.alphabet.capitals(advice.guess)
    if level > 1:
        return f"{left}. The solver would play {move}."
    known = known_letters(position.clues)
    untried = (
        shown for letter, shown in zip(advice.guess, move, strict=True) if letter not in known
    )
    tip = f"with {letter}" if (letter := next(untried, None)) else f"that starts with {move[0]}"
    return f"{left}. Try a word {tip}."
