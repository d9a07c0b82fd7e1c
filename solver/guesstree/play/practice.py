"""The host of a game to practise on. It keeps no state: a seed and the clues are the whole game."""

import hashlib
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from guesstree.errors import BadInput, NoResult
from guesstree.play.advisor import Advisor, Typed
from guesstree.play.reports import Hint, count_of
from guesstree.rules.alphabet import Alphabet
from guesstree.rules.boards import AnyPosition, Shown
from guesstree.rules.equations import reorderings


class Host:
    """A host hides a word on each board, drawn by weight. The seed and the lists fix the draw."""

    def __init__(self, advisor: Advisor, seed: int) -> None:
        self._advisor, self._seed = advisor, seed

    @property
    def title(self) -> str:
        return f"Seed {self._seed}"

    def answers(self, played: Sequence[Shown] = ()) -> list[str]:
        game, hidden, drawn = self._advisor.game, self._advisor.setup.hidden, []
        words = [word for word in game.answers if not (word in hidden or game.is_obscure(word))]
        if len(words) < game.boards:
            raise NoResult("only obscure words are left to practise on. Exclude fewer answers.")
        for board in range(game.boards):
            bounds = list(accumulate(map(game.weight.__getitem__, words)))
            label = f"practice {self._seed} {board}" if board else f"practice {self._seed}"
            draw = hashlib.sha256(label.encode())
            drawn.append(
                words.pop(bisect_right(bounds, int.from_bytes(draw.digest()) % bounds[-1]))
            )
        return drawn

    def play(self, played: tuple[Shown, ...], typed: Sequence[str]) -> tuple[Shown, ...]:
        """Return the game after some more guesses, or raise BadInput if one is not allowed."""
        answers = self.answers(played)
        for text in typed:
            played += (self._clue(self._checked(played, text), answers, played),)
        return played

    def is_over(self, played: Sequence[Shown]) -> bool:
        return len(played) >= self._advisor.game.max_guesses or any(clue.wins for clue in played)

    def _clue(self, guess: str, answers: Sequence[str], played: Sequence[Shown]) -> Shown:
        """Return the clue for a guess. On one board, a reordered equation wins too."""
        if len(answers) == 1 and guess in reorderings(answers[0]):
            answers = [guess]
        return self._advisor.clue_for(guess, answers, played)

    def _checked(self, played: Sequence[Shown], text: str) -> str:
        setup, game = self._advisor.setup, self._advisor.game
        if self.is_over(played):
            raise BadInput("the game is over. Start another.")
        word = setup.word(text)
        shown = game.alphabet.capitals(word)
        if not setup.lists(word):
            raise BadInput(f"{shown} is not in the {game.noun} list. Try another {game.noun}.")
        if rule := self._advisor.why_illegal(word, played):
            raise BadInput(f"{game.mode} mode forbids {shown}: {rule}. Try another {game.noun}.")
        return word


class Adversary(Host):
    def answers(self, played: Sequence[Shown] = ()) -> list[str]:
        """Return the commonest word that the adversary could still claim."""
        return self._advisor.game.commonest_first(self._advisor.position(played).candidates)[:1]

    @property
    def title(self) -> str:
        return "Against the adversary"


def host_for(advisor: Advisor, seed: int) -> Host:
    return (Host if advisor.has_luck else Adversary)(advisor, seed)


def slip_in(advisor: Advisor, word: str, earlier: Sequence[Shown]) -> str | None:
    """Return what suggests that a player mistyped a word, as the end of a sentence about it."""
    if not advisor.setup.lists(word):
        return "is in none of the lists"
    rule = advisor.why_illegal(word, earlier)
    return rule and f"breaks {advisor.game.mode} mode: {rule}"


def known_letters(clues: Sequence[Shown]) -> dict[str, str]:
    """Return the best colour (`g`, `y` or `b`) that each letter has shown, as on a keyboard.

    Where the tiles are not marked one by one, a letter shows a colour only if all of them have it.
    """
    shown = [
        (letter, "byg".index(mark.letter))
        for row in clues
        for clue in filter(None, row.shown)
        if clue.tiles or len(set(clue.marks)) == 1
        for letter, mark in zip(clue.letters, clue.marks, strict=True)
        if mark.letter in "byg"
    ]
    return {letter: "byg"[colour] for letter, colour in sorted(shown)}


def tried_letters(clues: Sequence[Shown], alphabet: Alphabet) -> set[str]:
    return {letter for clue in clues for letter in alphabet.letters(clue.guess)}


def hint(advisor: Advisor, where: AnyPosition | Typed, level: int = 1) -> Hint:
    """Return a hint from the clues alone: a letter of the solver's move, or at level 2 the move."""
    position, alphabet, noun = advisor.position(where), advisor.game.alphabet, advisor.game.noun
    advice = advisor.advise(position)
    if advice.guess is None:
        raise BadInput("the game is over. Start another.")
    fit = "fits" if advice.remaining - advice.obscure == 1 else "fit"
    left = f"{count_of(advice.remaining, advice.obscure, noun)} {fit}"
    tried, letters = tried_letters(position.clues, alphabet), alphabet.letters(advice.guess)
    untried = [letter for letter in letters if letter not in tried]
    if alphabet.first_letter:
        untried = [letter for letter in untried if letter != letters[0]] or [letters[-1]]
    how, letter = ("with", untried[0]) if untried else ("that starts with", letters[0])
    tip = f"Try a {noun} {how} {alphabet.capitals(letter)}."
    if level > 1:
        tip = f"The solver would play {alphabet.capitals(advice.guess)}."
    return Hint(f"{left}. {tip}", letter, advice.remaining)
